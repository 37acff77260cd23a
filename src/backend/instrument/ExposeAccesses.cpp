#include "backend/instrument/ExposeAccesses.h"

#include "backend/cpu/WideValues.h"
#include "backend/instrument/Marks.h"
#include "ir/Operations.h"

using namespace llvm;

namespace crosslane {
namespace {

constexpr unsigned wordBits = 64;

AllocaInst *newVariable(Function &function, Type *type) {
  return IRBuilder<>(&*function.getEntryBlock().begin()).CreateAlloca(type);
}

void copyParameter(Argument &parameter) {
  Function &function = *parameter.getParent();
  Type *type = parameter.getParamByValType();
  AllocaInst *copy = newVariable(function, type);
  copy->setAlignment(std::max(copy->getAlign(), parameter.getParamAlign().valueOrOne()));
  parameter.replaceAllUsesWith(copy);
  IRBuilder<> builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  builder.SetCurrentDebugLocation({});
  builder.CreateMemCpy(copy, copy->getAlign(), &parameter, parameter.getParamAlign(),
                       function.getDataLayout().getTypeAllocSize(type));
  parameter.removeAttr(Attribute::ByVal);
  for (User *user : function.users())
    if (auto *call = dyn_cast<CallInst>(user))
      call->removeParamAttr(parameter.getArgNo(), Attribute::ByVal);
}

void storeOutputsAfter(CallInst &call) {
  StringRef name = call.getCalledFunction()->getName();
  // The norms only read through their pointer.
  if (!name.consume_front(mathPrefix) || name.contains("norm"))
    return;
  IRBuilder<> builder(call.getNextNode());
  builder.SetCurrentDebugLocation(call.getDebugLoc());
  const bool givesInteger = name.starts_with("frexp") || name.starts_with("remquo");
  for (Use &argument : call.args()) {
    if (!argument->getType()->isPointerTy())
      continue;
    Type *type = givesInteger ? builder.getInt32Ty() : call.getArgOperand(0)->getType();
    AllocaInst *output = newVariable(*call.getFunction(), type);
    mark::setFlag(*output, mark::unwatched);
    builder.CreateStore(builder.CreateLoad(type, output), argument);
    argument.set(output);
  }
}

bool isOneWord(Type *type) { return isScalar(type) && type->getScalarSizeInBits() <= wordBits; }

/// Makes the pieces of one load or store.
class AccessSplitter {
public:
  explicit AccessSplitter(Instruction &access) : access(access), builder(&access) {}

  void run() {
    auto *store = dyn_cast<StoreInst>(&access);
    Type *whole = getLoadStoreType(&access);
    Values scalars = store ? splitScalars(builder, store->getValueOperand()) : Values();
    size_t next = 0;
    forEachScalar(whole, access.getDataLayout(), 0, [&](Type *type, uint64_t offset) {
      if (store)
        storeScalar(scalars[next++], offset);
      else
        scalars.push_back(loadScalar(type, offset));
    });
    if (!store)
      access.replaceAllUsesWith(joinScalars(builder, whole, scalars));
    access.eraseFromParent();
  }

private:
  Value *at(uint64_t offset) {
    return plusOffset(builder, getLoadStorePointerOperand(&access), offset);
  }
  Align alignmentAt(uint64_t offset) const {
    return commonAlignment(getLoadStoreAlignment(&access), offset);
  }

  Value *loadScalar(Type *type, uint64_t offset) {
    if (isOneWord(type))
      return builder.CreateAlignedLoad(type, at(offset), alignmentAt(offset), access.isVolatile());
    const unsigned bits = type->getScalarSizeInBits();
    Value *value = builder.getIntN(bits, 0);
    for (unsigned first = 0; first < bits; first += wordBits) {
      Value *word =
          loadScalar(builder.getIntNTy(std::min(wordBits, bits - first)), offset + first / 8);
      value = builder.CreateOr(builder.CreateShl(builder.CreateZExt(word, value->getType()), first),
                               value);
    }
    return builder.CreateBitCast(value, type);
  }

  void storeScalar(Value *value, uint64_t offset) {
    if (isOneWord(value->getType())) {
      builder.CreateAlignedStore(value, at(offset), alignmentAt(offset), access.isVolatile());
      return;
    }
    const unsigned bits = value->getType()->getScalarSizeInBits();
    value = builder.CreateBitCast(value, builder.getIntNTy(bits));
    for (unsigned first = 0; first < bits; first += wordBits)
      storeScalar(builder.CreateTrunc(builder.CreateLShr(value, first),
                                      builder.getIntNTy(std::min(wordBits, bits - first))),
                  offset + first / 8);
  }

  Instruction &access;
  IRBuilder<> builder;
};

} // namespace

void forEachScalar(Type *type, const DataLayout &layout, uint64_t offset,
                   function_ref<void(Type *, uint64_t)> visit) {
  if (isScalar(type)) {
    visit(type, offset);
  } else if (auto *structure = dyn_cast<StructType>(type)) {
    for (const auto [index, part] : enumerate(structure->elements()))
      forEachScalar(part, layout,
                    offset + layout.getStructLayout(structure)->getElementOffset(index), visit);
  } else {
    Type *element = type->getContainedType(0);
    const uint64_t count = type->isArrayTy() ? type->getArrayNumElements()
                                             : cast<FixedVectorType>(type)->getNumElements();
    for (uint64_t index = 0; index < count; ++index)
      forEachScalar(element, layout, offset + index * layout.getTypeAllocSize(element), visit);
  }
}

void exposeAccesses(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    if (isa<LifetimeIntrinsic>(instruction))
      instruction.eraseFromParent();
    else if (auto *call = dyn_cast<CallInst>(&instruction); call && call->getCalledFunction())
      storeOutputsAfter(*call);
  }
  for (Argument &parameter : function.args())
    if (parameter.hasByValAttr())
      copyParameter(parameter);
}

void splitAccesses(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (isa<LoadInst, StoreInst>(instruction) && !instruction.isAtomic() &&
        !isOneWord(getLoadStoreType(&instruction)))
      AccessSplitter(instruction).run();
}

} // namespace crosslane
