#include "frontend/opencl/Passes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace crosslane {
namespace {

/// Whether the value is what the store's memory held a moment before, read to be changed.
bool isOldContents(const Value *value, const StoreInst &store) {
  const auto *load = dyn_cast<LoadInst>(value);
  return load && load->hasOneUse() && load->getPointerOperand() == store.getPointerOperand() &&
         load->getType() == store.getValueOperand()->getType() &&
         load->getParent() == store.getParent() &&
         std::none_of(std::next(load->getIterator()), store.getIterator(),
                      [](const Instruction &between) { return between.mayWriteToMemory(); });
}

void storeComponent(StoreInst &whole, Value *component, Value *index) {
  IRBuilder<> builder(&whole);
  Type *type = component->getType();
  const uint64_t bytes = whole.getDataLayout().getTypeStoreSize(type);
  builder.CreateAlignedStore(component, builder.CreateGEP(type, whole.getPointerOperand(), index),
                             commonAlignment(whole.getAlign(), bytes), whole.isVolatile());
}

void storeChanged(StoreInst &whole, ShuffleVectorInst &swizzle) {
  IRBuilder<> builder(&whole);
  for (const auto [index, source] : enumerate(swizzle.getShuffleMask()))
    if (source != static_cast<int>(index))
      storeComponent(whole,
                     builder.CreateExtractElement(swizzle.getOperand(1),
                                                  source - swizzle.getShuffleMask().size()),
                     builder.getInt64(index));
}

/// Whether each component either stays or comes from the second operand.
bool isBlend(ArrayRef<int> mask) {
  return all_of(enumerate(mask), [&](const auto &entry) {
    return entry.value() == static_cast<int>(entry.index()) ||
           entry.value() >= static_cast<int>(mask.size());
  });
}

void narrow(StoreInst &store) {
  auto *change = dyn_cast<Instruction>(store.getValueOperand());
  // A private vector is better off whole, in a register.
  if (!isa_and_nonnull<InsertElementInst, ShuffleVectorInst>(change) || !change->hasOneUse() ||
      isa<AllocaInst>(getUnderlyingObject(store.getPointerOperand())) ||
      !isOldContents(change->getOperand(0), store))
    return;
  auto *swizzle = dyn_cast<ShuffleVectorInst>(change);
  if (!swizzle)
    storeComponent(store, change->getOperand(1), change->getOperand(2));
  else if (isBlend(swizzle->getShuffleMask()))
    storeChanged(store, *swizzle);
  else
    return;
  auto *load = cast<Instruction>(change->getOperand(0));
  store.eraseFromParent();
  change->eraseFromParent();
  load->eraseFromParent();
}

} // namespace

void narrowVectorStores(DeviceUnit &unit) {
  for (Function &function : unit.module)
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (auto *store = dyn_cast<StoreInst>(&instruction))
        narrow(*store);
}

} // namespace crosslane
