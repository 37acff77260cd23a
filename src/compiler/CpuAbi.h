// What code built for the CPU and the device that loads it agree on. It is not a stored format:
// cache entries are keyed by the compiler's build.
//
// The compiler makes two kinds of relocatable, position-independent ELF object: one with a
// module's globals, and one for each variant of a kernel. A kernel object's undefined symbols are
// the module's globals, the services below, and the helpers that LLVM's code generator calls
// (memcpy, fmaf, __divti3, __truncsfhf2 and the like).
#pragma once

#include <cstddef>
#include <cstdint>

namespace crosslane::watch {
struct Exchange;
}

namespace crosslane::abi {

/// The argument buffer, shared memory and scratch memory start on this boundary.
constexpr size_t memoryAlignment = 128;

/// Vector code may read and write back this many bytes either side of shared and scratch memory.
constexpr size_t memorySlack = 4096;

struct BlockContext {
  const std::byte *arguments;
  /// The static variables, then the dynamic part at KernelDescriptor::dynamicSharedOffset.
  std::byte *shared;
  /// Private variables and values kept across barriers. It need not be cleared.
  std::byte *scratch;
  uint32_t blockIndex[3];
  uint32_t blockSize[3];
  uint32_t gridSize[3];
  /// The linear index of the thread that is running scalar code. The kernel maintains it.
  uint32_t thread;
  /// `blockSize` is less in a partial block.
  uint32_t fullBlockSize[3];
  uint32_t dimensions;
  uint64_t globalOffset[3];
  uint64_t globalSize[3];
  /// For a kernel that takes runs: the first of some neighbouring blocks along x, and how many.
  /// It then keeps `blockIndex[0]` up to date itself.
  uint32_t runStart;
  uint32_t runLength;
  /// For a watched kernel: see WatchAbi.h.
  watch::Exchange *exchange;
  uint32_t isCooperative;
  uint32_t dynamicSharedBytes;
  uint32_t cores;
};

enum class Engine : uint8_t { Vector, Reference };

struct KernelDescriptor {
  uint64_t dynamicSharedOffset;
  /// A block needs this much scratch memory for each started group of `width` threads.
  uint64_t scratchBytesPerGang;
  /// The threads that run at once: a gang. It is 1 in the reference engine.
  uint32_t width;
  Engine engine;
  /// Whether one call runs several blocks. None of them ever waits.
  bool takesRuns;
  /// Whether a variant that swaps the axes would be right, and faster.
  bool prefersSwap;
};

/// Runs one block, or one run of blocks, to its end.
using BlockEntry = void (*)(BlockContext *);

constexpr const char *entrySymbol = "crosslane.entry";
constexpr const char *descriptorSymbol = "crosslane.descriptor";

enum class Trap : uint8_t { Explicit, Misaligned };

enum class Collective : uint8_t { Active, Sync, Ballot, Shuffle };

/// Services are undefined symbols named "crosslane.service." and one of these:
///
///   BlockContext *context()           the block that this host thread is running
///   int printf(format, arguments)     arguments are promoted as in C, each on its own alignment
///   void assert.fail(expression, file, uint32_t line, function)        does not return
///   void trap(uint32_t trap)          does not return; the caller's address gives the line
///   void *malloc(uint64_t), void free(void *)
///   uint64_t clock()                  nanoseconds, monotonic
///   uint32_t address.space(pointer)   1 global, 3 shared, 4 constant, 5 private
///
/// and those that schedule fibers, in device/cpu/scheduling/Scheduling.h.
constexpr const char *servicePrefix = "crosslane.service.";

} // namespace crosslane::abi
