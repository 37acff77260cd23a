#include "backend/Replace.h"
#include "backend/cpu/Passes.h"

#include <llvm/IR/ConstantRange.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr uint32_t maxBlockThreads = 1024;

CallInst *within(CallInst *call, uint64_t first, uint64_t last) {
  const unsigned bits = call->getType()->getIntegerBitWidth();
  call->addRangeRetAttr(ConstantRange(APInt(bits, first), APInt(bits, last + 1)));
  return call;
}

Value *threadLinear(IRBuilderBase &builder, const Kernel &kernel) {
  const uint32_t threads = kernel.blockThreads() != 0 ? kernel.blockThreads() : maxBlockThreads;
  return within(createOperation(builder, Op::ThreadLinear), 0, threads - 1);
}

Value *threadIndex(IRBuilderBase &builder, const Kernel &kernel, unsigned dimension) {
  const ArrayRef<uint32_t> shape = kernel.variant.blockShape;
  if (shape[dimension] == 1)
    return builder.getInt32(0);
  const auto size = [&](unsigned of) {
    return createOperation(builder, Op::BlockSize, builder.getInt32(of));
  };
  Value *index = threadLinear(builder, kernel);
  for (unsigned faster = 0; faster < dimension; ++faster)
    index = builder.CreateUDiv(index, size(faster));
  const bool isSlowest =
      all_of(shape.drop_front(dimension + 1), [](uint32_t extent) { return extent == 1; });
  return isSlowest ? index : builder.CreateURem(index, size(dimension));
}

Value *globalIndex(IRBuilderBase &builder, const Kernel &kernel, Value *dimension) {
  // Narrow arithmetic that cannot wrap suits `int`, `uint` and `size_t` indices alike.
  const bool isPlain = kernel.variant.plainGrid;
  Type *type = builder.getIntNTy(isPlain ? 32 : 64);
  const auto read = [&](Op op) {
    return builder.CreateZExt(createOperation(builder, op, dimension), type);
  };
  Value *first = builder.CreateMul(read(Op::BlockIndex), read(Op::FullBlockSize), "", true, true);
  Value *index = builder.CreateAdd(first, read(Op::ThreadIndex), "", true, true);
  return isPlain ? builder.CreateZExt(index, builder.getInt64Ty(), "", /*IsNonNeg=*/true)
                 : builder.CreateNUWAdd(index, read(Op::GlobalOffset));
}

void lowerGlobalIndices(Kernel &kernel) {
  replaceOperation(kernel.module, Op::GlobalIndex, [&](IRBuilderBase &builder, CallInst &call) {
    return globalIndex(builder, kernel, call.getArgOperand(0));
  });
  if (!kernel.variant.plainGrid)
    return;
  replaceOperation(kernel.module, Op::GlobalOffset,
                   [](IRBuilderBase &builder, CallInst &) { return builder.getInt64(0); });
  for (CallInst *call : callsOf(kernel.module, Op::GlobalSize))
    within(call, 1, INT32_MAX);
}

void swapAxes(Module &module) {
  for (const Op op : {Op::ThreadIndex, Op::BlockIndex, Op::BlockSize, Op::GridSize, Op::GlobalIndex,
                      Op::GlobalOffset, Op::GlobalSize, Op::FullBlockSize})
    for (CallInst *call : callsOf(module, op))
      if (const unsigned dimension = constantOperand(*call, 0); dimension < 2)
        call->setArgOperand(0, ConstantInt::get(call->getArgOperand(0)->getType(), 1 - dimension));
}

void fixBlockSize(Kernel &kernel, Op op) {
  replaceOperation(kernel.module, op, [&](IRBuilderBase &builder, CallInst &call) -> Value * {
    if (const uint32_t size = kernel.variant.blockShape[constantOperand(call, 0)])
      return builder.getInt32(size);
    return within(createOperation(builder, op, call.getArgOperand(0)), 1, maxBlockThreads);
  });
}

} // namespace

void lowerIndices(Kernel &kernel) {
  if (kernel.variant.swapsAxes)
    swapAxes(kernel.module);
  lowerGlobalIndices(kernel);
  for (CallInst *call : callsOf(kernel.module, Op::LaneIndex))
    within(call, 0, kernel.unit.warpSize - 1);
  replaceOperation(kernel.module, Op::ThreadIndex, [&](IRBuilderBase &builder, CallInst &call) {
    return threadIndex(builder, kernel, constantOperand(call, 0));
  });
  fixBlockSize(kernel, Op::BlockSize);
  fixBlockSize(kernel, Op::FullBlockSize);
  for (CallInst *call : callsOf(kernel.module, Op::BlockIndex))
    within(call, 0, INT32_MAX - 1);
  for (CallInst *call : callsOf(kernel.module, Op::GridSize))
    within(call, 1, INT32_MAX);
}

void lowerLaneIndex(Kernel &kernel) {
  kernel.readsLaneIndex = !callsOf(kernel.module, Op::LaneIndex).empty();
  replaceOperation(kernel.module, Op::LaneIndex, [&](IRBuilderBase &builder, CallInst &) {
    return builder.CreateAnd(threadLinear(builder, kernel), kernel.unit.warpSize - 1);
  });
}

} // namespace crosslane
