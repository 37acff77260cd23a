#include "device/cpu/memory/FreeList.h"

namespace crosslane::cpu {

std::optional<size_t> FreeList::take(size_t bytes) {
  const auto best = bySize.lower_bound({bytes, 0});
  if (best == bySize.end())
    return std::nullopt;
  const auto [size, offset] = *best;
  erase(offset, size);
  if (size > bytes)
    insert(offset + bytes, size - bytes);
  return offset;
}

void FreeList::give(size_t offset, size_t bytes) {
  if (const auto after = byOffset.find(offset + bytes); after != byOffset.end()) {
    bytes += after->second;
    erase(after->first, after->second);
  }
  if (const auto next = byOffset.lower_bound(offset); next != byOffset.begin()) {
    const auto [start, size] = *std::prev(next);
    if (start + size == offset) {
      erase(start, size);
      offset = start;
      bytes += size;
    }
  }
  insert(offset, bytes);
}

void FreeList::insert(size_t offset, size_t bytes) {
  byOffset.emplace(offset, bytes);
  bySize.emplace(bytes, offset);
}

void FreeList::erase(size_t offset, size_t bytes) {
  byOffset.erase(offset);
  bySize.erase({bytes, offset});
}

} // namespace crosslane::cpu
