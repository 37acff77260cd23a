// What a debuggable kernel, the device and the debugger agree on. Each thread has a record at a
// fixed place beside its stack, so debug information can find it from the stack pointer alone.
#pragma once

#include <cstddef>
#include <cstdint>

namespace crosslane::abi {

/// A debugged thread's stack lies in a span of this size and alignment.
constexpr size_t debugSpanBytes = size_t{2} << 20;

/// src/tools/debug/crosslane_gdb/blocks.py names these too.
enum class ThreadState : uint64_t { Running, AtStart, Ready, AtBarrier, AtCollective };

struct DebuggedThread {
  /// The kernel maintains these two, and the debugger reads them.
  ThreadState state;
  /// Unless it runs: the frame pointer of the function that the user's code called to wait.
  const void *waitingFrame;

  uint32_t threadIndex[3];
  uint32_t blockIndex[3];
  uint32_t blockSize[3];
  uint32_t gridSize[3];
  uint32_t warpSize;
  uint32_t dimensions;
  uint64_t globalIndex[3];
  uint64_t globalSize[3];
  uint64_t globalOffset[3];
  std::byte *shared;
  uint64_t dynamicSharedBytes;
};

/// Where the record lies in the span.
constexpr size_t debuggedThreadOffset = debugSpanBytes - sizeof(DebuggedThread);

} // namespace crosslane::abi
