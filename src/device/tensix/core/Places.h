// From NoC addresses to memory.
#pragma once

#include "device/tensix/core/Core.h"

namespace crosslane::tensix {

/// Some bytes at one end of a transfer.
struct Place {
  Endpoint endpoint;
  /// Within the L1 or the DRAM channel.
  uint64_t address = 0;
  std::span<std::byte> bytes;
  /// Null unless it is a worker that the launch uses.
  Core *core = nullptr;
};

constexpr uint64_t nocAddress(Coordinate place, uint64_t offset) {
  return (uint64_t{place.y} << 42) | (uint64_t{place.x} << 36) | offset;
}

// Each fails the RISC unless there is such memory.
Place ownPlace(Risc &risc, uint32_t address, uint32_t bytes);
Place remotePlace(Risc &risc, uint64_t address, uint32_t bytes, bool writes);

struct Multicast {
  uint64_t address;
  uint32_t bytes;
  uint32_t noc;
  uint32_t destinations;
  bool includesSender;
};

/// It also fails if the corners or the count are wrong, either of which hangs a chip.
std::vector<Place> multicastPlaces(Risc &risc, const Multicast &multicast);

/// "circular buffer 0", with the core if it is not the given one.
std::string describe(const Place &place, const Core &from);

} // namespace crosslane::tensix
