#include "runtime/Recycling.h"

#include "support/Spinning.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <new>

namespace crosslane {
namespace {

constexpr size_t blockBytes = 512;

/// Blocks of blockBytes. It has no destructor, since workers outlive the statics.
struct alignas(64) Shelf {
  std::atomic_flag isBusy;
  size_t count = 0;
  std::array<void *, 4096> blocks{};

  /// Gives up rather than wait for a holder that is not running, or that a fork left behind.
  bool tryLock() {
    constexpr int attempts = 16;
    for (int attempt = 0; attempt < attempts; ++attempt, relaxCore())
      if (!isBusy.test_and_set(std::memory_order_acquire))
        return true;
    return false;
  }
  void unlock() { isBusy.clear(std::memory_order_release); }
};

Shelf shelf;

} // namespace

void *takeBlock(size_t bytes) {
  void *block = nullptr;
  if (bytes <= blockBytes && shelf.tryLock()) {
    if (shelf.count > 0)
      block = shelf.blocks[--shelf.count];
    shelf.unlock();
  }
  return block ? block : operator new(std::max(bytes, blockBytes));
}

void returnBlock(void *block, size_t bytes) noexcept {
  if (bytes <= blockBytes && shelf.tryLock()) {
    const bool hasRoom = shelf.count < shelf.blocks.size();
    if (hasRoom)
      shelf.blocks[shelf.count++] = block;
    shelf.unlock();
    if (hasRoom)
      return;
  }
  operator delete(block);
}

} // namespace crosslane
