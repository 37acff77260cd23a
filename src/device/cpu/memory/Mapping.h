#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace crosslane::cpu {

constexpr size_t pageBytes = 4096;

/// `alignment` is a power of two.
constexpr size_t roundUp(size_t value, size_t alignment) {
  return (value + alignment - 1) & ~(alignment - 1);
}

inline bool holds(std::span<const std::byte> range, const void *address) {
  return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(range.data()) <
         range.size();
}

enum class Access : uint8_t { None, Read, ReadWrite, Execute };

/// Zeroed pages between two guards. A page takes memory only once it is touched.
class Mapping {
public:
  static constexpr size_t defaultGuardBytes = size_t{1} << 20;

  Mapping() = default;
  /// Throws OutOfMemory.
  explicit Mapping(size_t bytes, Access access = Access::ReadWrite,
                   size_t guardBytes = defaultGuardBytes);
  Mapping(Mapping &&other) noexcept { *this = std::move(other); }
  Mapping &operator=(Mapping &&other) noexcept;
  ~Mapping();

  [[nodiscard]] std::byte *data() const { return usable.data(); }
  [[nodiscard]] size_t size() const { return usable.size(); }
  [[nodiscard]] bool contains(const void *address) const { return holds(usable, address); }
  [[nodiscard]] bool containsWithGuards(const void *address) const { return holds(whole, address); }

private:
  std::span<std::byte> whole;
  std::span<std::byte> usable;
};

/// As mmap spells it.
int protectionFor(Access access);

/// The range starts on a page. Throws OutOfMemory.
void setAccess(std::span<std::byte> pages, Access access);

/// Gives the system back the pages that lie wholly in the range. They read as zero afterwards.
void discardPages(std::span<std::byte> range);

void preferHugePages(std::span<std::byte> pages);

} // namespace crosslane::cpu
