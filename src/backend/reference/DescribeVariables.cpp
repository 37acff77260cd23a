#include "backend/cpu/Target.h"
#include "backend/reference/Debugging.h"
#include "compiler/DebugAbi.h"
#include "ir/DebugVariables.h"
#include "ir/Operations.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace crosslane {
namespace {

using abi::DebuggedThread;
using Location = SmallVector<uint64_t, 12>;

constexpr StringLiteral notedGlobals = "crosslane.globals";

enum class Shape : uint8_t { Coordinates, Integer, Words, LongWords };

struct Builtin {
  StringLiteral name;
  Shape shape;
  size_t offset;
};

/// The debugger's macros make OpenCL's work-item functions of those that start with underscores.
constexpr Builtin builtins[] = {
    {"threadIdx", Shape::Coordinates, offsetof(DebuggedThread, threadIndex)},
    {"blockIdx", Shape::Coordinates, offsetof(DebuggedThread, blockIndex)},
    {"blockDim", Shape::Coordinates, offsetof(DebuggedThread, blockSize)},
    {"gridDim", Shape::Coordinates, offsetof(DebuggedThread, gridSize)},
    {"warpSize", Shape::Integer, offsetof(DebuggedThread, warpSize)},
    {"__work_dim", Shape::Integer, offsetof(DebuggedThread, dimensions)},
    {"__local_id", Shape::Words, offsetof(DebuggedThread, threadIndex)},
    {"__group_id", Shape::Words, offsetof(DebuggedThread, blockIndex)},
    {"__local_size", Shape::Words, offsetof(DebuggedThread, blockSize)},
    {"__num_groups", Shape::Words, offsetof(DebuggedThread, gridSize)},
    {"__global_id", Shape::LongWords, offsetof(DebuggedThread, globalIndex)},
    {"__global_size", Shape::LongWords, offsetof(DebuggedThread, globalSize)},
    {"__global_offset", Shape::LongWords, offsetof(DebuggedThread, globalOffset)},
};

/// A field of the record of the thread whose frame the debugger has selected.
Location inThreadRecord(size_t offset, ArrayRef<uint64_t> then = {}) {
  Location location = {DW_OP_breg0 + dwarfStackPointer(),  0,         DW_OP_constu,
                       ~uint64_t{abi::debugSpanBytes - 1}, DW_OP_and, DW_OP_plus_uconst,
                       abi::debuggedThreadOffset + offset};
  append_range(location, then);
  return location;
}

Location inSharedMemory(uint64_t offset) {
  return inThreadRecord(offsetof(DebuggedThread, shared), {DW_OP_deref, DW_OP_plus_uconst, offset});
}

/// Typedefs and qualifiers give no size of their own.
DIType *underlyingType(DIType *type) {
  while (isa_and_present<DIDerivedType>(type) && type->getSizeInBits() == 0)
    type = cast<DIDerivedType>(type)->getBaseType();
  return type;
}

class Describer {
public:
  explicit Describer(Module &module) : module(module), builder(module) {}

  void describeGlobals() {
    NamedMDNode *noted = module.getOrInsertNamedMetadata(notedGlobals);
    for (const MDNode *pair : noted->operands()) {
      place(cast<DIGlobalVariable>(pair->getOperand(1)),
            {DW_OP_plus_uconst, addresses.size() * sizeof(void *), DW_OP_deref});
      addresses.push_back(module.getOrInsertGlobal(cast<MDString>(pair->getOperand(0))->getString(),
                                                   Type::getInt8Ty(module.getContext())));
    }
    noted->eraseFromParent();
  }

  void describe(const Builtin &builtin) {
    addEverywhere(builtin.name, typeOf(builtin.shape), inThreadRecord(builtin.offset));
  }

  void describe(const SharedVariable &variable) {
    if (variable.bytes)
      place(variable.description, inSharedMemory(variable.offset));
    else
      addEverywhere(variable.description->getName(), sizedByLaunch(variable.description->getType()),
                    inSharedMemory(variable.offset));
  }

  /// LLVM gives a location only to a description that is attached to a definition, and starts it
  /// with that one's address. So all hang on one table, which holds the globals' addresses.
  void finish() {
    PointerType *pointer = PointerType::getUnqual(module.getContext());
    addresses.push_back(ConstantPointerNull::get(pointer));
    ArrayType *type = ArrayType::get(pointer, addresses.size());
    GlobalVariable *table = module.getOrInsertGlobal("crosslane.described", type);
    table->setInitializer(ConstantArray::get(type, addresses));
    for (DIGlobalVariableExpression *description : descriptions)
      table->addDebugInfo(description);
  }

private:
  void place(DIGlobalVariable *variable, ArrayRef<uint64_t> location) {
    descriptions.push_back(DIGlobalVariableExpression::get(module.getContext(), variable,
                                                           builder.createExpression(location)));
  }

  void addEverywhere(StringRef name, DIType *type, ArrayRef<uint64_t> location) {
    for (DICompileUnit *source : module.debug_compile_units())
      descriptions.push_back(describeVariable(*source, name, type, location));
  }

  DIType *threeOf(StringRef name, uint64_t bits) {
    return builder.createArrayType(3 * bits, 0,
                                   builder.createBasicType(name, bits, DW_ATE_unsigned),
                                   builder.getOrCreateArray(builder.getOrCreateSubrange(0, 3)));
  }

  DIType *typeOf(Shape shape) {
    switch (shape) {
    case Shape::Coordinates:
      return describeCoordinates(builder);
    case Shape::Integer:
      return builder.createBasicType("int", 32, DW_ATE_signed);
    case Shape::Words:
      return threeOf("unsigned int", 32);
    case Shape::LongWords:
      return threeOf("unsigned long", 64);
    }
    llvm_unreachable("unknown shape");
  }

  /// Gives an array of unknown length as many elements as the launch has room for.
  DIType *sizedByLaunch(DIType *declared) {
    const auto *array = dyn_cast_if_present<DICompositeType>(underlyingType(declared));
    if (!array || array->getTag() != DW_TAG_array_type || array->getSizeInBits() != 0)
      return declared;
    uint64_t elementBytes = underlyingType(array->getBaseType())->getSizeInBits() / 8;
    SmallVector<Metadata *> ranges(array->getElements()->operands());
    for (const Metadata *inner : drop_begin(ranges))
      elementBytes *= cast<ConstantInt *>(cast<DISubrange>(inner)->getCount())->getZExtValue();
    if (elementBytes == 0)
      return declared;
    ranges.front() =
        builder.getOrCreateSubrange(0, builder.createExpression(inThreadRecord(
                                           offsetof(DebuggedThread, dynamicSharedBytes),
                                           {DW_OP_deref, DW_OP_constu, elementBytes, DW_OP_div})));
    return builder.createArrayType(0, 0, array->getBaseType(), builder.getOrCreateArray(ranges));
  }

  Module &module;
  DIBuilder builder;
  SmallVector<Constant *> addresses;
  SmallVector<DIGlobalVariableExpression *> descriptions;
};

} // namespace

void noteGlobals(Kernel &kernel) {
  if (!kernel.variant.debuggable)
    return;
  LLVMContext &context = kernel.module.getContext();
  NamedMDNode *noted = kernel.module.getOrInsertNamedMetadata(notedGlobals);
  for (const GlobalVariable &global : kernel.module.globals()) {
    SmallVector<DIGlobalVariableExpression *, 1> descriptions;
    global.getDebugInfo(descriptions);
    for (const DIGlobalVariableExpression *description : descriptions)
      if (global.getAddressSpace() != SharedSpace && !description->getVariable()->getName().empty())
        noted->addOperand(MDTuple::get(
            context, {MDString::get(context, global.getName()), description->getVariable()}));
  }
}

void describeVariables(Kernel &kernel) {
  if (!kernel.variant.debuggable)
    return;
  for (GlobalVariable &global : kernel.module.globals())
    global.eraseMetadata(LLVMContext::MD_dbg);
  Describer describer(kernel.module);
  describer.describeGlobals();
  for (const Builtin &builtin : builtins)
    describer.describe(builtin);
  for (const SharedVariable &variable : kernel.sharedVariables)
    if (variable.description)
      describer.describe(variable);
  describer.finish();
}

} // namespace crosslane
