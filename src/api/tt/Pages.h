// Where a buffer's pages are, and moving them to and from the host.
#pragma once

#include "device/tensix/Chip.h"

#include <crosslane/tt/host/buffer.h>

namespace crosslane::metalium {

using tt::tt_metal::BufferRegion;

struct PageLayout {
  [[nodiscard]] uint64_t bytesInEachBank(const tensix::Model &model) const;
  /// Throws unless the region is whole pages of the buffer.
  void requireRegion(const BufferRegion &region) const;

  /// `offset` is where in the buffer the bytes belong.
  void write(const tensix::Chip &chip, uint64_t offset, std::span<const std::byte> bytes) const;
  void read(const tensix::Chip &chip, uint64_t offset, std::span<std::byte> bytes) const;

  bool isDram = true;
  uint64_t address = 0;
  uint64_t bytes = 0;
  uint64_t pageBytes = 0;
  /// From one page of a bank to the next.
  uint64_t stride = 0;
  /// None if the pages are interleaved. In DRAM a core's x is a bank.
  std::optional<tt::tt_metal::BufferDistributionSpec> shards;
};

/// Takes `bytes` from the host. If it has fewer, as some official examples do, the rest are zeros.
std::vector<std::byte> copyFromHost(const HostData &host, size_t bytes);

} // namespace crosslane::metalium
