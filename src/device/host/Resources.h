#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace crosslane {

/// The tightest limits of a process's control groups and their ancestors, version 1 or 2.
struct GroupLimits {
  /// The quota of processor time, rounded up to whole cores.
  std::optional<uint64_t> cores;
  std::optional<uint64_t> memoryBytes;
};

/// `membership` is a file in the format of /proc/self/cgroup.
GroupLimits readGroupLimits(const std::filesystem::path &membership,
                            const std::filesystem::path &mountPoint);

/// The cores that the affinity mask and the control group allow, or an MPI rank's share of them.
uint32_t usableCores();

/// The machine's memory, or the control group's limit.
uint64_t totalMemory();

/// How much of that could be had now, without swapping.
uint64_t availableMemory();

/// Of the last level. A virtual machine is told of the whole processor's, but shares it.
uint64_t usableCacheBytes(uint32_t cores);
uint32_t cacheLineBytes();

/// The highest clock rate; under a hypervisor, which hides that, the current one.
uint32_t coreMegahertz();

} // namespace crosslane
