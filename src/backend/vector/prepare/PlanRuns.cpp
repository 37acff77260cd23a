#include "backend/cpu/Access.h"
#include "backend/vector/analysis/LaneSteps.h"
#include "backend/vector/prepare/Buffers.h"
#include "backend/vector/prepare/Evolution.h"
#include "backend/vector/prepare/Passes.h"
#include "ir/Operations.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr StringLiteral streamedMark = "crosslane.streamed";
/// A longer loop reuses what the block's other rows brought into the cache.
constexpr unsigned shortLoop = 32;

/// Whether it waits, or calls anything that could see in which order threads run.
bool needsOwnBlock(const Instruction &instruction) {
  return isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction) &&
         instruction.mayHaveSideEffects() && !isOperation(&instruction, Op::CheckAligned) &&
         !isOperation(&instruction, Op::Prefetch) && !isOperation(&instruction, Op::Trap) &&
         cast<CallInst>(instruction).getCalledFunction()->isConvergent();
}

bool hasOnlyShortLoops(Function &function) {
  Evolution evolution(function);
  return all_of(evolution.loops.getLoopsInPreorder(), [&](const Loop *loop) {
    const unsigned trips = evolution.scalars.getSmallConstantMaxTripCount(loop);
    return trips != 0 && trips <= shortLoop;
  });
}

bool streamsAlongRows(Kernel &kernel) {
  const uint32_t row = kernel.variant.blockShape[0];
  const uint32_t width = kernel.descriptor.width;
  const uint32_t step = std::max(row, width);
  if (kernel.blockThreads() <= step || kernel.blockThreads() % step != 0 || step % row != 0 ||
      step % width != 0 || usesSharedMemory(kernel.module) || !hasOnlyShortLoops(*kernel.function))
    return false;
  LaneSteps steps(kernel);
  return none_of(instructions(*kernel.function), [&](const Instruction &access) {
    const Value *pointer = getLoadStorePointerOperand(&access);
    return pointer && none_of(objectsOf(pointer), isBlockVariable) && steps.isScattered(access);
  });
}

void markStreamedStores(const Kernel &kernel) {
  SmallVector<Instruction *> loads;
  SmallVector<Instruction *> stores;
  for (Instruction &access : instructions(*kernel.function)) {
    if (access.isAtomic() || access.isVolatile())
      return;
    if (isa<LoadInst, StoreInst>(access))
      (isa<LoadInst>(access) ? loads : stores).push_back(&access);
  }
  uint64_t read = 0;
  for (const Instruction *load : loads)
    if (const auto buffer = separateBufferOf(kernel, getLoadStorePointerOperand(load)))
      read |= uint64_t{1} << *buffer;
  for (Instruction *store : stores)
    if (const auto buffer = separateBufferOf(kernel, getLoadStorePointerOperand(store));
        buffer && (read >> *buffer & 1) == 0)
      store->setMetadata(streamedMark, MDNode::get(store->getContext(), {}));
}

} // namespace

void planRuns(Kernel &kernel) {
  if (any_of(instructions(*kernel.function), needsOwnBlock))
    return;
  kernel.descriptor.takesRuns = true;
  kernel.goesRowByRow = streamsAlongRows(kernel);
  if (kernel.variant.exceedsCache)
    markStreamedStores(kernel);
}

bool isStreamed(const Instruction &store) { return store.hasMetadata(streamedMark); }

} // namespace crosslane
