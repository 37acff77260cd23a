// Buffers in DRAM and L1, and semaphores that outlive a program.
#pragma once

#include <crosslane/tt/host/device.h>
#include <crosslane/tt/host/sharding.h>

namespace crosslane::metalium {
struct BufferState;
} // namespace crosslane::metalium

namespace tt::tt_metal {

struct BufferConfig {
  IDevice *device = nullptr;
  DeviceAddr size = 0;
  DeviceAddr page_size = 0;
  BufferType buffer_type = BufferType::DRAM;
  TensorMemoryLayout buffer_layout = TensorMemoryLayout::INTERLEAVED;
};
using InterleavedBufferConfig = BufferConfig;

struct ShardedBufferConfig {
  IDevice *device = nullptr;
  DeviceAddr size = 0;
  DeviceAddr page_size = 0;
  BufferType buffer_type = BufferType::L1;
  TensorMemoryLayout buffer_layout = TensorMemoryLayout::HEIGHT_SHARDED;
  ShardSpecBuffer shard_parameters;
};

/// Whole pages, in bytes.
struct BufferRegion {
  BufferRegion(DeviceAddr offset, DeviceAddr size) : offset(offset), size(size) {}

  DeviceAddr offset;
  DeviceAddr size;
};

class Buffer {
  using Caller = crosslane::metalium::Caller;

public:
  static std::shared_ptr<Buffer> create(IDevice *device, DeviceAddr size, DeviceAddr page_size,
                                        BufferType type, const BufferShardingArgs &sharding = {},
                                        std::optional<bool> bottom_up = {},
                                        std::optional<SubDeviceId> sub_device = {},
                                        Caller caller = Caller());
  /// Allocates nothing.
  static std::shared_ptr<Buffer> create(IDevice *device, DeviceAddr address, DeviceAddr size,
                                        DeviceAddr page_size, BufferType type,
                                        const BufferShardingArgs &sharding = {},
                                        Caller caller = Caller());

  Buffer(IDevice *device, std::shared_ptr<crosslane::metalium::BufferState> state);
  Buffer(const Buffer &) = delete;

  IDevice *device() const { return device_; }
  bool is_allocated() const;
  uint32_t address() const;
  DeviceAddr size() const;
  DeviceAddr page_size() const;
  uint32_t num_pages() const { return page_size() == 0 ? 0 : size() / page_size(); }
  uint32_t alignment() const;
  DeviceAddr aligned_page_size() const { return align(page_size(), alignment()); }
  DeviceAddr aligned_size_per_bank() const;
  BufferType buffer_type() const;
  bool is_dram() const { return buffer_type() == BufferType::DRAM; }
  bool is_l1() const { return !is_dram(); }
  CoreType core_type() const { return is_dram() ? CoreType::DRAM : CoreType::WORKER; }

  TensorMemoryLayout buffer_layout() const;
  bool has_shard_spec() const;
  ShardSpecBuffer shard_spec() const;
  const std::optional<BufferDistributionSpec> &buffer_distribution_spec() const;

  /// Where the bank is on the NoC.
  CoreCoord noc_coordinates(uint32_t bank = 0) const;

  crosslane::metalium::BufferState &state() const { return *state_; }
  const std::shared_ptr<crosslane::metalium::BufferState> &sharedState() const { return state_; }

private:
  IDevice *device_;
  std::shared_ptr<crosslane::metalium::BufferState> state_;
};

#define CROSSLANE_TT_CALLER crosslane::metalium::Caller caller = crosslane::metalium::Caller()

std::shared_ptr<Buffer> CreateBuffer(const BufferConfig &config, CROSSLANE_TT_CALLER);
std::shared_ptr<Buffer> CreateBuffer(const BufferConfig &config, DeviceAddr address,
                                     CROSSLANE_TT_CALLER);
std::shared_ptr<Buffer> CreateBuffer(const ShardedBufferConfig &config, CROSSLANE_TT_CALLER);
std::shared_ptr<Buffer> CreateBuffer(const ShardedBufferConfig &config, DeviceAddr address,
                                     CROSSLANE_TT_CALLER);
std::shared_ptr<Buffer> CreateBuffer(const ShardedBufferConfig &config, SubDeviceId sub_device,
                                     CROSSLANE_TT_CALLER);
void DeallocateBuffer(Buffer &buffer);

/// A word at the same address on each of its cores.
class GlobalSemaphore {
public:
  GlobalSemaphore(IDevice *device, const CoreRangeSet &cores, uint32_t value,
                  BufferType type = BufferType::L1, CROSSLANE_TT_CALLER);

  IDevice *device() const { return buffer_->device(); }
  DeviceAddr address() const { return buffer_->address(); }
  void reset_semaphore_value(uint32_t value) const;

private:
  std::shared_ptr<Buffer> buffer_;
};

inline GlobalSemaphore CreateGlobalSemaphore(IDevice *device, const CoreRangeSet &cores,
                                             uint32_t value, BufferType type = BufferType::L1,
                                             CROSSLANE_TT_CALLER) {
  return {device, cores, value, type, caller};
}

} // namespace tt::tt_metal

namespace crosslane::metalium {

/// A parameter that takes a buffer or a pointer to one.
struct BufferRef {
  BufferRef(const tt::tt_metal::Buffer &buffer) : buffer(buffer) {}
  BufferRef(const std::shared_ptr<tt::tt_metal::Buffer> &buffer);

  const tt::tt_metal::Buffer &buffer;
};

/// A parameter that takes what is to be written. A bare pointer has no size.
struct HostData {
  HostData(const void *data) : data(data) {}
  template <class T>
  HostData(std::span<T> values) : data(values.data()), bytes(values.size_bytes()) {}
  template <class T> HostData(const std::vector<T> &values) : HostData(std::span(values)) {}

  const void *data;
  std::optional<std::size_t> bytes;
};

/// Makes room for a read.
template <class T> T *resized(std::vector<T> &values, std::size_t bytes) {
  values.resize(tt::div_up(bytes, sizeof(T)));
  return values.data();
}

} // namespace crosslane::metalium
