// A buffer at one address on every chip of a mesh.
#pragma once

#include <crosslane/tt/host/buffer.h>
#include <crosslane/tt/host/mesh.h>

namespace tt::tt_metal::distributed {

struct DeviceLocalBufferConfig {
  DeviceAddr page_size = 0;
  BufferType buffer_type = BufferType::DRAM;
  // `sharding_args` took the place of these two.
  TensorMemoryLayout buffer_layout = TensorMemoryLayout::INTERLEAVED;
  std::optional<ShardSpecBuffer> shard_parameters = {};
  BufferShardingArgs sharding_args = {};
  std::optional<bool> bottom_up = {};
  std::optional<SubDeviceId> sub_device_id = {};
};

struct ReplicatedBufferConfig {
  DeviceAddr size = 0;
};

/// A matrix cut into a shard for each chip. A shard's side of 0 takes the whole of that side, and
/// repeats the shard along the mesh.
struct ShardedBufferConfig {
  uint32_t compute_datum_size_bytes() const;
  std::pair<bool, bool> replicated_dims() const {
    return {shard_shape.height() == 0, shard_shape.width() == 0};
  }
  Shape2D physical_shard_shape() const;

  DeviceAddr global_size = 0;
  Shape2D global_buffer_shape = {0, 0};
  Shape2D shard_shape = {0, 0};
  ShardOrientation shard_orientation = ShardOrientation::ROW_MAJOR;
};

enum class MeshBufferLayout : uint8_t { REPLICATED, SHARDED };
using MeshBufferConfig = std::variant<ReplicatedBufferConfig, ShardedBufferConfig>;

class MeshBuffer {
public:
  static std::shared_ptr<MeshBuffer> create(const MeshBufferConfig &config,
                                            const DeviceLocalBufferConfig &local, MeshDevice *mesh,
                                            std::optional<DeviceAddr> address = {},
                                            CROSSLANE_TT_CALLER);

  MeshBuffer(const MeshBufferConfig &config, DeviceLocalBufferConfig local, MeshDevice &mesh,
             std::shared_ptr<Buffer> backing);

  MeshDevice *device() const { return &mesh_; }
  bool is_allocated() const { return backing_->is_allocated(); }
  void deallocate() { DeallocateBuffer(*backing_); }
  DeviceAddr address() const { return backing_->address(); }
  DeviceAddr size() const;
  DeviceAddr device_local_size() const { return backing_->size(); }
  uint32_t page_size() const { return backing_->page_size(); }
  uint32_t num_pages() const { return backing_->num_pages(); }

  MeshBufferLayout global_layout() const { return static_cast<MeshBufferLayout>(config_.index()); }
  const MeshBufferConfig &global_config() const { return config_; }
  const ShardedBufferConfig &global_shard_spec() const;
  const DeviceLocalBufferConfig &device_local_config() const { return local_; }

  Buffer *get_backing_buffer() const { return backing_.get(); }
  Buffer *get_reference_buffer() const { return shards_.front().get(); }
  Buffer *get_device_buffer(const MeshCoordinate &chip) const;

private:
  MeshBufferConfig config_;
  DeviceLocalBufferConfig local_;
  MeshDevice &mesh_;
  MeshShape shape_;
  std::shared_ptr<Buffer> backing_;
  std::vector<std::unique_ptr<Buffer>> shards_;
};

} // namespace tt::tt_metal::distributed
