#include "backend/vector/widen/Spans.h"

#include "backend/cpu/Target.h"
#include "backend/vector/prepare/Passes.h"
#include "backend/vector/widen/Transpose.h"

#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace crosslane {
namespace {

/// A span may be this many times as long as its lanes need: a structure of four fields.
constexpr unsigned maxStride = 4;
constexpr size_t fewestItems = 4;
/// LLVM can loop for ever over a shuffle that spreads bytes through a longer register.
constexpr unsigned longestSparseBytes = 32;

} // namespace

SmallVector<int> SpanAccess::Span::items() const {
  SmallVector<int> result(elements, PoisonMaskElem);
  for (const auto [item, position] : enumerate(positions))
    result[position] = static_cast<int>(firstItem + item);
  return result;
}

bool SpanAccess::Span::sharesElements() const {
  return elements - count(items(), PoisonMaskElem) != std::ssize(positions);
}

SpanAccess::SpanAccess(const Gang &gang, Instruction &access)
    : gang(gang), element(getLoadStoreType(&access)->getScalarType()),
      elementBytes(static_cast<int64_t>(access.getDataLayout().getTypeStoreSize(element))),
      fields(leafTypes(getLoadStoreType(&access)).size()), isStore(isa<StoreInst>(access)),
      isLocal(isBlockLocal(access)), streams(isStreamed(access)) {
  const std::optional<AddressPlan> plan = planAddress(gang, getLoadStorePointerOperand(&access));
  if (!plan)
    return;
  condition = plan->holds;
  if (!all_of(plan->runs,
              [&](const Run &run) { return cover(run.base, run.firstLane, run.offsets); }))
    spans.clear();
  // One active lane keeps its whole run near valid memory, and the device leaves slack round it.
  // But where lanes store to one element, which of them is active matters.
  if (isLocal && plan->runs.size() == 1 && !isPiecemeal() &&
      !(isStore && any_of(spans, std::mem_fn(&Span::sharesElements)))) {
    const auto [lowest, highest] = std::ranges::minmax(plan->runs.front().offsets);
    const int64_t reach = static_cast<int64_t>(abi::memorySlack) - elementBytes * fields;
    mayOverstep = lowest > -reach && highest < reach && highest - lowest < reach;
  }
}

/// Halves the lanes until each part lies close together.
bool SpanAccess::cover(Value *base, unsigned firstLane, ArrayRef<int64_t> offsets) {
  const auto [lowest, highest] = std::ranges::minmax(offsets);
  const uint64_t extent = static_cast<uint64_t>(highest) - lowest;
  if (extent < offsets.size() * std::max(maxStride, 2 * fields) * elementBytes &&
      all_of(offsets, [&](int64_t offset) { return (offset - lowest) % elementBytes == 0; })) {
    Span span{
        firstLane * fields, nullptr, static_cast<unsigned>(extent / elementBytes + fields), {}};
    for (const int64_t offset : offsets)
      for (unsigned field = 0; field < fields; ++field)
        span.positions.push_back(static_cast<int>((offset - lowest) / elementBytes + field));
    if (isWorthwhile(span)) {
      span.start = gang.builder.CreatePtrAdd(base, gang.builder.getInt64(lowest));
      spans.push_back(std::move(span));
      return true;
    }
  }
  const InstructionSet &set = gang.kernel.instructionSet;
  const bool hasGeneralForm =
      isStore ? hasScatter(set, elementBytes) : hasGather(set, elementBytes);
  const size_t half = offsets.size() / 2;
  if (hasGeneralForm && half * fields < fewestItems)
    return false;
  return cover(base, firstLane, offsets.take_front(half)) &&
         cover(base, firstLane + half, offsets.drop_front(half));
}

bool SpanAccess::isWorthwhile(const Span &span) const {
  const bool hasGaps = is_contained(span.items(), PoisonMaskElem);
  if (hasGaps && elementBytes == 1 && span.elements > longestSparseBytes)
    return false;
  // The gaps belong to other threads, and only a fast mask or one core can spare them.
  return !isStore || !hasGaps || isLocal || gang.kernel.instructionSet.hasMaskRegisters;
}

bool SpanAccess::canMask() const {
  return hasMaskedAccess(gang.kernel.instructionSet, elementBytes) &&
         all_of(spans, [&](const Span &span) {
           return span.positions.size() >= fewestItems && !span.sharesElements();
         });
}

/// With mask registers come shuffles that take any two registers apart at once.
bool SpanAccess::transposes() const {
  return transposesInQuads(FixedVectorType::get(element, fields)) &&
         (isPiecemeal() || !gang.kernel.instructionSet.hasMaskRegisters);
}

Value *SpanAccess::maskOf(const Span &span, Value *laneMask) const {
  SmallVector<int> lanes = span.items();
  for (int &lane : lanes)
    lane = lane == PoisonMaskElem ? static_cast<int>(gang.width) : lane / static_cast<int>(fields);
  return gang.builder.CreateShuffleVector(laneMask, Constant::getNullValue(laneMask->getType()),
                                          lanes);
}

Value *SpanAccess::load() const {
  IRBuilderBase &builder = gang.builder;
  const bool isMasked = !gang.allOn() && !mayOverstep && canMask();
  SmallVector<Value *> parts;
  for (const Span &span : spans) {
    Type *type = FixedVectorType::get(element, span.elements);
    Value *part = builder.CreateShuffleVector(
        isMasked ? static_cast<Value *>(
                       builder.CreateMaskedLoad(type, span.start, Align(), maskOf(span, gang.mask)))
                 : builder.CreateAlignedLoad(type, span.start, Align()),
        span.positions);
    // Spans come from halving, so neighbours of one size pair up.
    while (!parts.empty() && parts.back()->getType() == part->getType())
      part = concatenateVectors(builder, {parts.pop_back_val(), part});
    parts.push_back(part);
  }
  Values vectors;
  if (transposes()) {
    for (unsigned lane = 0; lane < gang.width; ++lane)
      vectors.push_back(builder.CreateShuffleVector(
          parts.front(), createSequentialMask(lane * fields, fields, 0)));
    return joinWide(builder, fieldsOfLanes(builder, vectors));
  }
  for (unsigned field = 0; field < fields; ++field)
    vectors.push_back(
        builder.CreateShuffleVector(parts.front(), createStrideMask(field, fields, gang.width)));
  return joinWide(builder, vectors);
}

Value *SpanAccess::interleave(ArrayRef<Value *> vectors) const {
  if (fields == 1)
    return vectors.front();
  if (transposes())
    return concatenateVectors(gang.builder, lanesOfFields(gang.builder, vectors));
  // A copy need not take the fields apart at all.
  const auto *first = dyn_cast<ShuffleVectorInst>(vectors.front());
  const auto comesFromOneLoad = [&](const auto &field) {
    const auto *taken = dyn_cast<ShuffleVectorInst>(field.value());
    return taken && taken->getOperand(0) == first->getOperand(0) &&
           equal(taken->getShuffleMask(), createStrideMask(field.index(), fields, gang.width));
  };
  if (first &&
      first->getOperand(0)->getType() == FixedVectorType::get(element, gang.width * fields) &&
      all_of(enumerate(vectors), comesFromOneLoad))
    return first->getOperand(0);
  return gang.builder.CreateShuffleVector(concatenateVectors(gang.builder, vectors),
                                          createInterleaveMask(gang.width, fields));
}

void SpanAccess::store(Value *wide) const {
  Value *items = interleave(splitWide(gang.builder, wide));
  Value *allLanes = Constant::getAllOnesValue(gang.maskType());
  const auto under = [&](Value *laneMask) {
    storeUnder(items, laneMask);
    return nullptr;
  };
  if (gang.allOn() || needsAllLanes())
    under(allLanes);
  else if (mayOverstep || gang.kernel.instructionSet.hasMaskRegisters)
    under(gang.mask);
  else // Some processors take many cycles over a masked store.
    gang.either(
        gang.all(gang.mask), [&] { return under(allLanes); }, [&] { return under(gang.mask); });
}

void SpanAccess::storeWhole(const Span &span, Value *elements) const {
  StoreInst *store = gang.builder.CreateAlignedStore(elements, span.start, Align());
  if (streams && span.elements * elementBytes % cacheLine == 0)
    store->setMetadata(
        LLVMContext::MD_nontemporal,
        MDNode::get(store->getContext(), ConstantAsMetadata::get(gang.builder.getInt32(1))));
}

void SpanAccess::storeUnder(Value *items, Value *laneMask) const {
  IRBuilderBase &builder = gang.builder;
  const bool hasMaskRegisters = gang.kernel.instructionSet.hasMaskRegisters;
  for (const Span &span : spans) {
    Value *placed = builder.CreateShuffleVector(items, span.items());
    Value *mask = maskOf(span, laneMask);
    const bool rewritesGaps =
        !hasMaskRegisters && (mayOverstep || (isLocal && Code::isAllOnes(laneMask)));
    if (Code::isAllOnes(mask))
      storeWhole(span, placed);
    else if (rewritesGaps)
      builder.CreateAlignedStore(
          builder.CreateSelect(mask, placed,
                               builder.CreateAlignedLoad(placed->getType(), span.start, Align())),
          span.start, Align());
    else
      builder.CreateMaskedStore(placed, span.start, Align(), mask);
  }
}

} // namespace crosslane
