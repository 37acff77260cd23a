#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <vector>

namespace crosslane::cpu {

using Clock = std::chrono::steady_clock;
using Nanoseconds = std::chrono::duration<float, std::nano>;

/// Consecutive items of a task: blocks of a grid, or pieces of a copy.
struct Chunk {
  uint64_t begin = 0;
  uint64_t end = 0;

  [[nodiscard]] uint64_t size() const { return end - begin; }
};

/// What earlier tasks of one kind taught about the next.
struct Pace {
  /// Zero until it is measured.
  std::atomic<Nanoseconds> perItem = Nanoseconds::zero();
  /// An item has waited for something outside it. If that is an earlier item, chunks would make
  /// the threads take turns.
  std::atomic<bool> itemsWait = false;
};

/// Hands out the items of a task to several threads, in rising order within each share.
class Dispenser {
public:
  explicit Dispenser(uint64_t items) : whole{.end = items}, openShares(items > 0 ? 1 : 0) {}

  [[nodiscard]] uint64_t items() const { return whole.end; }
  [[nodiscard]] bool hasItems() const { return hasReturned || openShares > 0; }

  /// Cuts the items into equal shares, before any is claimed. A thread that takes the same share of
  /// one task after another finds its data in its own cache.
  void divide(uint32_t count);
  /// Gives a thread a share to begin with: the one it prefers, if no other thread has that.
  uint32_t takeShare(uint32_t preferred);

  /// A chunk for one of `threads` threads, which expects an item to take `perItem`: long enough to
  /// hide the cost of claiming it, and shorter towards the end, so that the threads finish
  /// together. It comes from the thread's own share while that lasts. If `perItem` is zero it is
  /// the lowest item of all. It is empty when none is left.
  Chunk claim(uint32_t threads, Nanoseconds perItem, uint32_t ownShare = 0);
  /// Takes back items that were not started. They are handed out first, one by one.
  void giveBack(Chunk chunk);
  /// Drops the items that are left.
  void cancel();

private:
  struct Share {
    std::atomic<uint64_t> next = 0;
    uint64_t end = 0;
    std::atomic<bool> isTaken = false;
  };
  struct alignas(64) SeparateShare : Share {};

  [[nodiscard]] uint32_t shareCount() const { return parts.empty() ? 1 : parts.size(); }
  Share &share(uint32_t index) { return parts.empty() ? whole : parts[index]; }
  [[nodiscard]] uint64_t chunkSize(uint64_t left, uint32_t threads, Nanoseconds perItem) const;
  Chunk claimFrom(Share &share, uint64_t size);
  Chunk claimReturned();

  /// The only share, unless there are parts.
  Share whole;
  std::vector<SeparateShare> parts;
  std::atomic<uint32_t> openShares;
  std::atomic<bool> hasReturned = false;
  std::mutex returnedMutex;
  std::vector<Chunk> returned;
};

} // namespace crosslane::cpu
