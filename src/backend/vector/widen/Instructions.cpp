#include "backend/cpu/Services.h"
#include "backend/vector/prepare/Passes.h"
#include "backend/vector/widen/Widen.h"
#include "ir/Operations.h"

using namespace llvm;

namespace crosslane {
namespace {

/// All of a block runs on one core, where program order is enough.
void widenFence(Gang &gang, const FenceInst &fence) {
  const bool staysInBlock =
      fence.getSyncScopeID() == SyncScope::SingleThread ||
      fence.getSyncScopeID() == fence.getContext().getOrInsertSyncScopeID("block");
  gang.builder.CreateFence(fence.getOrdering(),
                           staysInBlock ? SyncScope::SingleThread : SyncScope::System);
}

void widenAlignmentCheck(Gang &gang, CallInst &check) {
  IRBuilderBase &builder = gang.builder;
  Value *address = check.getArgOperand(0);
  auto *lowBits = cast<ConstantInt>(check.getArgOperand(1));
  const Shape shape = gang.shapes[address];
  if (!shape.isVarying() && all_of(shape.offsets(), [&](int64_t offset) {
        return (offset & lowBits->getSExtValue()) == 0;
      })) {
    createOperation(builder, Op::CheckAligned, {gang.base(address), lowBits});
    return;
  }
  Value *stray =
      builder.CreateIsNotNull(builder.CreateAnd(gang.lanes(address), gang.splat(lowBits)));
  Value *anyStray = gang.any(gang.restrict(gang.mask, stray));
  createOperation(builder, Op::CheckAligned,
                  {builder.CreateZExt(anyStray, builder.getInt64Ty()), lowBits});
}

Value *widenCall(Gang &gang, const Surroundings &surroundings, CallInst &call) {
  const std::optional<Op> op = operationOf(&call);
  if (isCollective(&call))
    return widenCollective(gang, call);
  if (isWatch(&call))
    return widenWatch(gang, call, surroundings.firstThread());
  if (op == Op::CheckAligned) {
    widenAlignmentCheck(gang, call);
    return nullptr;
  }
  if (op == Op::Sleep)
    return nullptr;
  if (op == Op::Prefetch) {
    widenPrefetch(gang, call.getArgOperand(0));
    return nullptr;
  }
  if (op == Op::Clock || op == Op::Trap)
    return gang.copy(call, nullptr);
  if (call.doesNotAccessMemory())
    return widenPure(gang, call);
  if (call.getCalledFunction()->isDeclaration() && op != Op::AssertFail)
    return forEachThread(gang, call);
  return forEachThread(gang, call, [&](Instruction &copy, Value *lane) {
    IRBuilder<> before(&copy);
    before.CreateStore(before.CreateAdd(surroundings.firstThread(), lane),
                       contextField(before, offsetof(abi::BlockContext, thread)));
    return &copy;
  });
}

Value *widen(Gang &gang, const Surroundings &surroundings, Instruction &instruction) {
  if (auto *call = dyn_cast<CallInst>(&instruction))
    return widenCall(gang, surroundings, *call);
  if (const auto *fence = dyn_cast<FenceInst>(&instruction)) {
    widenFence(gang, *fence);
    return nullptr;
  }
  if (!instruction.mayReadOrWriteMemory())
    return widenPure(gang, instruction);
  // Masked accesses cannot be volatile, so this keeps them from being moved or merged.
  if (instruction.isVolatile() && !isBlockLocal(instruction))
    gang.builder.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
  if (auto *load = dyn_cast<LoadInst>(&instruction))
    return widenLoad(gang, *load);
  if (auto *store = dyn_cast<StoreInst>(&instruction)) {
    widenStore(gang, *store);
    return nullptr;
  }
  return widenAtomic(gang, instruction);
}

} // namespace

void widenInstruction(Gang &gang, Surroundings &surroundings, Instruction &instruction) {
  gang.builder.SetCurrentDebugLocation(instruction.getDebugLoc());
  if (!surroundings.widen(gang, instruction))
    gang.define(&instruction, widen(gang, surroundings, instruction));
}

} // namespace crosslane
