#include "device/cpu/pool/Dispenser.h"

#include <algorithm>

namespace crosslane::cpu {
namespace {

using namespace std::chrono_literals;

constexpr Nanoseconds shortestChunk = 2us;
constexpr Nanoseconds longestChunk = 100us;
/// A chunk is at most this fraction of a thread's share, however quick items are expected to be:
/// these may be far slower than the last.
constexpr uint64_t chunksPerShare = 4;

} // namespace

uint64_t Dispenser::chunkSize(uint32_t threads, Nanoseconds perItem) const {
  if (perItem == Nanoseconds::zero())
    return 1;
  const auto itemsIn = [&](Nanoseconds time) { return static_cast<uint64_t>(time / perItem); };
  const uint64_t parts = chunksPerShare * threads;
  const uint64_t left = total - std::min(total, next.load(std::memory_order_relaxed));
  const uint64_t least = std::clamp<uint64_t>(total / parts, 1, itemsIn(shortestChunk) + 1);
  return std::clamp(left / parts, least, itemsIn(longestChunk) + 1);
}

Chunk Dispenser::claim(uint32_t threads, Nanoseconds perItem) {
  if (hasReturned)
    if (const Chunk chunk = claimReturned(); chunk.size() != 0)
      return chunk;
  if (next >= total)
    return {};
  const uint64_t size = chunkSize(threads, perItem);
  const uint64_t begin = next.fetch_add(size);
  return {std::min(begin, total), std::min(begin + size, total)};
}

Chunk Dispenser::claimReturned() {
  const std::scoped_lock lock(returnedMutex);
  const auto first = std::ranges::min_element(returned, {}, &Chunk::begin);
  if (first == returned.end())
    return {};
  const uint64_t item = first->begin++;
  if (first->size() == 0)
    returned.erase(first);
  hasReturned = !returned.empty();
  return {item, item + 1};
}

void Dispenser::giveBack(Chunk chunk) {
  if (chunk.size() == 0)
    return;
  const std::scoped_lock lock(returnedMutex);
  returned.push_back(chunk);
  hasReturned = true;
}

void Dispenser::cancel() {
  const std::scoped_lock lock(returnedMutex);
  next = total;
  returned.clear();
  hasReturned = false;
}

} // namespace crosslane::cpu
