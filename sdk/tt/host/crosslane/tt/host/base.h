// What all of the host API is written in: spans, enums, arithmetic and printing.
#pragma once

#include <crosslane/tt/host/enum_names.h>
#include <crosslane/tt/vocabulary.h>
#include <fmt/core.h>
#include <iosfwd>
#include <span>
#include <string>
#include <vector>

// What behaves otherwise in 2024 lies in a namespace of its own, so one program may hold both.
#ifdef CROSSLANE_TT_2024
#define CROSSLANE_TT_ERA metalium_2024
#else
#define CROSSLANE_TT_ERA metalium_2025
#endif

namespace ttsl {

template <class T> struct Span : std::span<T> {
  using std::span<T>::span;
  constexpr Span(std::span<T> values) : std::span<T>(values) {}
  constexpr Span(const std::initializer_list<std::remove_const_t<T>> &values)
    requires std::is_const_v<T>
      : std::span<T>(values.begin(), values.size()) {}
};

template <class T> Span<const T> make_const_span(const std::vector<T> &values) { return values; }
template <class T> Span<T> make_span(std::vector<T> &values) { return values; }

template <class T, class Tag> class StrongType {
public:
  constexpr StrongType() = default;
  constexpr explicit StrongType(T value) : value_(value) {}
  constexpr const T &operator*() const { return value_; }
  constexpr const T &get() const { return value_; }
  auto operator<=>(const StrongType &) const = default;

private:
  T value_{};
};

} // namespace ttsl

enum class MathFidelity : uint8_t { LoFi = 0, HiFi2 = 2, HiFi3 = 3, HiFi4 = 4, Invalid = 0xff };
enum class UnpackToDestMode : uint8_t { UnpackToDestFp32, Default };
enum class CoreType : uint8_t { ARC, DRAM, ACTIVE_ETH, IDLE_ETH, PCIE, TENSIX, ETH, WORKER };
using chip_id_t = int;
constexpr uint32_t NUM_CIRCULAR_BUFFERS = 64;
constexpr std::size_t DEFAULT_L1_SMALL_SIZE = 0;
constexpr std::size_t DEFAULT_TRACE_REGION_SIZE = 0;
constexpr std::size_t DEFAULT_WORKER_L1_SIZE = 0;

namespace tt {

namespace stl = ::ttsl;
using ::CoreType;
using ChipId = int;

enum class ARCH : uint8_t { GRAYSKULL = 1, WORMHOLE_B0, BLACKHOLE, QUASAR, Invalid = 0xff };

template <class A, class B> constexpr std::common_type_t<A, B> div_up(A value, B divisor) {
  return (value + divisor - 1) / divisor;
}
template <class A, class B> constexpr std::common_type_t<A, B> round_up(A value, B step) {
  return div_up(value, step) * step;
}
template <class A, class B> constexpr std::common_type_t<A, B> round_down(A value, B step) {
  return value / step * step;
}
template <class A, class B> constexpr std::common_type_t<A, B> align(A value, B alignment) {
  return round_up(value, alignment);
}

/// Throws for a block format, whose values have no size of their own.
uint32_t datum_size(DataFormat format);

namespace tt_metal {

using ::MathFidelity;
using ::UnpackToDestMode;
using DeviceAddr = uint64_t;
using SubDeviceId = ttsl::StrongType<uint8_t, struct SubDeviceIdTag>;
using SubDeviceManagerId = ttsl::StrongType<uint64_t, struct SubDeviceManagerIdTag>;

enum class BufferType : uint8_t { DRAM, L1, SYSTEM_MEMORY, L1_SMALL, TRACE };
enum class TensorMemoryLayout : uint8_t {
  INTERLEAVED = 0,
  HEIGHT_SHARDED = 2,
  WIDTH_SHARDED = 3,
  BLOCK_SHARDED = 4
};
enum class ShardOrientation : uint8_t { ROW_MAJOR, COL_MAJOR };

namespace detail {
constexpr uint32_t TileSize(DataFormat format) { return tile_size(format); }
} // namespace detail

} // namespace tt_metal
} // namespace tt

namespace crosslane::metalium {

/// As a default argument, the line that makes the call. Messages name it.
struct Caller {
  explicit Caller(const char *file = __builtin_FILE(), unsigned line = __builtin_LINE())
      : file(file), line(line) {}

  const char *file;
  unsigned line;
};

/// The types that fmt and streams print: enums by name, and classes by their str().
template <class T> inline constexpr bool isPrintable = false;
template <> inline constexpr bool isPrintable<MathFidelity> = true;
template <> inline constexpr bool isPrintable<CoreType> = true;
template <> inline constexpr bool isPrintable<tt::ARCH> = true;
template <> inline constexpr bool isPrintable<tt::DataFormat> = true;
template <> inline constexpr bool isPrintable<tt::tt_metal::BufferType> = true;
template <> inline constexpr bool isPrintable<tt::tt_metal::TensorMemoryLayout> = true;
template <> inline constexpr bool isPrintable<tt::tt_metal::ShardOrientation> = true;

template <class T> std::string textOf(const T &value) {
  if constexpr (std::is_enum_v<T>)
    return std::string(enumName(value));
  else
    return value.str();
}

template <class T>
  requires isPrintable<T>
std::ostream &operator<<(std::ostream &stream, const T &value) {
  return stream << textOf(value);
}

} // namespace crosslane::metalium

using crosslane::metalium::operator<<;
namespace tt {
using crosslane::metalium::operator<<;
namespace tt_metal {
using crosslane::metalium::operator<<;
namespace distributed {
using crosslane::metalium::operator<<;
} // namespace distributed
} // namespace tt_metal
} // namespace tt

template <class T>
struct fmt::formatter<T, char, std::enable_if_t<crosslane::metalium::isPrintable<T>>> {
  constexpr auto parse(format_parse_context &context) { return context.begin(); }
  auto format(const T &value, format_context &context) const {
    return fmt::format_to(context.out(), "{}", crosslane::metalium::textOf(value));
  }
};
