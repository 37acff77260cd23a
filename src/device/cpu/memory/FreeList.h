#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>

namespace crosslane::cpu {

/// The free ranges of some stretch of memory, by offset. It keeps nothing in that memory, so a
/// kernel's stray store cannot harm it.
class FreeList {
public:
  /// Takes from the start of the smallest range that is large enough.
  std::optional<size_t> take(size_t bytes);
  /// Adds a range, and joins it with its neighbours.
  void give(size_t offset, size_t bytes);

  /// Each range's size, by its offset.
  [[nodiscard]] const std::map<size_t, size_t> &ranges() const { return byOffset; }

private:
  void insert(size_t offset, size_t bytes);
  void erase(size_t offset, size_t bytes);

  std::map<size_t, size_t> byOffset;
  std::set<std::pair<size_t, size_t>> bySize;
};

} // namespace crosslane::cpu
