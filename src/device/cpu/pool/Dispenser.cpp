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

void Dispenser::divide(uint32_t count) {
  count = std::min<uint64_t>(count, items());
  parts = std::vector<SeparateShare>(count);
  for (uint32_t index = 0; index < count; ++index) {
    parts[index].next = items() * index / count;
    parts[index].end = items() * (index + 1) / count;
  }
  openShares = count;
}

uint32_t Dispenser::takeShare(uint32_t preferred) {
  for (uint32_t step = 0; step < parts.size(); ++step)
    if (const uint32_t index = (preferred + step) % parts.size();
        !parts[index].isTaken.exchange(true))
      return index;
  return preferred;
}

uint64_t Dispenser::chunkSize(uint64_t left, uint32_t threads, Nanoseconds perItem) const {
  if (perItem == Nanoseconds::zero())
    return 1;
  const auto itemsIn = [&](Nanoseconds time) { return static_cast<uint64_t>(time / perItem); };
  const uint64_t chunks = chunksPerShare * threads;
  const uint64_t least = std::clamp<uint64_t>(items() / chunks, 1, itemsIn(shortestChunk) + 1);
  return std::clamp(left * shareCount() / chunks, least, itemsIn(longestChunk) + 1);
}

Chunk Dispenser::claim(uint32_t threads, Nanoseconds perItem, uint32_t ownShare) {
  if (hasReturned)
    if (const Chunk chunk = claimReturned(); chunk.size() != 0)
      return chunk;
  const uint32_t first = perItem == Nanoseconds::zero() ? 0 : ownShare;
  for (uint32_t step = 0; step < shareCount() && openShares > 0; ++step) {
    Share &from = share((first + step) % shareCount());
    if (const uint64_t next = from.next; next < from.end)
      if (const Chunk chunk = claimFrom(from, chunkSize(from.end - next, threads, perItem));
          chunk.size() != 0)
        return chunk;
  }
  return {};
}

Chunk Dispenser::claimFrom(Share &share, uint64_t size) {
  const uint64_t begin = share.next.fetch_add(size);
  const Chunk chunk{std::min(begin, share.end), std::min(begin + size, share.end)};
  if (chunk.size() != 0 && chunk.end == share.end)
    --openShares;
  return chunk;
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
  for (uint32_t index = 0; index < shareCount(); ++index)
    claimFrom(share(index), items());
  returned.clear();
  hasReturned = false;
}

} // namespace crosslane::cpu
