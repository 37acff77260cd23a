#include "api/tt/Board.h"
#include "api/tt/Mistakes.h"
#include "api/tt/Pages.h"
#include "api/tt/Program.h"

#include <crosslane/tt/host/mesh_queue.h>
#include <cstring>

using namespace crosslane;
using namespace crosslane::metalium;

namespace tt::tt_metal::distributed {
namespace {

/// One chip's rectangle of a sharded buffer's matrix.
struct Shard {
  [[nodiscard]] size_t rows() const { return buffer->size() / rowBytes; }

  const Buffer *buffer = nullptr;
  /// In bytes of the matrix.
  size_t start = 0;
  size_t rowBytes = 0;
  size_t pitch = 0;
};

/// Shards are counted along the matrix's rows, and dealt along the mesh as the orientation says.
size_t shardOfChip(const ShardedBufferConfig &config, const MeshDevice &mesh, size_t chip) {
  const size_t row = chip / mesh.num_cols();
  const size_t column = chip % mesh.num_cols();
  const bool isRowMajor = config.shard_orientation == ShardOrientation::ROW_MAJOR;
  const auto [repeatsRows, repeatsColumns] = config.replicated_dims();
  if (repeatsRows && repeatsColumns)
    return 0;
  if (repeatsRows || repeatsColumns)
    return isRowMajor ? column : row;
  return isRowMajor ? chip : column * mesh.num_rows() + row;
}

std::vector<Shard> shardsOf(const MeshBuffer &buffer) {
  const ShardedBufferConfig &config = buffer.global_shard_spec();
  const MeshDevice &mesh = *buffer.device();
  const Shape2D shape = config.physical_shard_shape();
  const size_t rowBytes = shape.width() * config.compute_datum_size_bytes();
  const size_t across = config.global_buffer_shape.width() / shape.width();
  const size_t pitch = across * rowBytes;
  std::vector<Shard> shards;
  for (const MeshCoordinate &chip : MeshCoordinateRange(mesh.shape())) {
    const size_t number = shardOfChip(config, mesh, chip.to_linear_index(mesh.shape()));
    const size_t start = number / across * shape.height() * pitch + number % across * rowBytes;
    if (start < buffer.size())
      shards.push_back({buffer.get_device_buffer(chip), start, rowBytes, pitch});
  }
  return shards;
}

BufferRegion regionOf(const MeshBuffer &buffer, const std::optional<BufferRegion> &region) {
  return region.value_or(BufferRegion(0, buffer.device_local_size()));
}

} // namespace

void MeshWorkload::add_program(const MeshCoordinateRange &chips, Program &&program) {
  for (const auto &[taken, other] : programs_)
    if (taken.intersects(chips))
      reject("the workload has a program for chips {}, which overlap {}", taken, chips);
  programs_.emplace(chips, std::move(program));
}

MeshDevice *MeshCommandQueue::device() const {
  return dynamic_cast<MeshDevice *>(CommandQueue::device());
}

void MeshCommandQueue::enqueue_mesh_workload(MeshWorkload &workload, bool blocking) {
  Board &board = device()->board();
  const auto held = board.lock();
  Command command{.subDevices = 0};
  for (auto &[range, program] : workload.get_programs()) {
    std::vector<uint32_t> chips;
    for (const MeshCoordinate &chip : range)
      chips.push_back(device()->get_device(chip)->chips().front());
    addLaunches(command, board, program.state(), chips);
  }
  std::ranges::sort(command.launches, {}, [](const auto &launch) { return launch.chip->id; });
  board.timeline.add(id(), std::move(command));
  if (blocking)
    finish();
}

void MeshCommandQueue::enqueue_write_mesh_buffer(const std::shared_ptr<MeshBuffer> &buffer,
                                                 HostData data, bool blocking) {
  if (pointee(buffer, "a buffer").global_layout() == MeshBufferLayout::REPLICATED) {
    EnqueueWriteBuffer(*this, *buffer->get_backing_buffer(), data, blocking);
    return;
  }
  const std::vector<std::byte> matrix = copyFromHost(data, buffer->size());
  std::vector<std::byte> gathered(buffer->device_local_size());
  for (const Shard &shard : shardsOf(*buffer)) {
    for (size_t row = 0; row < shard.rows(); ++row)
      std::memcpy(&gathered[row * shard.rowBytes], &matrix[shard.start + row * shard.pitch],
                  shard.rowBytes);
    EnqueueWriteBuffer(*this, *shard.buffer, gathered, /*blocking=*/false);
  }
  if (blocking)
    finish();
}

void MeshCommandQueue::enqueue_read_mesh_buffer(void *to, const std::shared_ptr<MeshBuffer> &buffer,
                                                bool blocking) {
  if (pointee(buffer, "a buffer").global_layout() == MeshBufferLayout::REPLICATED) {
    if (buffer->device()->num_devices() > 1)
      reject("a replicated buffer has a copy on each chip; read one with ReadShard");
    EnqueueReadBuffer(*this, *buffer->get_backing_buffer(), to, blocking);
    return;
  }
  if (to == nullptr)
    reject("a read of {} B is given a null pointer", buffer->size());
  std::vector<std::byte> gathered;
  for (const Shard &shard : shardsOf(*buffer)) {
    EnqueueReadBuffer(*this, *shard.buffer, gathered, blocking);
    for (size_t row = 0; row < shard.rows(); ++row)
      std::memcpy(static_cast<std::byte *>(to) + shard.start + row * shard.pitch,
                  &gathered[row * shard.rowBytes], shard.rowBytes);
  }
}

void MeshCommandQueue::enqueue_write_shard_to_sub_grid(const MeshBuffer &buffer, HostData data,
                                                       const MeshCoordinateRange &chips,
                                                       bool blocking,
                                                       std::optional<BufferRegion> region) {
  for (const MeshCoordinate &chip : chips)
    EnqueueWriteSubBuffer(*this, *buffer.get_device_buffer(chip), data, regionOf(buffer, region),
                          blocking);
}

void MeshCommandQueue::enqueue_write_shards(const std::shared_ptr<MeshBuffer> &buffer,
                                            const Transfers &transfers, bool blocking) {
  for (const auto &transfer : transfers)
    enqueue_write_shard_to_sub_grid(pointee(buffer, "a buffer"), transfer.host_data(),
                                    MeshCoordinateRange(transfer.shard_coord()), blocking,
                                    transfer.region());
}

void MeshCommandQueue::enqueue_read_shards(const Transfers &transfers,
                                           const std::shared_ptr<MeshBuffer> &buffer,
                                           bool blocking) {
  for (const auto &transfer : transfers)
    EnqueueReadSubBuffer(*this,
                         *pointee(buffer, "a buffer").get_device_buffer(transfer.shard_coord()),
                         transfer.host_data(), regionOf(*buffer, transfer.region()), blocking);
}

MeshEvent
MeshCommandQueue::enqueue_record_event(ttsl::Span<const SubDeviceId> sub_devices,
                                       const std::optional<MeshCoordinateRange> & /*chips*/) {
  const auto event = std::make_shared<Event>();
  tt_metal::EnqueueRecordEvent(*this, event, sub_devices);
  return MeshEvent(event);
}

} // namespace tt::tt_metal::distributed
