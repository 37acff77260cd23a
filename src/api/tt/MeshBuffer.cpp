#include "api/tt/Mistakes.h"

#include <crosslane/tt/host/mesh_buffer.h>

using namespace crosslane::metalium;

namespace tt::tt_metal::distributed {
namespace {

uint64_t areaOf(Shape2D shape) { return shape.height() * shape.width(); }

DeviceAddr bytesOfShard(const ShardedBufferConfig &config, const MeshDevice &mesh) {
  const Shape2D whole = config.global_buffer_shape;
  const Shape2D shard = config.physical_shard_shape();
  const uint32_t valueBytes = config.compute_datum_size_bytes();
  if (whole.height() % shard.height() != 0 || whole.width() % shard.width() != 0)
    reject("a buffer of {}x{} is not a whole number of shards of {}x{}", whole.height(),
           whole.width(), shard.height(), shard.width());
  const auto [repeatsRows, repeatsColumns] = config.replicated_dims();
  const bool isRowMajor = config.shard_orientation == ShardOrientation::ROW_MAJOR;
  const size_t line = isRowMajor ? mesh.num_cols() : mesh.num_rows();
  const size_t places = repeatsRows || repeatsColumns ? line : mesh.num_devices();
  if (const uint64_t shards = areaOf(whole) / areaOf(shard); shards > places)
    reject("a buffer of {} shards does not fit on a mesh of shape {}", shards, mesh.shape());
  return areaOf(shard) * valueBytes;
}

} // namespace

uint32_t ShardedBufferConfig::compute_datum_size_bytes() const {
  const uint64_t values = areaOf(global_buffer_shape);
  if (values == 0 || global_size % values != 0)
    reject("a buffer of {} B cannot have the shape {}x{}", global_size,
           global_buffer_shape.height(), global_buffer_shape.width());
  return global_size / values;
}

Shape2D ShardedBufferConfig::physical_shard_shape() const {
  return {shard_shape.height() == 0 ? global_buffer_shape.height() : shard_shape.height(),
          shard_shape.width() == 0 ? global_buffer_shape.width() : shard_shape.width()};
}

std::shared_ptr<MeshBuffer> MeshBuffer::create(const MeshBufferConfig &config,
                                               const DeviceLocalBufferConfig &local,
                                               MeshDevice *mesh, std::optional<DeviceAddr> address,
                                               Caller caller) {
  if (mesh == nullptr)
    reject("a buffer's mesh is null");
  const auto *sharded = std::get_if<ShardedBufferConfig>(&config);
  const DeviceAddr bytes = sharded != nullptr ? bytesOfShard(*sharded, *mesh)
                                              : std::get<ReplicatedBufferConfig>(config).size;
  const BufferShardingArgs sharding =
      is_sharded(local.buffer_layout)
          ? BufferShardingArgs(local.shard_parameters, local.buffer_layout)
          : local.sharding_args;
  auto backing = address ? Buffer::create(mesh, *address, bytes, local.page_size, local.buffer_type,
                                          sharding, caller)
                         : Buffer::create(mesh, bytes, local.page_size, local.buffer_type, sharding,
                                          local.bottom_up, local.sub_device_id, caller);
  return std::make_shared<MeshBuffer>(config, local, *mesh, std::move(backing));
}

MeshBuffer::MeshBuffer(const MeshBufferConfig &config, DeviceLocalBufferConfig local,
                       MeshDevice &mesh, std::shared_ptr<Buffer> backing)
    : config_(config), local_(std::move(local)), mesh_(mesh), shape_(mesh.shape()),
      backing_(std::move(backing)) {
  for (IDevice *chip : mesh.get_devices())
    shards_.push_back(std::make_unique<Buffer>(chip, backing_->sharedState()));
}

DeviceAddr MeshBuffer::size() const {
  return global_layout() == MeshBufferLayout::SHARDED ? global_shard_spec().global_size
                                                      : backing_->size();
}

const ShardedBufferConfig &MeshBuffer::global_shard_spec() const {
  if (global_layout() != MeshBufferLayout::SHARDED)
    reject("global_shard_spec() is asked of a replicated buffer");
  return std::get<ShardedBufferConfig>(config_);
}

Buffer *MeshBuffer::get_device_buffer(const MeshCoordinate &chip) const {
  return shards_[chip.to_linear_index(shape_)].get();
}

} // namespace tt::tt_metal::distributed
