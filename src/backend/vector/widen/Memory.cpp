#include "backend/cpu/Target.h"
#include "backend/vector/prepare/Passes.h"
#include "backend/vector/widen/Scattered.h"
#include "backend/vector/widen/Spans.h"
#include "backend/vector/widen/Widen.h"

using namespace llvm;

namespace crosslane {
namespace {

/// Whether the type is a scalar, or a vector of them, that lies in a vector as it does in memory.
bool isVectorElement(Type *type) { return !type->isAggregateType() && storedType(type) == type; }

/// Runs the first where the plan holds, and the second elsewhere.
Value *planned(Gang &gang, const SpanAccess &spans, Code::Result direct, Code::Result general) {
  Value *holds = spans.holds();
  if (spans.needsAllLanes())
    holds = gang.builder.CreateAnd(holds, gang.all(gang.mask));
  return gang.either(holds, direct, general);
}

/// Each field can then be broadcast straight from memory.
Value *loadFieldByField(Gang &gang, LoadInst &load) {
  IRBuilderBase &builder = gang.builder;
  Values scalars;
  for (const auto [field, type] : enumerate(leafTypes(load.getType())))
    scalars.push_back(builder.CreateAlignedLoad(
        type, builder.CreateConstGEP1_32(type, gang.base(load.getPointerOperand()), field),
        Align()));
  return joinScalars(builder, load.getType(), scalars);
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
  if (gang.isUniform(pointer) && load.isSimple() && load.getType()->isVectorTy() &&
      isVectorElement(load.getType()))
    return loadFieldByField(gang, load);
  if (gang.isUniform(pointer))
    return relaxIfLocal<LoadInst>(gang.copy(load, [&](Value *) { return gang.base(pointer); }));
  if (!isVectorElement(load.getType()) || (load.isAtomic() && !isBlockLocal(load))) {
    gang.kernel.remark(load, "this load runs one thread at a time");
    return forEachThread(gang, load);
  }
  const SpanAccess spans(gang, load);
  if (!spans.isPossible()) {
    gang.kernel.remark(load, "neighbouring threads load from scattered addresses");
    return gather(gang, load, Frequency::Always);
  }
  return planned(
      gang, spans, [&] { return spans.load(); },
      [&] { return gather(gang, load, Frequency::Seldom); });
}

void widenStore(Gang &gang, StoreInst &store) {
  Value *value = store.getValueOperand();
  if (gang.isUniform(store.getPointerOperand())) {
    // Of several lanes that store to one address, the last wins.
    relaxIfLocal<StoreInst>(
        gang.copy(store, [&](Value *operand) { return gang.ofLastLane(operand); }));
    return;
  }
  if (!isVectorElement(value->getType()) || (store.isAtomic() && !isBlockLocal(store))) {
    gang.kernel.remark(store, "this store runs one thread at a time");
    forEachThread(gang, store);
    return;
  }
  const SpanAccess spans(gang, store);
  if (!spans.isPossible() || spans.isPiecemeal())
    gang.kernel.remark(store, "neighbouring threads store to scattered addresses");
  if (!spans.isPossible()) {
    scatter(gang, store, Frequency::Always);
    return;
  }
  planned(
      gang, spans,
      [&] {
        spans.store(gang.lanes(value));
        return nullptr;
      },
      [&] {
        scatter(gang, store, Frequency::Seldom);
        return nullptr;
      });
}

void widenPrefetch(Gang &gang, Value *pointer) {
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
                               /*write=*/builder.getInt32(0), /*locality=*/builder.getInt32(2),
                               /*data=*/builder.getInt32(1)});
  }
}

} // namespace crosslane
