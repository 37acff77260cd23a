#pragma once

#include "device/cpu/scheduling/FiberStacks.h"
#include "device/cpu/scheduling/Warp.h"

namespace crosslane::cpu {

/// How many rounds of waiting pass between two calls of blockIsStalled.
constexpr uint32_t roundsPerStall = 64;

/// Runs each thread of a block as a fiber of the calling host thread.
class BlockScheduler {
public:
  using ThreadFunction = void (*)(const std::byte *arguments);

  void run(abi::BlockContext &block, ThreadFunction function, uint32_t lanesPerWarp);
  FiberStacks &fiberStacks() { return stacks; }

  // For the running fiber.
  Thread &current() { return threads[context->thread]; }
  const abi::BlockContext &block() const { return *context; }
  void stop(Thread::State state, uint32_t position);
  void poll(uint32_t position);
  uint32_t barrier(bool vote);

private:
  /// Whether the warp's turn ended while it could still go on.
  bool runWarp(uint32_t first);
  bool releaseBarrier();
  void resume(uint32_t index);

  FiberStacks stacks;
  std::vector<Thread> threads;
  abi::BlockContext *context = nullptr;
  ThreadFunction threadFunction = nullptr;
  void *schedulerFiber = nullptr;
  uint32_t warpSize = 0;
  uint32_t votes = 0;
  uint32_t votesAtLastBarrier = 0;
  uint32_t trips = 0;
  uint32_t patience = 0;
  bool turnIsOver = false;
};

} // namespace crosslane::cpu
