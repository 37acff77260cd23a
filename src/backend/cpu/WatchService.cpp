#include "backend/cpu/WatchService.h"

#include "backend/Replace.h"
#include "backend/cpu/Services.h"
#include "compiler/WatchAbi.h"

using namespace llvm;

namespace crosslane {
namespace {

constexpr size_t rowBytes = sizeof(uint64_t) * watch::mostLanes;

Value *lowerWatch(const Kernel &kernel, IRBuilderBase &builder, CallInst &call) {
  const SmallVector<Value *> operands(drop_begin(call.args()));
  if (isOperation(&call, Op::WatchIf)) {
    builder.SetInsertPoint(SplitBlockAndInsertIfThen(builder.CreateIsNotNull(operands.front()),
                                                     call.getIterator(), /*Unreachable=*/false));
    builder.SetCurrentDebugLocation(call.getDebugLoc());
  }
  Value *thread = createOperation(builder, Op::ThreadLinear);
  Value *lane = builder.CreateAnd(thread, kernel.unit.warpSize - 1);
  Value *wideLane = builder.CreateZExt(lane, builder.getInt64Ty());
  Value *exchange = callWatcher(builder, call.getArgOperand(0), builder.CreateSub(thread, lane),
                                builder.CreateShl(builder.getInt64(1), wideLane), operands);
  return call.use_empty() ? nullptr : loadResults(builder, exchange, wideLane);
}

} // namespace

Value *callWatcher(IRBuilderBase &builder, Value *site, Value *firstThread, Value *lanes,
                   ArrayRef<Value *> operands) {
  Value *exchange =
      loadFromContext(builder, builder.getPtrTy(), offsetof(abi::BlockContext, exchange));
  uint32_t uniformOperands = 0;
  for (const auto [index, operand] : enumerate(operands)) {
    if (!operand->getType()->isVectorTy())
      uniformOperands |= 1U << index;
    if (!isa<PoisonValue>(operand))
      builder.CreateAlignedStore(operand,
                                 builder.CreatePtrAdd(exchange, builder.getInt64(index * rowBytes)),
                                 Align::Of<watch::Exchange>());
  }
  callService(builder, "watch", builder.getVoidTy(),
              {site, firstThread, lanes, builder.getInt32(uniformOperands)});
  return exchange;
}

Value *resultsIn(IRBuilderBase &builder, Value *exchange, unsigned index) {
  return builder.CreatePtrAdd(
      exchange, builder.getInt64(offsetof(watch::Exchange, results) + index * rowBytes));
}

Value *loadResults(IRBuilderBase &builder, Value *exchange, Value *lane) {
  Type *word = builder.getInt64Ty();
  Value *results =
      PoisonValue::get(operationType(builder.getContext(), Op::Watch)->getReturnType());
  for (const unsigned index : seq(watch::resultCount))
    results = builder.CreateInsertValue(
        results,
        builder.CreateLoad(word,
                           builder.CreateGEP(word, resultsIn(builder, exchange, index), lane)),
        index);
  return results;
}

void lowerWatches(Kernel &kernel) {
  for (const Op op : {Op::Watch, Op::WatchRead, Op::WatchIf})
    replaceOperation(kernel.module, op, [&](IRBuilderBase &builder, CallInst &call) {
      return lowerWatch(kernel, builder, call);
    });
}

} // namespace crosslane
