#include "backend/vector/widen/Widen.h"
#include "ir/Operations.h"

using namespace llvm;

namespace crosslane {
namespace {

Value *widenShuffle(Gang &gang, CallInst &shuffle) {
  IRBuilderBase &builder = gang.builder;
  // Programs shuffle values that they never set, and then ignore them.
  Value *values = builder.CreateFreeze(gang.lanes(shuffle.getArgOperand(1)));
  if (!gang.allOn())
    values = builder.CreateSelect(gang.mask, values, Constant::getNullValue(values->getType()));
  Value *source = shuffle.getArgOperand(2);
  const Shape shape = gang.shapes[source];
  if (shape.isUniform())
    return builder.CreateExtractElement(values,
                                        builder.CreateAnd(gang.base(source), gang.width - 1));
  if (shape.isVarying() || shape.knownLowBits() < Log2_32(gang.width))
    return gang.permute(values, gang.lanes(source));
  SmallVector<int> order;
  for (const int64_t offset : shape.offsets())
    order.push_back(static_cast<int>((shape.base().One.getZExtValue() + offset) % gang.width));
  return builder.CreateShuffleVector(values, order);
}

Value *asWarpMask(Gang &gang, Value *lanes) {
  return gang.builder.CreateZExt(gang.bitsOf(lanes), gang.builder.getInt64Ty());
}

Value *widenBallot(Gang &gang, CallInst &ballot) {
  IRBuilderBase &builder = gang.builder;
  Value *holds = builder.CreateFreeze(builder.CreateIsNotNull(gang.lanes(ballot.getArgOperand(1))));
  Value *votes = asWarpMask(gang, gang.restrict(gang.mask, holds));
  Value *named = ballot.getArgOperand(0);
  return builder.CreateAnd(gang.isUniform(named) ? votes : gang.splat(votes),
                           gang.baseOrLanes(named));
}

} // namespace

Value *widenCollective(Gang &gang, CallInst &call) {
  assert(gang.width == gang.kernel.unit.warpSize);
  if (isOperation(&call, Op::WarpShuffle))
    return widenShuffle(gang, call);
  if (isOperation(&call, Op::WarpBallot))
    return widenBallot(gang, call);
  // Lanes that move in lockstep are always in sync.
  return isOperation(&call, Op::WarpActive) ? asWarpMask(gang, gang.mask) : nullptr;
}

} // namespace crosslane
