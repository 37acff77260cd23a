#include "backend/cpu/Access.h"
#include "backend/vector/prepare/Fields.h"
#include "backend/vector/prepare/Passes.h"
#include "ir/Operations.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

using namespace llvm;

namespace crosslane {
namespace {

struct Field {
  Instruction *access;
  GetElementPtrInst *element;
  int64_t offset;
};

/// A plain access at a constant offset into an element of an array that is not private.
std::optional<Field> asField(Instruction &access) {
  Value *pointer = getLoadStorePointerOperand(&access);
  if (!canBeField(access) || any_of(objectsOf(pointer), IsaPred<AllocaInst>))
    return std::nullopt;
  int64_t offset = 0;
  auto *element = dyn_cast<GetElementPtrInst>(
      GetPointerBaseWithConstantOffset(pointer, offset, access.getDataLayout()));
  return element ? std::optional(Field{&access, element, offset}) : std::nullopt;
}

/// A number that divides the index, up to the components of the longest vector type.
int64_t knownFactor(Value *index, const DataLayout &layout) {
  using namespace PatternMatch;
  constexpr unsigned longest = 16;
  const APInt *factor = nullptr;
  if (match(index, m_ZExtOrSExtOrSelf(m_Mul(m_Value(), m_APInt(factor)))) && factor->ule(longest))
    return factor->getSExtValue();
  return int64_t{1} << std::min(computeKnownBits(index, layout).countMinTrailingZeros(),
                                Log2_32(longest));
}

int64_t sizeOf(const Field &field) {
  return static_cast<int64_t>(
      field.access->getDataLayout().getTypeStoreSize(getLoadStoreType(field.access)));
}

/// The least distance between the elements of two threads, which a scaled index widens.
int64_t elementBytes(const GetElementPtrInst &element) {
  const DataLayout &layout = element.getDataLayout();
  SmallMapVector<Value *, APInt, 4> scaledIndices;
  APInt constant(64, 0);
  if (!element.collectOffset(layout, 64, scaledIndices, constant))
    return 0;
  int64_t least = INT32_MAX;
  for (const auto &[index, scale] : scaledIndices)
    least = std::min(least, std::min<int64_t>(scale.getSExtValue(), INT32_MAX) *
                                knownFactor(index, layout));
  return least;
}

/// How many of the fields, which are in the order of their offsets, are adjacent to the first and
/// fit in its element.
size_t countAdjacent(ArrayRef<Field> fields) {
  const int64_t size = sizeOf(fields.front());
  const int64_t most = std::min<int64_t>(
      {std::ssize(fields), maxFields, elementBytes(*fields.front().element) / size});
  int64_t count = 1;
  while (count < most && sizeOf(fields[count]) == size &&
         fields[count].offset == fields.front().offset + size * count)
    ++count;
  return count;
}

void mergeGroup(MutableArrayRef<Field> group) {
  const bool isLoad = isa<LoadInst>(group.front().access);
  IRBuilder<> builder(isLoad ? group.front().access : group.back().access);
  sort(group, [](const Field &left, const Field &right) { return left.offset < right.offset; });
  // Stores that overlap must keep their order.
  const auto overlap = [](const Field &left, const Field &right) {
    return left.offset + sizeOf(left) > right.offset;
  };
  if (!isLoad && std::ranges::adjacent_find(group, overlap) != group.end())
    return;
  SmallVector<Field> merged;
  for (ArrayRef<Field> rest = group; !rest.empty();) {
    const ArrayRef<Field> fields = rest.take_front(countAdjacent(rest));
    rest = rest.drop_front(fields.size());
    if (fields.size() == 1)
      continue;
    mergeIntoVector(
        builder, map_to_vector(fields, std::mem_fn(&Field::access)),
        builder.CreatePtrAdd(fields.front().element, builder.getInt64(fields.front().offset)));
    append_range(merged, fields);
  }
  for (const Field &field : merged)
    field.access->eraseFromParent();
}

/// Loads may pass other loads; a store passes nothing.
std::vector<SmallVector<Field>> findGroups(BasicBlock &block) {
  std::vector<SmallVector<Field>> groups;
  DenseMap<const Value *, size_t> open;
  bool storing = false;
  for (Instruction &instruction : block) {
    if (!instruction.mayReadOrWriteMemory() || isOperation(&instruction, Op::CheckAligned))
      continue;
    const std::optional<Field> field = asField(instruction);
    const bool writes = instruction.mayWriteToMemory();
    if (writes != storing || (writes && !(field && open.contains(field->element))))
      open.clear();
    storing = writes;
    if (!field)
      continue;
    const auto [group, isNew] = open.try_emplace(field->element, groups.size());
    if (isNew)
      groups.emplace_back();
    groups[group->second].push_back(*field);
  }
  return groups;
}

} // namespace

void mergeFields(Kernel &kernel) {
  for (BasicBlock &block : *kernel.function)
    for (SmallVector<Field> &group : findGroups(block))
      mergeGroup(group);
}

} // namespace crosslane
