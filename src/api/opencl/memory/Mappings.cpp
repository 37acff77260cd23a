#include "api/opencl/memory/Mappings.h"

#include <algorithm>

namespace crosslane::opencl {
namespace {

uintptr_t keyOf(const void *address) { return reinterpret_cast<uintptr_t>(address); }

} // namespace

bool Mappings::isWritten(const Box &box) const {
  const uintptr_t start = keyOf(box.start);
  return std::any_of(byStart.lower_bound(start - std::min(start, widestWritten)),
                     byStart.lower_bound(start + box.span()), [&](const auto &entry) {
                       return entry.second.writes && overlap(box, entry.second.box);
                     });
}

bool Mappings::add(const Mapping &mapping) {
  const std::scoped_lock lock(mutex);
  if (mapping.writes) {
    if (isWritten(mapping.box))
      return false;
    widestWritten = std::max(widestWritten, mapping.box.span());
  }
  byStart.emplace(keyOf(mapping.box.start), mapping);
  return true;
}

bool Mappings::contains(const MemoryObject &object, const void *start) {
  const std::scoped_lock lock(mutex);
  const auto [first, last] = byStart.equal_range(keyOf(start));
  return std::any_of(first, last,
                     [&](const auto &entry) { return entry.second.object == &object; });
}

bool Mappings::remove(const MemoryObject &object, const void *start, bool writes) {
  const std::scoped_lock lock(mutex);
  const auto [first, last] = byStart.equal_range(keyOf(start));
  const auto found = std::find_if(first, last, [&](const auto &entry) {
    return entry.second.object == &object && entry.second.writes == writes;
  });
  if (found == last)
    return false;
  byStart.erase(found);
  if (byStart.empty())
    widestWritten = 0;
  return true;
}

void Mappings::removeAll(const MemoryObject &object) {
  const std::scoped_lock lock(mutex);
  std::erase_if(byStart, [&](const auto &entry) { return entry.second.object == &object; });
}

cl_uint Mappings::count(const MemoryObject &object) {
  const std::scoped_lock lock(mutex);
  return std::ranges::count_if(byStart,
                               [&](const auto &entry) { return entry.second.object == &object; });
}

} // namespace crosslane::opencl
