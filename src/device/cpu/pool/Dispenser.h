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

/// Hands out the items of a task to several threads, in rising order.
class Dispenser {
public:
  explicit Dispenser(uint64_t items) : total(items) {}

  [[nodiscard]] uint64_t items() const { return total; }
  [[nodiscard]] bool hasItems() const { return hasReturned || next < total; }

  /// A chunk for one of `threads` threads, which expects an item to take `perItem`: long enough to
  /// hide the cost of claiming it, and shorter towards the end, so that the threads finish
  /// together. It is one item if `perItem` is zero, and empty when none is left.
  Chunk claim(uint32_t threads, Nanoseconds perItem);
  /// Takes back items that were not started. They are handed out first, one by one.
  void giveBack(Chunk chunk);
  /// Drops the items that are left.
  void cancel();

private:
  [[nodiscard]] uint64_t chunkSize(uint32_t threads, Nanoseconds perItem) const;
  Chunk claimReturned();

  const uint64_t total;
  std::atomic<uint64_t> next = 0;
  std::atomic<bool> hasReturned = false;
  std::mutex returnedMutex;
  std::vector<Chunk> returned;
};

} // namespace crosslane::cpu
