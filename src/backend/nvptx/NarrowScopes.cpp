#include "backend/Replace.h"
#include "backend/nvptx/Passes.h"
#include "ir/Hint.h"

using namespace llvm;

namespace crosslane::ptx {
namespace {

/// None unless it is a hint about scopes. One that is not constant counts as the wider.
std::optional<bool> asksForBlockScope(const Instruction &instruction) {
  if (!isOperation(&instruction, Op::Hint))
    return std::nullopt;
  const auto *kind = dyn_cast<ConstantInt>(instruction.getOperand(0));
  if (!kind || !kind->equalsInt(static_cast<unsigned>(Hint::BlockScope)))
    return std::nullopt;
  const auto *value = dyn_cast<ConstantInt>(instruction.getOperand(1));
  return value && !value->isZero();
}

/// LLVM writes every read-modify-write as a relaxed one.
void fenceAround(AtomicRMWInst &update) {
  const AtomicOrdering order = update.getOrdering();
  if (isReleaseOrStronger(order))
    IRBuilder<>(&update).CreateFence(
        order == AtomicOrdering::SequentiallyConsistent ? order : AtomicOrdering::Release,
        update.getSyncScopeID());
  if (isAcquireOrStronger(order))
    IRBuilder<>(update.getNextNode()).CreateFence(AtomicOrdering::Acquire, update.getSyncScopeID());
}

} // namespace

void narrowScopes(Program &program) {
  LLVMContext &context = program.module.getContext();
  // Only CUDA and HIP offer atomics that the host sees while a kernel runs.
  const bool isAlone = all_of(program.units, hasFreeGeometry);
  for (Function &function : program.module)
    for (BasicBlock &block : function) {
      bool isForBlock = false;
      for (Instruction &instruction : block) {
        isForBlock = asksForBlockScope(instruction).value_or(isForBlock);
        if (instruction.isAtomic() && getAtomicSyncScopeID(&instruction) == SyncScope::System &&
            (isForBlock || isAlone))
          setAtomicSyncScopeID(&instruction,
                               context.getOrInsertSyncScopeID(isForBlock ? "block" : "device"));
        if (auto *update = dyn_cast<AtomicRMWInst>(&instruction))
          fenceAround(*update);
      }
    }
  replaceOperation(program.module, Op::Hint, [](IRBuilderBase &, CallInst &) { return nullptr; });
}

} // namespace crosslane::ptx
