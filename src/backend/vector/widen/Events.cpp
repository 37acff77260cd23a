#include "backend/cpu/WatchService.h"
#include "backend/vector/widen/Widen.h"
#include "compiler/WatchAbi.h"
#include "ir/Operations.h"

using namespace llvm;

namespace crosslane {

Value *widenWatch(Gang &gang, CallInst &call, Value *firstThread) {
  IRBuilderBase &builder = gang.builder;
  const auto bitsOf = [&](Value *mask) {
    return builder.CreateZExt(gang.bitsOf(mask), builder.getInt64Ty());
  };
  const auto report = [&](Value *mask) {
    SmallVector<Value *> operands;
    for (Value *operand : drop_begin(call.args()))
      operands.push_back(gang.baseOrLanes(operand));
    return callWatcher(builder, call.getArgOperand(0), firstThread, bitsOf(mask), operands);
  };
  if (isOperation(&call, Op::WatchIf)) {
    Value *concerned = gang.restrict(gang.mask, builder.CreateFreeze(builder.CreateIsNotNull(
                                                    gang.lanes(call.getArgOperand(1)))));
    gang.when(gang.any(concerned), [&] { report(concerned); });
    return nullptr;
  }
  Value *exchange = report(gang.mask);
  if (call.use_empty())
    return nullptr;
  if (gang.isUniform(&call))
    return loadResults(
        builder, exchange,
        builder.CreateBinaryIntrinsic(Intrinsic::cttz, bitsOf(gang.mask), builder.getFalse()));
  Values results;
  for (const unsigned index : seq(watch::resultCount))
    results.push_back(builder.CreateAlignedLoad(wideType(builder.getInt64Ty(), gang.width),
                                                resultsIn(builder, exchange, index),
                                                Align::Of<watch::Exchange>()));
  return joinWide(builder, results);
}

} // namespace crosslane
