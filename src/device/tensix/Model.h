#pragma once

#include <compare>
#include <cstdint>
#include <fmt/format.h>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace crosslane::tensix {

struct Coordinate {
  uint32_t x = 0;
  uint32_t y = 0;

  auto operator<=>(const Coordinate &) const = default;
};

/// What sits at a place on the NoC.
struct Endpoint {
  enum class Kind : uint8_t { Worker, Dram, Other };

  Kind kind = Kind::Other;
  /// A worker's logical coordinates.
  Coordinate core;
  /// The first of a DRAM channel's banks.
  uint32_t bank = 0;
  /// For the rest, such as "an Ethernet core".
  std::string_view what;
};

/// One kind of chip.
struct Model {
  /// An n150, and a p150.
  static const Model wormhole;
  static const Model blackhole;
  /// The one that ARCH_NAME names, else Wormhole. Throws InvalidSetting.
  static const Model &chosen();

  /// A worker on NoC 0. The first is what hosts of 2024 get, and the second what later ones do.
  [[nodiscard]] Coordinate physicalOf(Coordinate logical) const;
  [[nodiscard]] Coordinate virtualOf(Coordinate logical) const;
  /// Takes either.
  [[nodiscard]] Endpoint endpointAt(Coordinate place) const;

  /// A letter for each place on the torus: W is a worker, and a digit a DRAM channel.
  [[nodiscard]] std::span<const std::string_view> floorplan() const;
  [[nodiscard]] Coordinate placeOfDramBank(uint32_t bank) const;
  /// Where the bank starts in its channel.
  [[nodiscard]] uint64_t offsetOfDramBank(uint32_t bank) const {
    return bank % banksPerChannel * dramBankBytes;
  }
  [[nodiscard]] uint32_t workers() const { return grid.x * grid.y; }
  /// Counts the workers row by row.
  [[nodiscard]] uint32_t indexOf(Coordinate core) const { return (core.y * grid.x) + core.x; }
  [[nodiscard]] Coordinate coreOfL1Bank(uint32_t bank) const {
    return {bank % grid.x, bank / grid.x};
  }

  /// Below this, L1 holds the firmware, the semaphores and the kernels' arguments.
  static constexpr uint32_t firstFreeL1 = 100 << 10;
  static constexpr uint32_t l1Alignment = 16;
  static constexpr uint32_t semaphores = 16;
  static constexpr uint32_t mostRuntimeArguments = 341;

  /// "Wormhole"
  std::string_view name;
  /// The workers that programs may use, and all of the NoC.
  Coordinate grid;
  Coordinate torus;
  uint32_t l1Bytes;
  uint32_t dramBanks;
  uint32_t banksPerChannel;
  uint64_t dramBankBytes;
  /// Of reads, and so of allocations.
  uint32_t dramAlignment;
  uint32_t circularBuffers;
  uint32_t largestPacket;
};

} // namespace crosslane::tensix

/// "(1,2)"
template <> struct fmt::formatter<crosslane::tensix::Coordinate> : formatter<string_view> {
  auto format(crosslane::tensix::Coordinate place, auto &context) const {
    return fmt::format_to(context.out(), "({},{})", place.x, place.y);
  }
};
