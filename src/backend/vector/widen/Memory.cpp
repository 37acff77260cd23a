#include "backend/cpu/Target.h"
#include "backend/vector/prepare/Passes.h"
#include "backend/vector/widen/Spans.h"
#include "backend/vector/widen/Widen.h"

using namespace llvm;

namespace crosslane {
namespace {

/// Whether a vector of the type lies in memory as an array of it does.
bool isVectorElement(Type *type) { return isScalar(type) && storedType(type) == type; }

/// Runs the first where the plan holds, and the second elsewhere.
Value *planned(Gang &gang, const SpanAccess &spans, Code::Result direct, Code::Result general) {
  Value *holds = spans.holds();
  if (spans.needsAllLanes())
    holds = gang.builder.CreateAnd(holds, gang.all(gang.mask));
  return gang.either(holds, direct, general);
}

Value *gather(Gang &gang, LoadInst &load) {
  const unsigned bytes = load.getDataLayout().getTypeStoreSize(load.getType());
  if (!hasGather(gang.kernel.instructionSet, bytes))
    return forEachThread(gang, load);
  Type *type = wideType(load.getType(), gang.width);
  // Zeros, so that the instruction does not wait for its register's last value.
  return gang.builder.CreateMaskedGather(type, gang.lanes(load.getPointerOperand()), Align(),
                                         gang.mask, Constant::getNullValue(type));
}

Value *scatter(Gang &gang, StoreInst &store) {
  Value *value = store.getValueOperand();
  if (!hasScatter(gang.kernel.instructionSet,
                  store.getDataLayout().getTypeStoreSize(value->getType())))
    return forEachThread(gang, store);
  gang.builder.CreateMaskedScatter(gang.lanes(value), gang.lanes(store.getPointerOperand()),
                                   Align(), gang.mask);
  return nullptr;
}

/// Of several lanes that store to one address, the last wins.
Value *lastActiveLane(Gang &gang, Value *value) {
  IRBuilderBase &builder = gang.builder;
  Value *bits = gang.bitsOf(gang.mask);
  Value *lane =
      builder.CreateSub(ConstantInt::get(bits->getType(), gang.width - 1),
                        builder.CreateBinaryIntrinsic(Intrinsic::ctlz, bits, builder.getTrue()));
  Values scalars;
  for (Value *vector : splitWide(builder, gang.lanes(value)))
    scalars.push_back(builder.CreateExtractElement(vector, lane));
  return joinScalars(builder, value->getType(), scalars);
}

/// Nothing outside the block sees its memory, and the block's own order is program order.
template <typename Access> Instruction *relaxIfLocal(Instruction *copy) {
  if (isBlockLocal(*copy)) {
    cast<Access>(copy)->setVolatile(false);
    cast<Access>(copy)->setAtomic(AtomicOrdering::NotAtomic);
  }
  return copy;
}

} // namespace

Value *widenLoad(Gang &gang, LoadInst &load) {
  Value *pointer = load.getPointerOperand();
  if (gang.isUniform(pointer))
    return relaxIfLocal<LoadInst>(gang.copy(load, [&](Value *) { return gang.base(pointer); }));
  if (!isVectorElement(load.getType()) || (load.isAtomic() && !isBlockLocal(load)))
    return forEachThread(gang, load);
  const SpanAccess spans(gang, load);
  if (!spans.isPossible()) {
    gang.kernel.remark(load, "neighbouring threads load from scattered addresses");
    return gather(gang, load);
  }
  return planned(gang, spans, [&] { return spans.load(); }, [&] { return gather(gang, load); });
}

void widenStore(Gang &gang, StoreInst &store) {
  Value *value = store.getValueOperand();
  if (gang.isUniform(store.getPointerOperand())) {
    relaxIfLocal<StoreInst>(gang.copy(store, [&](Value *operand) {
      return gang.isUniform(operand) ? gang.base(operand) : lastActiveLane(gang, operand);
    }));
    return;
  }
  if (!isVectorElement(value->getType()) || (store.isAtomic() && !isBlockLocal(store))) {
    forEachThread(gang, store);
    return;
  }
  const SpanAccess spans(gang, store);
  if (!spans.isPossible() || spans.isPiecemeal())
    gang.kernel.remark(store, "neighbouring threads store to scattered addresses");
  if (!spans.isPossible()) {
    scatter(gang, store);
    return;
  }
  planned(
      gang, spans,
      [&] {
        spans.store(gang.lanes(value));
        return nullptr;
      },
      [&] { return scatter(gang, store); });
}

void widenPrefetch(Gang &gang, Value *pointer) {
  constexpr int64_t cacheLine = 64;
  IRBuilderBase &builder = gang.builder;
  // A wrong guess at the address costs no more than a wasted hint.
  const std::optional<AddressPlan> plan = planAddress(gang, pointer);
  for (const Run &run : plan ? ArrayRef(plan->runs) : ArrayRef<Run>()) {
    std::set<int64_t> lines;
    for (const int64_t offset : run.offsets)
      lines.insert(offset / cacheLine);
    for (const int64_t line : lines)
      builder.CreateIntrinsic(Intrinsic::prefetch, pointer->getType(),
                              {builder.CreatePtrAdd(run.base, builder.getInt64(line * cacheLine)),
                               /*write=*/builder.getInt32(0), /*locality=*/builder.getInt32(3),
                               /*data=*/builder.getInt32(1)});
  }
}

} // namespace crosslane
