#pragma once

#include "runtime/DeviceTraits.h"
#include "runtime/Module.h"

#include <memory>
#include <span>

namespace crosslane {

class LaunchWatcher;

struct Launch {
  /// In blocks.
  Dimensions grid = {1, 1, 1};
  /// In threads.
  Dimensions block = {1, 1, 1};
  size_t dynamicSharedBytes = 0;
  /// KernelSignature::argumentBytes long, with each argument at its offset. The launch copies it.
  std::span<const std::byte> arguments;
  /// The threads of each dimension's last block, where those are fewer; otherwise 0.
  Dimensions lastBlock{};
  /// The first thread's global index.
  std::array<uint64_t, 3> offset{};
  /// How many dimensions the program named.
  uint32_t dimensions = 3;
  /// Whether neither the program nor the kernel minds how threads are grouped into blocks.
  bool blocksAreFree = false;
  /// Whether all blocks must run at once.
  bool isCooperative = false;
  /// Empty, or for each argument the bytes that the kernel may reach from its pointer. Where there
  /// is no figure, or 0, it may reach the pointer's whole allocation. It need only outlive the
  /// call.
  std::span<const size_t> bufferBytes;
  /// A bit for each of the first arguments whose buffer the program has declared so.
  uint64_t readOnlyBuffers = 0;
  uint64_t writeOnlyBuffers = 0;
  /// The same for those in constant memory that point to `bufferBytes` of the host's ordinary
  /// memory, which a GPU must take along.
  uint64_t hostConstants = 0;
  /// A tool that is told all that the kernel does.
  std::shared_ptr<LaunchWatcher> watcher;

  [[nodiscard]] uint64_t blocks() const { return uint64_t{grid[0]} * grid[1] * grid[2]; }
  [[nodiscard]] bool hasPartialBlocks() const { return lastBlock != Dimensions{}; }
  [[nodiscard]] uint64_t threadsAlong(size_t axis) const {
    return (uint64_t{grid[axis] - 1} * block[axis]) +
           (lastBlock[axis] != 0 ? lastBlock[axis] : block[axis]);
  }
};

/// Throws InvalidLaunchShape, LaunchOutOfResources or InvalidValue. Queue::launch calls it.
void validateLaunch(const DeviceTraits &traits, const KernelSignature &kernel,
                    const Launch &launch);

} // namespace crosslane
