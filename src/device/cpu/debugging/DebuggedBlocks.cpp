#include "device/cpu/debugging/DebuggedBlocks.h"

#include "compiler/DebugAbi.h"
#include "device/cpu/CpuKernel.h"
#include "device/cpu/ServiceTable.h"
#include "device/cpu/running/Runner.h"
#include "device/cpu/scheduling/Scheduling.h"

#include <algorithm>
#include <unistd.h>

namespace crosslane::cpu {

/// What one host thread runs. src/tools/debug/crosslane_gdb/blocks.py reads all but `threads`.
struct DebuggedBlock {
  DebuggedBlock *next = nullptr;
  uint64_t hostThread = gettid();
  /// Null between blocks.
  const char *kernel = nullptr;
  /// By linear index; null for a thread that has ended.
  abi::DebuggedThread *const *records = nullptr;
  const uint32_t *currentThread = nullptr;
  /// Counts this host thread's blocks.
  uint64_t serial = 0;
  uint32_t index[3]{};
  uint32_t size[3]{};
  uint32_t gridSize[3]{};
  uint32_t warpSize = 0;

  std::vector<abi::DebuggedThread *> threads;
};

// The debugger finds these by name, and stops in the functions.
extern "C" {
std::atomic<DebuggedBlock *> crosslaneDebuggedBlocks = nullptr;

[[gnu::noinline]] void crosslaneKernelStarts(const char *kernel) {
  asm volatile("" : : "r"(kernel) : "memory");
}

[[gnu::noinline]] void crosslaneKernelFaults(const char *why) {
  asm volatile("" : : "r"(why) : "memory");
}
}

namespace {

/// Never freed, so the list needs no lock.
thread_local DebuggedBlock *block = nullptr;

void addThisHostThread() {
  block = new DebuggedBlock{.next = crosslaneDebuggedBlocks};
  while (!crosslaneDebuggedBlocks.compare_exchange_weak(block->next, block)) {
  }
}

void beginBlock(uint32_t warpSize) {
  if (!block)
    addThisHostThread();
  useDebuggableStacks();
  const Runner &runner = *Runner::active();
  const abi::BlockContext &context = runner.context;
  std::ranges::copy(context.blockIndex, block->index);
  std::ranges::copy(context.blockSize, block->size);
  std::ranges::copy(context.gridSize, block->gridSize);
  block->warpSize = warpSize;
  block->threads.assign(size_t{block->size[0]} * block->size[1] * block->size[2], nullptr);
  block->records = block->threads.data();
  block->currentThread = &context.thread;
  ++block->serial;
  const KernelSignature &kernel = runner.grid().kernel.signature();
  block->kernel = shownName(kernel).c_str();
}

void endBlock() { block->kernel = nullptr; }

void beginThread(abi::DebuggedThread *thread) {
  const Runner &runner = *Runner::active();
  const abi::BlockContext &context = runner.context;
  *thread = {.state = abi::ThreadState::Running,
             .warpSize = block->warpSize,
             .dimensions = context.dimensions,
             .shared = context.shared,
             .dynamicSharedBytes = runner.grid().launch.dynamicSharedBytes};
  uint32_t rest = context.thread;
  for (size_t axis = 0; axis < std::size(context.blockSize); ++axis) {
    thread->threadIndex[axis] = rest % context.blockSize[axis];
    rest /= context.blockSize[axis];
    thread->blockIndex[axis] = context.blockIndex[axis];
    thread->blockSize[axis] = context.blockSize[axis];
    thread->gridSize[axis] = context.gridSize[axis];
    thread->globalSize[axis] = context.globalSize[axis];
    thread->globalOffset[axis] = context.globalOffset[axis];
    thread->globalIndex[axis] = context.globalOffset[axis] + thread->threadIndex[axis] +
                                (uint64_t{context.blockIndex[axis]} * context.fullBlockSize[axis]);
  }
  block->threads[context.thread] = thread;
}

void enterThread(const abi::DebuggedThread *thread) {
  const auto isZero = [](uint32_t index) { return index == 0; };
  if (std::ranges::all_of(thread->threadIndex, isZero) &&
      std::ranges::all_of(thread->blockIndex, isZero))
    crosslaneKernelStarts(block->kernel);
}

void endThread() { block->threads[*block->currentThread] = nullptr; }

} // namespace

void *findDebuggingService(std::string_view name) {
  return findIn({{"debug.block.begin", beginBlock},
                 {"debug.block.end", endBlock},
                 {"debug.thread.begin", beginThread},
                 {"debug.thread.enter", enterThread},
                 {"debug.thread.end", endThread}},
                name);
}

void abandonDebuggedBlock(const char *why) noexcept {
  if (!block || !block->kernel)
    return;
  crosslaneKernelFaults(why);
  endBlock();
}

} // namespace crosslane::cpu
