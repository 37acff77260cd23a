// Opening devices, and asking them about their cores and memory.
#pragma once

#include <crosslane/tt/host/cores.h>
#include <map>
#include <memory>

namespace crosslane::metalium {
class Board;
} // namespace crosslane::metalium

namespace tt::tt_metal {

class CommandQueue;
namespace distributed {
class MeshCommandQueue;
} // namespace distributed

enum class HalProgrammableCoreType : uint8_t { TENSIX, ACTIVE_ETH, IDLE_ETH };
enum class HalMemType : uint8_t { L1, DRAM, HOST };

/// Says which cores would dispatch commands. Here none do.
enum class DispatchCoreType : uint8_t { WORKER, ETH };
enum class DispatchCoreAxis : uint8_t { ROW, COL };
struct DispatchCoreConfig {
  DispatchCoreConfig(DispatchCoreType = DispatchCoreType::WORKER,
                     DispatchCoreAxis = DispatchCoreAxis::ROW) {}
};

/// Cores whose programs run beside those of other sub-devices.
class SubDevice {
public:
  /// By HalProgrammableCoreType.
  explicit SubDevice(ttsl::Span<const CoreRangeSet> cores);
  const CoreRangeSet &cores(HalProgrammableCoreType type) const {
    return cores_.at(static_cast<std::size_t>(type));
  }

private:
  std::array<CoreRangeSet, 3> cores_;
};

/// Of one bank.
struct Statistics {
  std::size_t total_allocatable_size_bytes = 0;
  std::size_t total_allocated_bytes = 0;
  std::size_t total_free_bytes = 0;
  std::size_t largest_free_block_bytes = 0;
};

class Allocator {
public:
  explicit Allocator(crosslane::metalium::Board &board) : board_(board) {}

  uint32_t get_alignment(BufferType type) const;
  uint32_t get_num_banks(BufferType type) const;
  DeviceAddr get_bank_size(BufferType type) const;
  int32_t get_bank_offset(BufferType type, uint32_t bank) const;
  CoreCoord get_logical_core_from_bank_id(uint32_t bank) const;
  DeviceAddr get_base_allocator_addr(HalMemType type) const;
  Statistics get_statistics(BufferType type) const;

private:
  crosslane::metalium::Board &board_;
};

/// One chip, or all the chips of a mesh.
class IDevice {
public:
  IDevice(std::shared_ptr<crosslane::metalium::Board> board, std::vector<uint32_t> chips);
  IDevice(const IDevice &) = delete;
  virtual ~IDevice();

  /// Finishes what is enqueued, and gives back the chips' memory.
  virtual bool close();
  bool is_initialized() const;

  ChipId id() const;
  ARCH arch() const;
  uint8_t num_hw_cqs() const;
  CommandQueue &command_queue(std::size_t id = 0) const;
  const std::unique_ptr<Allocator> &allocator() const { return allocator_; }

  CoreCoord grid_size() const;
  CoreCoord compute_with_storage_grid_size() const;
  CoreCoord logical_grid_size() const { return compute_with_storage_grid_size(); }
  CoreCoord dram_grid_size() const { return {static_cast<std::size_t>(num_dram_channels()), 1}; }
  int num_dram_channels() const;
  uint32_t l1_size_per_core() const;
  uint32_t dram_size_per_channel() const;
  uint32_t num_banks(BufferType type) const { return allocator_->get_num_banks(type); }

  CoreCoord worker_core_from_logical_core(const CoreCoord &core) const;
  std::vector<CoreCoord> worker_cores_from_logical_cores(const std::vector<CoreCoord> &cores) const;
  CoreCoord virtual_core_from_logical_core(const CoreCoord &core, CoreType type) const;
  CoreCoord physical_core_from_logical_core(const CoreCoord &core, CoreType type) const;
  CoreCoord dram_core_from_dram_channel(uint32_t channel) const;
  CoreCoord logical_core_from_dram_channel(uint32_t channel) const { return {channel, 0}; }

  SubDeviceManagerId create_sub_device_manager(ttsl::Span<const SubDevice> sub_devices,
                                               DeviceAddr local_l1_size);
  void load_sub_device_manager(SubDeviceManagerId id);
  void clear_loaded_sub_device_manager();
  void remove_sub_device_manager(SubDeviceManagerId id);
  uint32_t num_sub_devices() const;
  std::vector<SubDeviceId> get_sub_device_ids() const;
  CoreRangeSet worker_cores(HalProgrammableCoreType type, SubDeviceId id) const;
  /// Chooses the sub-devices that transfers and waits wait for, unless they name their own.
  void set_sub_device_stall_group(ttsl::Span<const SubDeviceId> ids);
  void reset_sub_device_stall_group() { set_sub_device_stall_group({}); }

  /// Built kernels are always cached.
  void enable_program_cache() {}

  crosslane::metalium::Board &board() const { return *board_; }
  const std::shared_ptr<crosslane::metalium::Board> &sharedBoard() const { return board_; }
  /// Indices among the board's chips.
  const std::vector<uint32_t> &chips() const { return chips_; }

private:
  std::shared_ptr<crosslane::metalium::Board> board_;
  std::vector<uint32_t> chips_;
  std::unique_ptr<Allocator> allocator_;
  std::vector<std::unique_ptr<distributed::MeshCommandQueue>> queues_;
};

using Device = IDevice;

std::size_t GetNumAvailableDevices();
inline std::size_t GetNumPCIeDevices() { return GetNumAvailableDevices(); }
inline ChipId GetPCIeDeviceID(ChipId id) { return id; }
inline bool IsGalaxyCluster() { return false; }
bool CloseDevice(IDevice *device);

namespace hal {
ARCH get_arch();
std::string get_arch_name();
uint32_t get_l1_size();
uint32_t get_l1_alignment();
uint32_t get_dram_alignment();
uint32_t get_max_worker_l1_unreserved_size();
uint32_t get_arch_num_circular_buffers();
} // namespace hal

} // namespace tt::tt_metal

namespace crosslane::metalium {

struct DeviceOptions {
  std::size_t queues = 1;
  std::size_t l1SmallBytes = 0;
  bool isHostOf2024 = false;
};

tt::tt_metal::IDevice *openDevice(int id, const DeviceOptions &options);

} // namespace crosslane::metalium

namespace tt::tt_metal {
inline namespace CROSSLANE_TT_ERA {

inline IDevice *CreateDevice(ChipId id, uint8_t queues = 1,
                             std::size_t l1_small_size = DEFAULT_L1_SMALL_SIZE,
                             std::size_t /*trace_region_size*/ = DEFAULT_TRACE_REGION_SIZE,
                             const DispatchCoreConfig & = {}) {
#ifdef CROSSLANE_TT_2024
  return crosslane::metalium::openDevice(id, {queues, l1_small_size, true});
#else
  return crosslane::metalium::openDevice(id, {queues, l1_small_size, false});
#endif
}

} // namespace CROSSLANE_TT_ERA

namespace detail {
inline namespace CROSSLANE_TT_ERA {

template <class... Options>
std::map<ChipId, IDevice *> CreateDevices(const std::vector<ChipId> &ids,
                                          const Options &...options) {
  std::map<ChipId, IDevice *> devices;
  for (const ChipId id : ids)
    devices[id] = CreateDevice(id, options...);
  return devices;
}

} // namespace CROSSLANE_TT_ERA

void CloseDevices(const std::map<ChipId, IDevice *> &devices);

} // namespace detail
} // namespace tt::tt_metal
