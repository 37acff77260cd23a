#include "backend/vector/regions/SaveAcrossCuts.h"

#include "ir/Operations.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr size_t maxRecomputed = 40;

using Cuts = SmallVector<BranchInst *, 2>;

Cuts cutsCrossedBy(Instruction &value, ArrayRef<BranchInst *> cuts) {
  SetVector<BasicBlock *> liveAtEntry;
  const auto reach = [&](BasicBlock *block) {
    if (block != value.getParent())
      liveAtEntry.insert(block);
  };
  for (const Use &use : value.uses()) {
    auto *user = cast<Instruction>(use.getUser());
    reach(isa<PHINode>(user) ? cast<PHINode>(user)->getIncomingBlock(use) : user->getParent());
  }
  for (size_t visited = 0; visited < liveAtEntry.size();)
    for_each(predecessors(liveAtEntry[visited++]), reach);
  Cuts crossed;
  if (!liveAtEntry.empty())
    copy_if(cuts, std::back_inserter(crossed),
            [&](const BranchInst *cut) { return liveAtEntry.contains(cut->getSuccessor(0)); });
  return crossed;
}

bool isCheapAnywhere(const Instruction &instruction) {
  if (isa<LoadInst>(instruction))
    return instruction.hasMetadata(LLVMContext::MD_invariant_load) &&
           isSafeToSpeculativelyExecute(&instruction);
  // A block's size is never 0.
  if (instruction.isIntDivRem() && isOperation(instruction.getOperand(1), Op::BlockSize))
    return true;
  return instruction.getType()->isIntOrPtrTy() && isSafeToSpeculativelyExecute(&instruction);
}

/// Adds the instruction after all that it is computed from. Whether all of that is cheap.
bool collectRecipe(Instruction &instruction, SetVector<Instruction *> &recipe, size_t depth = 0) {
  if (recipe.contains(&instruction))
    return true;
  if (depth + recipe.size() > maxRecomputed || !isCheapAnywhere(instruction))
    return false;
  for (Value *operand : instruction.operand_values())
    if (auto *source = dyn_cast<Instruction>(operand);
        source && !collectRecipe(*source, recipe, depth + 1))
      return false;
  return recipe.insert(&instruction);
}

void hoistWhatIsCheap(Function &function, ArrayRef<BranchInst *> cuts) {
  BasicBlock &entry = function.getEntryBlock();
  for (Instruction *value : to_vector(make_pointer_range(instructions(function)))) {
    SetVector<Instruction *> recipe;
    if (!collectRecipe(*value, recipe) || cutsCrossedBy(*value, cuts).empty())
      continue;
    for (Instruction *step : recipe)
      if (step->getParent() != &entry)
        step->moveBefore(entry.getTerminator()->getIterator());
  }
}

GlobalVariable *saveInSlot(Instruction &value, const Cuts &crossed) {
  Type *type = value.getType();
  auto *slot = cast<GlobalVariable>(value.getModule()->getOrInsertGlobal(
      ("crosslane.slot." + Twine(value.getModule()->global_size())).str(), type));
  AllocaInst *variable = DemoteRegToStack(value);
  for (BranchInst *cut : crossed) {
    IRBuilder<> builder(cut);
    builder.CreateStore(builder.CreateLoad(type, variable), slot);
    builder.SetInsertPoint(&cut->getSuccessor(0)->front());
    builder.CreateStore(builder.CreateLoad(type, slot), variable);
  }
  return slot;
}

} // namespace

std::vector<GlobalVariable *> saveAcrossCuts(Function &function, ArrayRef<BranchInst *> cuts) {
  function.getEntryBlock().splitBasicBlock(function.getEntryBlock().begin(), "start");
  hoistWhatIsCheap(function, cuts);
  std::vector<std::pair<Instruction *, Cuts>> crossing;
  for (BasicBlock &block : drop_begin(function))
    for (Instruction &value : block)
      if (Cuts crossed = cutsCrossedBy(value, cuts); !crossed.empty())
        crossing.emplace_back(&value, std::move(crossed));
  std::vector<GlobalVariable *> slots;
  slots.reserve(crossing.size());
  for (const auto &[value, crossed] : crossing)
    slots.push_back(saveInSlot(*value, crossed));
  return slots;
}

} // namespace crosslane
