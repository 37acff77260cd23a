#include "backend/Replace.h"
#include "backend/nvptx/Passes.h"

#include <llvm/IR/IntrinsicsNVPTX.h>

using namespace llvm;

namespace crosslane::ptx {
namespace {

using Registers = std::array<Intrinsic::ID, 3>;

#define REGISTERS(name)                                                                            \
  Registers {                                                                                      \
    Intrinsic::nvvm_read_ptx_sreg_##name##_x, Intrinsic::nvvm_read_ptx_sreg_##name##_y,            \
        Intrinsic::nvvm_read_ptx_sreg_##name##_z                                                   \
  }

/// One dimension of a launch, as seen from one place in the code.
class Axis {
public:
  Axis(IRBuilderBase &builder, CallInst &call, Value *geometry)
      : builder(builder), index(call.arg_empty() ? 0 : constantOperand(call, 0)),
        geometry(geometry) {}

  Value *threadIndex() { return read(REGISTERS(tid)); }
  Value *blockSize() { return read(REGISTERS(ntid)); }
  Value *blockIndex() {
    Value *inPiece = read(REGISTERS(ctaid));
    return geometry ? builder.CreateAdd(field<uint32_t>(offsetof(Geometry, firstBlock)), inPiece)
                    : inPiece;
  }
  Value *gridSize() {
    return geometry ? field<uint32_t>(offsetof(Geometry, gridSize)) : read(REGISTERS(nctaid));
  }
  Value *fullBlockSize() {
    return geometry ? field<uint32_t>(offsetof(Geometry, fullBlockSize)) : blockSize();
  }
  Value *offset() {
    return geometry ? field<uint64_t>(offsetof(Geometry, offset)) : builder.getInt64(0);
  }
  Value *globalSize() {
    return geometry ? field<uint64_t>(offsetof(Geometry, globalSize))
                    : widen(builder.CreateMul(gridSize(), blockSize(), "", true, true));
  }
  Value *globalIndex() {
    Value *block = read(REGISTERS(ctaid));
    if (!geometry)
      return widen(builder.CreateAdd(builder.CreateMul(block, blockSize(), "", true, true),
                                     threadIndex(), "", true, true));
    Value *inPiece = builder.CreateAdd(builder.CreateMul(widen(block), widen(blockSize())),
                                       widen(threadIndex()));
    return builder.CreateAdd(field<uint64_t>(offsetof(Geometry, firstThread)), inPiece);
  }
  Value *dimensions() { return field<uint32_t>(offsetof(Geometry, dimensions)); }

private:
  Value *read(Registers registers) { return builder.CreateIntrinsic(registers[index], {}); }
  Value *widen(Value *value) { return builder.CreateZExt(value, builder.getInt64Ty(), "", true); }

  template <typename Element> Value *field(size_t offset) {
    return builder.CreateLoad(builder.getIntNTy(8 * sizeof(Element)),
                              builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), geometry,
                                                                 offset + index * sizeof(Element)));
  }

  IRBuilderBase &builder;
  unsigned index;
  /// Null in a launch that the hardware's registers describe.
  Value *geometry;
};

constexpr std::pair<Op, Value *(Axis::*)()> questions[] = {
    {Op::ThreadIndex, &Axis::threadIndex},     {Op::BlockSize, &Axis::blockSize},
    {Op::BlockIndex, &Axis::blockIndex},       {Op::GridSize, &Axis::gridSize},
    {Op::FullBlockSize, &Axis::fullBlockSize}, {Op::GlobalOffset, &Axis::offset},
    {Op::GlobalSize, &Axis::globalSize},       {Op::GlobalIndex, &Axis::globalIndex},
    {Op::GridDimensions, &Axis::dimensions}};

} // namespace

void lowerGeometry(Program &program) {
  const PtxVariant &variant = program.job.variant;
  const bool isGiven = takesGeometry(program.units.front(), variant);
  if (!isGiven)
    replaceOperation(program.module, Op::GridDimensions, [&](IRBuilderBase &builder, CallInst &) {
      return builder.getInt32(variant.plainDimensions != 0 ? variant.plainDimensions : 3);
    });
  for (const auto &[op, answer] : questions)
    replaceOperation(program.module, op, [&](IRBuilderBase &builder, CallInst &call) -> Value * {
      Function &function = *call.getFunction();
      if (isGiven && function.getCallingConv() != CallingConv::PTX_Kernel) {
        program.refusal = "a recursive function asks for its thread's place in the launch";
        return PoisonValue::get(call.getType());
      }
      Axis axis(builder, call, isGiven ? function.getArg(function.arg_size() - 1) : nullptr);
      return (axis.*answer)();
    });
}

} // namespace crosslane::ptx
