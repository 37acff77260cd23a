#include "backend/cpu/Access.h"
#include "backend/vector/prepare/Passes.h"
#include "ir/Operations.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr size_t maxFields = 4;

struct Field {
  Instruction *access;
  GetElementPtrInst *element;
  int64_t offset;
};

/// A plain access at a constant offset into an element of an array that is not private.
std::optional<Field> asField(Instruction &access) {
  Value *pointer = getLoadStorePointerOperand(&access);
  if (!pointer || access.isVolatile() || access.isAtomic() ||
      !is_contained({8U, 16U, 32U, 64U}, getLoadStoreType(&access)->getScalarSizeInBits()) ||
      getLoadStoreType(&access)->isVectorTy() || any_of(objectsOf(pointer), IsaPred<AllocaInst>))
    return std::nullopt;
  int64_t offset = 0;
  auto *element = dyn_cast<GetElementPtrInst>(
      GetPointerBaseWithConstantOffset(pointer, offset, access.getDataLayout()));
  return element ? std::optional(Field{&access, element, offset}) : std::nullopt;
}

/// Whether the fields, in the order of their offsets, are adjacent and fit in one element.
bool areAdjacent(ArrayRef<Field> fields) {
  const DataLayout &layout = fields.front().access->getDataLayout();
  const auto sizeOf = [&](const Field &field) {
    return static_cast<int64_t>(layout.getTypeStoreSize(getLoadStoreType(field.access)));
  };
  const int64_t size = sizeOf(fields.front());
  SmallMapVector<Value *, APInt, 4> scaledIndices;
  APInt constant(64, 0);
  return fields.front().element->collectOffset(layout, 64, scaledIndices, constant) &&
         all_of(scaledIndices,
                [&](const auto &term) { return term.second.sge(size * std::ssize(fields)); }) &&
         all_of(enumerate(fields), [&](const auto &field) {
           return sizeOf(field.value()) == size &&
                  field.value().offset ==
                      fields.front().offset + size * static_cast<int64_t>(field.index());
         });
}

void merge(MutableArrayRef<Field> fields) {
  if (fields.size() < 2 || fields.size() > maxFields)
    return;
  const bool isLoad = isa<LoadInst>(fields.front().access);
  IRBuilder<> builder(isLoad ? fields.front().access : fields.back().access);
  sort(fields, [](const Field &left, const Field &right) { return left.offset < right.offset; });
  if (!areAdjacent(fields))
    return;
  Type *part = getLoadStoreType(fields.front().access);
  auto *whole = FixedVectorType::get(part, fields.size());
  Value *address =
      builder.CreatePtrAdd(fields.front().element, builder.getInt64(fields.front().offset));
  Value *vector = isLoad ? builder.CreateAlignedLoad(whole, address, Align())
                         : static_cast<Value *>(PoisonValue::get(whole));
  for (const auto [index, field] : enumerate(fields)) {
    if (isLoad)
      field.access->replaceAllUsesWith(builder.CreateBitCast(
          builder.CreateExtractElement(vector, index), field.access->getType()));
    else
      vector = builder.CreateInsertElement(
          vector, builder.CreateBitCast(field.access->getOperand(0), part), index);
  }
  if (!isLoad)
    builder.CreateAlignedStore(vector, address, Align());
  for (const Field &field : fields)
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
      merge(group);
}

} // namespace crosslane
