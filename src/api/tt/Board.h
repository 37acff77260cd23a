#pragma once

#include "api/tt/Heap.h"
#include "api/tt/Timeline.h"

#include <crosslane/tt/host/device.h>
#include <mutex>

namespace crosslane::metalium {

using tt::tt_metal::BufferType;
using tt::tt_metal::SubDeviceId;

/// The sub-devices of one manager.
struct Partition {
  std::vector<CoreRangeSet> cores;
  /// Each one's own L1, which lies below that of the whole device.
  std::vector<std::shared_ptr<Heap>> heaps;
  uint64_t localBytes = 0;
};

/// The chips that one call opened, with their allocator and their commands.
class Board {
public:
  static std::shared_ptr<Board> open(const std::vector<int> &ids, const DeviceOptions &options);
  Board(const std::vector<int> &ids, const DeviceOptions &options);

  /// Is to be held while the members that change are used. Throws if the board is closed.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> lock();
  void finish(SubDevices wanted = allSubDevices);
  void close();
  [[nodiscard]] bool isOpen() const { return !chips.empty(); }

  /// Throws if programs cannot use such a core.
  [[nodiscard]] tensix::Coordinate workerAt(const CoreCoord &logical) const;
  /// On the NoC, in the terms that the host's generation uses.
  [[nodiscard]] CoreCoord placeOfWorker(const CoreCoord &logical) const;
  [[nodiscard]] CoreCoord placeOfDramBank(uint64_t bank) const;

  [[nodiscard]] std::shared_ptr<Heap> heapFor(BufferType type,
                                              std::optional<SubDeviceId> subDevice = {}) const;
  [[nodiscard]] std::vector<Block> l1Buffers() const;
  /// With the firmware's part, the buffers, and the circular buffers of a program.
  [[nodiscard]] std::string mapOfL1(std::vector<Block> circularBuffers = {}) const;
  [[nodiscard]] std::vector<tensix::Allocation> allocations() const;

  /// The stall group, if there are no ids.
  [[nodiscard]] SubDevices subDevicesNamed(std::span<const SubDeviceId> ids) const;
  /// Throws unless the cores lie in sub-devices.
  [[nodiscard]] SubDevices subDevicesOf(const CoreRangeSet &cores) const;
  void load(std::shared_ptr<const Partition> next);

  const tensix::Model &model;
  const DeviceOptions options;
  const std::vector<int> ids;
  std::vector<std::unique_ptr<tensix::Chip>> chips;
  Timeline timeline;

  std::map<uint64_t, std::shared_ptr<const Partition>> partitions;
  uint64_t lastPartitionId = 0;
  const std::shared_ptr<const Partition> wholeDevice;
  std::shared_ptr<const Partition> partition;
  SubDevices stallGroup = allSubDevices;

  std::recursive_mutex mutex;

private:
  std::shared_ptr<Heap> dram;
  std::shared_ptr<Heap> l1;
  std::shared_ptr<Heap> l1Small;
};

/// Throws unless the system has such a chip.
void requireDeviceId(int id);

inline CoreCoord toCore(tensix::Coordinate place) { return {place.x, place.y}; }

/// Has what is still enqueued run when the program exits. It is called once kernels are built, so
/// that it runs before what building them has set up is destroyed.
void finishBoardsAtExit();

} // namespace crosslane::metalium
