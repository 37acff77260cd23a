#include "api/opencl/memory/Mappings.h"

#include <algorithm>

namespace crosslane::opencl {
namespace {

uintptr_t keyOf(const void *address) { return reinterpret_cast<uintptr_t>(address); }

} // namespace

Mappings::~Mappings() {
  const std::scoped_lock lock(root.mutex);
  for (const auto &[start, writes] : own)
    if (writes)
      root.written.erase(start);
}

bool Mappings::isWritten(const Box &box) const {
  const uintptr_t start = keyOf(box.start);
  return std::any_of(written.lower_bound(start - std::min(start, widestWritten)),
                     written.lower_bound(start + box.span()),
                     [&](const auto &entry) { return overlap(box, entry.second); });
}

bool Mappings::add(const Box &box, bool writes) {
  const std::scoped_lock lock(root.mutex);
  if (writes) {
    if (root.isWritten(box))
      return false;
    root.widestWritten = std::max(root.written.empty() ? 0 : root.widestWritten, box.span());
    root.written.emplace(keyOf(box.start), box);
  }
  own.emplace(keyOf(box.start), writes);
  return true;
}

bool Mappings::remove(const void *start, bool writes) {
  const std::scoped_lock lock(root.mutex);
  const auto found = own.find({keyOf(start), writes});
  if (found == own.end())
    return false;
  own.erase(found);
  if (writes)
    root.written.erase(keyOf(start));
  return true;
}

bool Mappings::contains(const void *start) const {
  const std::scoped_lock lock(root.mutex);
  return own.contains({keyOf(start), false}) || own.contains({keyOf(start), true});
}

std::optional<Box> Mappings::writtenFrom(const void *start) const {
  const std::scoped_lock lock(root.mutex);
  if (!own.contains({keyOf(start), true}))
    return std::nullopt;
  return root.written.at(keyOf(start));
}

cl_uint Mappings::count() const {
  const std::scoped_lock lock(root.mutex);
  return own.size();
}

} // namespace crosslane::opencl
