#include "backend/cpu/Access.h"
#include "backend/cpu/SplitVectors.h"
#include "backend/instrument/ExposeAccesses.h"
#include "backend/instrument/Marks.h"
#include "backend/instrument/Passes.h"
#include "backend/instrument/SiteTable.h"
#include "ir/Operations.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfo.h>

using namespace llvm;

namespace crosslane {
namespace {

/// A variable with more scalars than this stays in memory, where one event unsets it.
constexpr uint64_t mostMarkedScalars = 16;

uint64_t countScalars(Type *type) {
  if (type->isArrayTy())
    return type->getArrayNumElements() * countScalars(type->getArrayElementType());
  if (const auto *vector = dyn_cast<FixedVectorType>(type))
    return vector->getNumElements();
  uint64_t count = type->isStructTy() ? 0 : 1;
  for (Type *part : type->subtypes())
    count += countScalars(part);
  return count;
}

/// Whether the first thing that follows the declaration and concerns the variable sets all of it.
bool isSetAtOnce(AllocaInst &variable, Instruction &start) {
  const std::optional<TypeSize> bytes = variable.getAllocationSize(variable.getDataLayout());
  const auto setsAll = [&](Instruction &user) {
    const SmallVector<Access, 2> accesses = accessesOf(user);
    return !accesses.empty() && accesses[0].pointer == &variable && !accesses[0].reads && bytes &&
           accesses[0].bytes == *bytes;
  };
  for (Instruction *next = &start; next; next = next->getNextNode())
    if (is_contained(next->operand_values(), &variable))
      return setsAll(*next);
  return false;
}

/// The type that a pointer was last stepped into. A variable's first part needs no step.
const Type *containerOf(const Value *pointer) {
  if (const auto *step = dyn_cast<GEPOperator>(pointer))
    return step->getNumIndices() > 1 ? step->getSourceElementType() : nullptr;
  const auto *global = dyn_cast<GlobalVariable>(pointer->stripPointerCasts());
  return global ? global->getValueType() : nullptr;
}

bool isField(const Value *pointer) { return isa_and_present<StructType>(containerOf(pointer)); }

bool isRow(const Value *pointer, const ArrayType *row) {
  const auto *outer = dyn_cast_if_present<ArrayType>(containerOf(pointer));
  return outer && outer->getElementType()->isArrayTy() && outer != row;
}

/// 0 unless the type is a pointer to something of a known size.
uint64_t pointeeBytes(const DIType *type) {
  bool isPointee = false;
  while (const auto *derived = dyn_cast_if_present<DIDerivedType>(type)) {
    if (derived->getTag() == dwarf::DW_TAG_pointer_type && std::exchange(isPointee, true))
      break;
    type = derived->getBaseType();
  }
  return type && isPointee ? type->getSizeInBits() / 8 : 0;
}

class SourceMarker {
public:
  SourceMarker(Kernel &kernel, Function &function)
      : kernel(kernel), sites(*kernel.sites), function(function) {}

  void run() {
    const auto code = to_vector(make_pointer_range(instructions(function)));
    for (Instruction *instruction : code)
      if (auto *variable = dyn_cast<AllocaInst>(instruction))
        declare(*variable);
    for (Instruction *instruction : code)
      markAccess(*instruction);
    if (&function == kernel.function)
      for (BasicBlock &block : function)
        if (onlyReturns(block)) {
          IRBuilder<> builder(block.getTerminator());
          createOperation(builder, Op::Returning);
        }
  }

private:
  void declare(AllocaInst &variable) {
    const TinyPtrVector<DbgVariableRecord *> declarations = findDVRDeclares(&variable);
    if (declarations.empty())
      return;
    DbgVariableRecord &declaration = *declarations.front();
    const uint32_t object =
        sites.addVariable(watch::Object::Kind::Private, variable.getAllocatedType(),
                          variable.getDataLayout(), declaration.getVariable());
    mark::setNumber(variable, mark::object, object);
    if (const DILocalVariable *own = declaration.getVariable();
        &function == kernel.function && own->isParameter())
      sites.argumentElementBytes[own->getName()] = pointeeBytes(own->getType());
    Instruction &start = *declaration.getMarker()->MarkedInstr;
    if (declaration.getVariable()->isParameter() || isSetAtOnce(variable, start))
      return;
    IRBuilder<> builder(&start);
    builder.SetCurrentDebugLocation(declaration.getDebugLoc());
    if (kernel.variant.debuggable || !variable.isStaticAlloca() ||
        countScalars(variable.getAllocatedType()) > mostMarkedScalars) {
      createOperation(builder, Op::Declare, &variable);
      return;
    }
    startsUnset.insert(&variable);
    forEachScalar(variable.getAllocatedType(), variable.getDataLayout(), 0,
                  [&](Type *type, uint64_t offset) {
                    auto *unset = builder.Insert(new FreezeInst(PoisonValue::get(type)));
                    mark::setNumber(*unset, mark::unset, object);
                    builder.CreateAlignedStore(unset, plusOffset(builder, &variable, offset),
                                               commonAlignment(variable.getAlign(), offset));
                  });
  }

  void markAccess(Instruction &instruction) {
    const SmallVector<Access, 2> accesses = accessesOf(instruction);
    if (accesses.empty())
      return;
    Value *pointer = accesses.front().pointer;
    const std::string name = nameIn(pointer);
    if (!name.empty())
      mark::setName(instruction, name);
    bool inStructure = isField(pointer);
    for (auto *step = dyn_cast<GEPOperator>(pointer); step;
         step = dyn_cast<GEPOperator>(step->getPointerOperand())) {
      inStructure |= isField(step->getPointerOperand());
      checkIndex(*step, instruction, name);
    }
    if (auto *store = dyn_cast<StoreInst>(&instruction);
        store && !inStructure && store->getValueOperand()->getType()->isSingleValueType())
      mark::setFlag(*store, mark::assigns);
    if (auto *load = dyn_cast<LoadInst>(&instruction))
      markRead(*load);
  }

  /// The variable that holds the pointer, or is the array.
  std::string nameIn(Value *pointer) {
    Value *root = getUnderlyingObject(pointer, /*MaxLookup=*/0);
    if (auto *load = dyn_cast<LoadInst>(root))
      root = load->getPointerOperand();
    std::optional<uint32_t> object;
    if (const auto *variable = dyn_cast<AllocaInst>(root))
      object = mark::numberOf(*variable, mark::object);
    else if (auto *global = dyn_cast<GlobalVariable>(root->stripPointerCasts()))
      object = sites.objectOf(*global);
    return object ? sites.table.objects[*object].name : "";
  }

  /// Only an array inside something else needs this: the watcher knows a whole object's bounds.
  static void checkIndex(GEPOperator &step, Instruction &access, StringRef name) {
    const auto *array = dyn_cast<ArrayType>(step.getSourceElementType());
    const auto *first =
        step.getNumIndices() == 2 ? dyn_cast<Constant>(step.getOperand(1)) : nullptr;
    // An array of one at the end of a structure stands for any length.
    if (!array || !first || !first->isNullValue() || array->getNumElements() <= 1)
      return;
    const bool isMember = isField(step.getPointerOperand());
    if (!isMember && !isRow(step.getPointerOperand(), array))
      return;
    IRBuilder<> builder(&access);
    mark::setName(*createOperation(builder, Op::CheckIndex,
                                   {builder.CreateSExt(step.getOperand(2), builder.getInt64Ty()),
                                    builder.getInt64(array->getNumElements()),
                                    builder.getInt32(isMember ? 1 : 0)}),
                  name);
  }

  void markRead(LoadInst &load) {
    const auto *variable = dyn_cast<AllocaInst>(getUnderlyingObject(load.getPointerOperand()));
    // A frozen pointer would keep what it points to in memory.
    if (!startsUnset.contains(variable) || load.getType()->isPointerTy() ||
        !load.getType()->isSingleValueType())
      return;
    // To set some components of a vector, Clang reads the others and writes them back.
    if (const auto *store = load.hasOneUser() ? dyn_cast<StoreInst>(*load.user_begin()) : nullptr;
        store && getUnderlyingObject(store->getPointerOperand()) == variable)
      return;
    auto *read = new FreezeInst(&load, "", std::next(load.getIterator()));
    read->setDebugLoc(load.getDebugLoc());
    mark::setNumber(*read, mark::read, *mark::numberOf(*variable, mark::object));
    load.replaceUsesWithIf(read, [&](const Use &use) { return use.getUser() != read; });
  }

  /// Clang's code for `if (c) return;`. A way out through scopes is numbered, and this one is 1.
  static bool onlyReturns(BasicBlock &block) {
    const BasicBlock *next = block.getSingleSuccessor();
    if (!next || !block.getSinglePredecessor())
      return false;
    if (block.size() == 1)
      return isa<ReturnInst>(next->front());
    const auto *choice = dyn_cast<StoreInst>(&block.front());
    if (block.size() != 2 || !choice)
      return false;
    const auto *way = dyn_cast<ConstantInt>(choice->getValueOperand());
    const auto *slot = dyn_cast<AllocaInst>(choice->getPointerOperand());
    return way && way->isOne() && slot && !slot->hasMetadata(mark::object);
  }

  Kernel &kernel;
  SiteTable &sites;
  Function &function;
  SmallPtrSet<const AllocaInst *, 8> startsUnset;
};

} // namespace

void markSource(Kernel &kernel) {
  if (kernel.variant.watching < Watching::Accesses)
    return;
  kernel.sites = std::make_shared<SiteTable>();
  for (GlobalVariable &variable : kernel.module.globals())
    if (!variable.getName().starts_with("llvm."))
      kernel.sites->remember(variable);
  for (const GlobalSignature &global : kernel.unit.globals)
    if (GlobalVariable *variable = kernel.module.getNamedGlobal(global.name))
      kernel.sites->table.objects[kernel.sites->objectOf(*variable)].isConstant =
          global.kind == GlobalKind::Constant;
  for (Function &function : kernel.module) {
    if (function.isDeclaration())
      continue;
    exposeAccesses(function);
    splitVectorsIn(kernel, function); // First, since it would drop the marks.
    SourceMarker(kernel, function).run();
  }
}

} // namespace crosslane
