#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace crosslane {

using Dimensions = std::array<uint32_t, 3>;

/// What only a GPU has. A core is one of its multiprocessors.
struct GpuTraits {
  /// As in 90.
  uint32_t capability = 0;
  uint32_t blocksPerCore = 0;
  uint32_t threadsPerCore = 0;
  size_t sharedBytesPerCore = 0;
  uint32_t copyEngines = 0;
  uint32_t memoryKilohertz = 0;
  uint32_t memoryBusBits = 0;
  /// The domain, the bus and the device.
  std::array<uint32_t, 3> pciAddress{};
  std::array<char, 16> uuid{};
};

/// The fixed facts of a device.
struct DeviceTraits {
  /// What selects it in CROSSLANE_DEVICE.
  std::string id;
  /// For people, such as "Crosslane CPU (AMD EPYC 7B13)".
  std::string name;
  /// On a CPU, the blocks that really run at the same time.
  uint32_t cores = 0;
  /// The rate of the clock that kernels read.
  uint32_t clockKilohertz = 0;
  /// The size of a vector register.
  uint32_t vectorBytes = 0;
  /// These three are 0 when unknown.
  uint32_t coreMegahertz = 0;
  uint32_t cacheLineBytes = 0;
  size_t cacheBytes = 0;
  size_t memoryBytes = 0;
  uint32_t maxBlockThreads = 0;
  Dimensions maxBlock{};
  Dimensions maxGrid{};
  /// Static and dynamic together, for one block. An API may hold kernels to less.
  size_t sharedBytes = 0;
  /// Whether kernels can reach any of the host's memory.
  bool sharesHostMemory = false;
  std::optional<GpuTraits> gpu;
};

} // namespace crosslane
