#include "backend/cpu/Access.h"

#include "ir/Operations.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/KnownBits.h>

using namespace llvm;

namespace crosslane {

SmallVector<Access, 2> accessesOf(Instruction &instruction) {
  const auto sizeOf = [&](const Value *value) {
    return instruction.getDataLayout().getTypeStoreSize(value->getType()).getFixedValue();
  };
  if (auto *load = dyn_cast<LoadInst>(&instruction))
    return {{load->getPointerOperand(), sizeOf(load), load->getAlign(), true, false}};
  if (auto *store = dyn_cast<StoreInst>(&instruction))
    return {{store->getPointerOperand(), sizeOf(store->getValueOperand()), store->getAlign(), false,
             true}};
  if (auto *update = dyn_cast<AtomicRMWInst>(&instruction))
    return {{update->getPointerOperand(), sizeOf(update), update->getAlign(), true, true}};
  if (auto *swap = dyn_cast<AtomicCmpXchgInst>(&instruction))
    return {{swap->getPointerOperand(), sizeOf(swap->getNewValOperand()), swap->getAlign(), true,
             true}};
  auto *bulk = dyn_cast<MemIntrinsic>(&instruction);
  if (!bulk)
    return {};
  const auto *length = dyn_cast<ConstantInt>(bulk->getLength());
  const uint64_t bytes = length ? length->getZExtValue() : 0;
  SmallVector<Access, 2> accesses{
      {bulk->getRawDest(), bytes, bulk->getDestAlign().valueOrOne(), false, true}};
  if (auto *copy = dyn_cast<MemTransferInst>(bulk))
    accesses.push_back(
        {copy->getRawSource(), bytes, copy->getSourceAlign().valueOrOne(), true, false});
  return accesses;
}

bool preservesAlignment(const GEPOperator &step, Align alignment, const DataLayout &layout) {
  SmallMapVector<Value *, APInt, 4> scaledIndices;
  APInt constant(64, 0);
  if (!step.collectOffset(layout, 64, scaledIndices, constant))
    return false;
  return constant.countr_zero() >= Log2(alignment) && all_of(scaledIndices, [&](const auto &term) {
           return term.second.countr_zero() +
                      computeKnownBits(term.first, layout).countMinTrailingZeros() >=
                  Log2(alignment);
         });
}

/// The same for two values that are worked out alike.
static size_t recipeOf(const Value *value, unsigned depth = 8) {
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || depth == 0 || isa<PHINode, AllocaInst>(value) ||
      instruction->mayReadOrWriteMemory())
    return hash_value(value);
  hash_code recipe = hash_value(instruction->getOpcode());
  for (const Value *operand : instruction->operands())
    recipe = hash_combine(recipe, recipeOf(operand, depth - 1));
  return recipe;
}

AlignmentNeeds::AlignmentNeeds(BasicBlock &block) : layout(block.getDataLayout()) {
  for (Instruction &instruction : block) {
    for (const Access &access : accessesOf(instruction)) {
      const auto [base, offset] = split(access.pointer);
      ends.insert({base, offset + static_cast<int64_t>(access.bytes)});
      endsByRecipe.insert({recipeOf(base), offset + static_cast<int64_t>(access.bytes)});
    }
  }
}

AlignmentNeeds::Position AlignmentNeeds::split(const Value *pointer) const {
  int64_t offset = 0;
  const Value *base = GetPointerBaseWithConstantOffset(pointer, offset, layout);
  return {base, offset};
}

/// The first field of a vector stands for the whole when the block also touches the last. nvcc
/// merges accesses from the start of a run, so that does not hold within one.
Align AlignmentNeeds::of(const Access &access) const {
  // No instruction of a GPU moves more for one thread.
  const Align claimed = std::min(access.alignment, Align::Constant<16>());
  const auto [base, offset] = split(access.pointer);
  if (ends.contains({base, offset + static_cast<int64_t>(claimed.value())}) &&
      !endsByRecipe.contains({recipeOf(base), offset}))
    return claimed;
  return access.bytes == 0 ? Align() : commonAlignment(claimed, access.bytes);
}

bool isPoll(const Instruction &instruction) {
  return (instruction.isVolatile() || instruction.isAtomic()) && !instruction.use_empty();
}

SmallVector<const Value *> objectsOf(const Value *pointer) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
  return objects;
}

bool isSharedVariable(const Value *object) {
  const auto *global = dyn_cast<GlobalVariable>(object);
  return global && global->getAddressSpace() == SharedSpace;
}

bool isBlockVariable(const Value *object) {
  return isa<AllocaInst>(object) || isSharedVariable(object);
}

bool mayBeShared(const Value *object) {
  if (const auto *load = dyn_cast<LoadInst>(object))
    return !isInArgumentBuffer(load->getPointerOperand());
  return isSharedVariable(object) ||
         !(isa<AllocaInst, Constant>(object) || isInArgumentBuffer(object));
}

bool isInArgumentBuffer(const Value *pointer) {
  // No other parameter keeps this attribute.
  const auto *argument = dyn_cast<Argument>(getUnderlyingObject(pointer));
  return argument && argument->hasNoAliasAttr();
}

bool usesSharedMemory(const Module &module) {
  return any_of(make_pointer_range(module.globals()), isSharedVariable);
}

} // namespace crosslane
