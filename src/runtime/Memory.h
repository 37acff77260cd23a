#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace crosslane {

enum class MemoryKind : uint8_t {
  Device,
  /// Host memory that the runtime allocated, and that kernels can reach at the same address.
  Pinned,
  /// One address for the host and the device, which may migrate.
  Managed,
  /// The program's own memory, made reachable by Device::registerMemory.
  Registered,
};

/// Every allocation starts on this boundary.
constexpr size_t allocationAlignment = 256;

/// Among an allocation's flags: the program did not ask for it, and need not free it.
constexpr uint32_t runtimesOwn = 1U << 31;

struct Allocation {
  std::byte *base = nullptr;
  /// As requested, without padding.
  size_t size = 0;
  MemoryKind kind = MemoryKind::Device;
  /// Whatever the API passed when it allocated; the runtime only keeps it.
  uint32_t flags = 0;
  /// A module's variable, which cannot be released.
  bool isGlobal = false;

  /// Whether all of the `bytes` from `start` lie inside.
  [[nodiscard]] bool contains(const void *start, size_t bytes) const {
    const size_t offset = reinterpret_cast<uintptr_t>(start) - reinterpret_cast<uintptr_t>(base);
    return offset <= size && bytes <= size - offset;
  }
};

struct MemoryUsage {
  size_t freeBytes = 0;
  size_t totalBytes = 0;
};

/// A box of memory: `slices` of `rows` of `rowBytes`.
struct Extent {
  size_t rowBytes = 0;
  size_t rows = 1;
  size_t slices = 1;
};

/// Without the gaps between its rows.
inline size_t bytesIn(const Extent &extent) {
  return extent.rowBytes * extent.rows * extent.slices;
}

/// The bytes from one row, and one slice, to the next. Unused where the extent has only one.
struct Pitch {
  size_t row = 0;
  size_t slice = 0;

  bool operator==(const Pitch &) const = default;
};

/// The distance from a box's first byte to just past its last; 0 if it is empty. Throws
/// InvalidValue if that overflows, or if rows or slices would overlap.
size_t spannedBytes(const Extent &extent, const Pitch &pitch);

/// A plain copy is `{to, from, {bytes}}`. Either side may be any memory.
struct Copy {
  void *to = nullptr;
  const void *from = nullptr;
  Extent extent;
  Pitch toPitch;
  Pitch fromPitch;
  /// A hint that one side is managed memory which the host has used, and will use next.
  bool keepsPagesOnHost = false;
};

/// The bytes that a fill repeats. Their number is a power of two.
class Pattern {
public:
  static constexpr size_t longest = 128;

  /// One zero byte.
  Pattern() = default;
  /// Copies the bytes. Throws InvalidValue if they cannot be a pattern.
  Pattern(const void *bytes, size_t size);
  template <typename Element> static Pattern of(Element value) { return {&value, sizeof value}; }

  [[nodiscard]] size_t size() const { return period; }
  /// The pattern, as often as it fits.
  [[nodiscard]] const std::array<std::byte, longest> &repeated() const { return line; }

private:
  std::array<std::byte, longest> line{};
  size_t period = 1;
};

/// A memset is `{to, {bytes}, {}, Pattern::of(byte)}`.
struct Fill {
  void *to = nullptr;
  Extent extent;
  Pitch pitch;
  /// It repeats along each row, a whole number of times.
  Pattern pattern;
};

/// Throw InvalidValue.
void validate(const Copy &copy);
void validate(const Fill &fill);

} // namespace crosslane
