#include "backend/cpu/Passes.h"
#include "backend/cpu/Replace.h"

#include <llvm/IR/ConstantRange.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr uint32_t maxBlockThreads = 1024;

CallInst *within(CallInst *call, uint64_t first, uint64_t last) {
  call->addRangeRetAttr(ConstantRange(APInt(32, first), APInt(32, last + 1)));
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

} // namespace

void lowerIndices(Kernel &kernel) {
  for (CallInst *call : callsOf(kernel.module, Op::LaneIndex))
    within(call, 0, kernel.unit.warpSize - 1);
  replaceOperation(kernel.module, Op::ThreadIndex, [&](IRBuilderBase &builder, CallInst &call) {
    return threadIndex(builder, kernel, constantOperand(call, 0));
  });
  replaceOperation(kernel.module, Op::BlockSize,
                   [&](IRBuilderBase &builder, CallInst &call) -> Value * {
                     if (const uint32_t size = kernel.variant.blockShape[constantOperand(call, 0)])
                       return builder.getInt32(size);
                     return within(createOperation(builder, Op::BlockSize, call.getArgOperand(0)),
                                   1, maxBlockThreads);
                   });
  for (CallInst *call : callsOf(kernel.module, Op::BlockIndex))
    within(call, 0, INT32_MAX - 1);
  for (CallInst *call : callsOf(kernel.module, Op::GridSize))
    within(call, 1, INT32_MAX);
}

void lowerLaneIndex(Kernel &kernel) {
  replaceOperation(kernel.module, Op::LaneIndex, [&](IRBuilderBase &builder, CallInst &) {
    return builder.CreateAnd(threadLinear(builder, kernel), kernel.unit.warpSize - 1);
  });
}

} // namespace crosslane
