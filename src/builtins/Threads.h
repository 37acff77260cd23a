// The kernel IR's operations on threads, blocks and warps. docs/kernel-ir.md defines them.
#pragma once

#include "builtins/Types.h"
#include "ir/Hint.h"

namespace crosslane::builtins {

uint threadIndex(uint dimension) __asm__("crosslane.thread.index");
uint blockIndex(uint dimension) __asm__("crosslane.block.index");
uint blockSize(uint dimension) __asm__("crosslane.block.size");
uint fullBlockSize(uint dimension) __asm__("crosslane.block.full.size");
uint gridSize(uint dimension) __asm__("crosslane.grid.size");
uint gridDimensions() __asm__("crosslane.grid.dimensions");
ulong globalIndex(uint dimension) __asm__("crosslane.global.index");
ulong globalOffset(uint dimension) __asm__("crosslane.global.offset");
ulong globalSize(uint dimension) __asm__("crosslane.global.size");
uint laneIndex() __asm__("crosslane.lane.index");

enum class Space : uint { Shared = 3, Private = 5 };
Space spaceOf(const void *pointer) __asm__("crosslane.address.space");

void hint(crosslane::Hint kind, ulong value) __asm__("crosslane.hint");

void blockBarrier() __asm__("crosslane.barrier");
uint barrierCount(uint predicate) __asm__("crosslane.barrier.count");

/// One bit for each lane of a warp.
using Lanes = ulong;
Lanes activeLanes() __asm__("crosslane.warp.active");
void warpSync(Lanes lanes) __asm__("crosslane.warp.sync");
Lanes warpBallot(Lanes lanes, uint predicate) __asm__("crosslane.warp.ballot");
uint warpShuffle(Lanes lanes, uint value, uint lane) __asm__("crosslane.warp.shuffle");

/// A sub-group is a warp.
constexpr uint warpSize = 32;
constexpr Lanes wholeWarp = 0xffffffff;

inline uint linearThreadIndex() {
  return (threadIndex(2) * blockSize(1) + threadIndex(1)) * blockSize(0) + threadIndex(0);
}
inline uint blockThreads() { return blockSize(0) * blockSize(1) * blockSize(2); }
inline uint fullBlockThreads() { return fullBlockSize(0) * fullBlockSize(1) * fullBlockSize(2); }
inline uint warpsFor(uint threads) { return (threads + warpSize - 1) / warpSize; }
inline uint warpIndex() { return linearThreadIndex() / warpSize; }
/// Less than warpSize only in a block's last warp.
inline uint warpThreads() {
  return __builtin_elementwise_min(blockThreads() - warpIndex() * warpSize, warpSize);
}
/// Of any warp of the launch.
inline uint mostWarpThreads() { return __builtin_elementwise_min(fullBlockThreads(), warpSize); }

} // namespace crosslane::builtins
