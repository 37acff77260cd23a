#include "api/tt/Buffer.h"

#include "api/tt/Mistakes.h"

#include <crosslane/tt/host/direct.h>

using namespace crosslane;
using namespace crosslane::metalium;

void BufferState::release() {
  const std::scoped_lock held(board->mutex);
  if (const auto owner = std::exchange(heap, nullptr))
    owner->release(layout.address);
  isAllocated = false;
}

const PageLayout &metalium::layoutOn(const Board &board, const tt::tt_metal::Buffer &buffer) {
  if (!buffer.is_allocated())
    reject("a buffer is used after it was deallocated");
  if (buffer.state().board.get() != &board)
    reject("a buffer of device {} is used on device {}", buffer.state().board->ids.front(),
           board.ids.front());
  return buffer.state().layout;
}

BufferRef::BufferRef(const std::shared_ptr<tt::tt_metal::Buffer> &buffer)
    : buffer(pointee(buffer, "a buffer")) {}

namespace tt::tt_metal {
namespace {

/// Far past any chip's memory. Below it, laying out the pages cannot overflow.
constexpr DeviceAddr absurdBytes = DeviceAddr{1} << 48;

BufferDistributionSpec distributionOf(const ShardSpecBuffer &spec, TensorMemoryLayout layout,
                                      uint64_t pages) {
  auto [rows, columns] = spec.tensor2d_shape_in_pages;
  // tt-metal's own examples claim more rows than their buffers have.
  if (pages != 0 && columns != 0)
    rows = std::min<uint64_t>(rows, div_up(pages, columns));
  const auto [shardRows, shardColumns] = spec.shape_in_pages();
  // A height shard is a run of pages, whatever its shape.
  const bool isRun = layout == TensorMemoryLayout::HEIGHT_SHARDED;
  BufferDistributionSpec shards(isRun ? Shape{rows * columns} : Shape{rows, columns},
                                isRun ? Shape{shardRows * shardColumns}
                                      : Shape{shardRows, shardColumns},
                                spec.grid(), spec.orientation());
  if (shards.num_shards() > shards.num_cores())
    reject("a buffer of {} shards has only {} cores", shards.num_shards(), shards.num_cores());
  return shards;
}

std::optional<BufferDistributionSpec> distributionOf(const BufferShardingArgs &sharding,
                                                     uint64_t pages) {
  if (sharding.buffer_distribution_spec() || !is_sharded(sharding.buffer_layout()))
    return sharding.buffer_distribution_spec();
  if (!sharding.shard_spec())
    reject("a {} buffer needs a ShardSpecBuffer", sharding.buffer_layout());
  return distributionOf(*sharding.shard_spec(), sharding.buffer_layout(), pages);
}

void requireShardsFit(const Board &board, const PageLayout &layout) {
  for (const CoreCoord &core : layout.shards->cores())
    std::ignore = layout.isDram ? board.placeOfDramBank(core.x) : board.placeOfWorker(core);
  if (const uint64_t pages = layout.shards->tensor_shape_in_pages().volume();
      layout.bytes > pages * layout.pageBytes)
    reject("a buffer of {} B is more than the {} pages of {} B that its shards hold", layout.bytes,
           pages, layout.pageBytes);
}

std::shared_ptr<BufferState> describe(IDevice *device, DeviceAddr bytes, DeviceAddr pageBytes,
                                      BufferType type, const BufferShardingArgs &sharding) {
  if (device == nullptr)
    reject("a buffer's device is null");
  if (bytes != 0 && (pageBytes == 0 || bytes % pageBytes != 0))
    reject("a buffer of {} B is not a whole number of pages of {} B", bytes, pageBytes);
  if (bytes >= absurdBytes)
    refuse(Fault::OutOfMemory,
           fmt::format("out of {}: no chip holds a buffer of {} B", type, bytes));
  auto state = std::make_shared<BufferState>();
  state->board = device->sharedBoard();
  state->type = type;
  state->sharding = sharding;
  state->layout = {.isDram = type == BufferType::DRAM,
                   .bytes = bytes,
                   .pageBytes = pageBytes,
                   .stride = align(pageBytes, device->allocator()->get_alignment(type)),
                   .shards = distributionOf(sharding, bytes != 0 ? bytes / pageBytes : 0)};
  if (state->layout.shards)
    requireShardsFit(*state->board, state->layout);
  return state;
}

[[noreturn]] void refuseAllocation(const BufferState &state, const Heap &heap) {
  const Board &board = *state.board;
  std::vector<Block> dram = heap.blocks();
  dram.push_back({0, heap.floor, "reserved"});
  refuse(Fault::OutOfMemory,
         fmt::format("out of {}: a buffer of {} B needs {} B in each bank, and the largest gap has "
                     "{} B. Each bank holds:{}",
                     state.type, state.layout.bytes, state.layout.bytesInEachBank(board.model),
                     heap.largestGap(),
                     state.layout.isDram ? drawMap(dram, heap.ceiling) : board.mapOfL1()),
         "a page lies whole in one bank, so smaller pages spread a buffer over more banks; or "
         "free a buffer first");
}

BufferShardingArgs shardingOf(const BufferConfig &config) {
  return {std::nullopt, config.buffer_layout};
}

BufferShardingArgs shardingOf(const ShardedBufferConfig &config) {
  return {config.shard_parameters, config.buffer_layout};
}

} // namespace

std::shared_ptr<Buffer> Buffer::create(IDevice *device, DeviceAddr size, DeviceAddr page_size,
                                       BufferType type, const BufferShardingArgs &sharding,
                                       std::optional<bool> bottom_up,
                                       std::optional<SubDeviceId> sub_device, Caller caller) {
  const auto state = describe(device, size, page_size, type, sharding);
  Board &board = *state->board;
  const auto held = board.lock();
  const auto heap = board.heapFor(type, sub_device);
  if (sub_device && !state->layout.shards)
    reject("a buffer in a sub-device's own L1 must be sharded");
  if (size != 0) {
    const auto address = heap->allocate(
        state->layout.bytesInEachBank(board.model), state->layout.stride,
        bottom_up.value_or(state->layout.isDram),
        fmt::format("{} buffer of {} B ({})", state->layout.shards ? "sharded" : "interleaved",
                    size, placeOf(caller)));
    if (!address)
      refuseAllocation(*state, *heap);
    state->layout.address = *address;
    state->heap = heap;
  }
  return std::make_shared<Buffer>(device, state);
}

std::shared_ptr<Buffer> Buffer::create(IDevice *device, DeviceAddr address, DeviceAddr size,
                                       DeviceAddr page_size, BufferType type,
                                       const BufferShardingArgs &sharding, Caller caller) {
  const auto state = describe(device, size, page_size, type, sharding);
  const auto &model = state->board->model;
  const uint64_t limit = state->layout.isDram ? model.dramBankBytes : model.l1Bytes;
  if (address > limit || state->layout.bytesInEachBank(model) > limit - address)
    reject("the buffer at {:#x} ({}) runs past the end of {}, at {:#x}", address, placeOf(caller),
           type, limit);
  state->layout.address = address;
  return std::make_shared<Buffer>(device, state);
}

Buffer::Buffer(IDevice *device, std::shared_ptr<BufferState> state)
    : device_(device), state_(std::move(state)) {}

bool Buffer::is_allocated() const { return state_->isAllocated; }
uint32_t Buffer::address() const { return layoutOn(*state_->board, *this).address; }
DeviceAddr Buffer::size() const { return state_->layout.bytes; }
DeviceAddr Buffer::page_size() const { return state_->layout.pageBytes; }
uint32_t Buffer::alignment() const { return Allocator(*state_->board).get_alignment(state_->type); }
BufferType Buffer::buffer_type() const { return state_->type; }
TensorMemoryLayout Buffer::buffer_layout() const { return state_->sharding.buffer_layout(); }
bool Buffer::has_shard_spec() const { return state_->sharding.shard_spec().has_value(); }

DeviceAddr Buffer::aligned_size_per_bank() const {
  return state_->layout.bytesInEachBank(state_->board->model);
}

ShardSpecBuffer Buffer::shard_spec() const {
  if (!has_shard_spec())
    reject("shard_spec() is asked of a buffer that has none");
  return *state_->sharding.shard_spec();
}

const std::optional<BufferDistributionSpec> &Buffer::buffer_distribution_spec() const {
  return state_->sharding.buffer_distribution_spec();
}

CoreCoord Buffer::noc_coordinates(uint32_t bank) const {
  const Board &board = *state_->board;
  return is_dram() ? board.placeOfDramBank(bank)
                   : board.placeOfWorker(toCore(board.model.coreOfL1Bank(bank)));
}

std::shared_ptr<Buffer> CreateBuffer(const BufferConfig &config, Caller caller) {
  return Buffer::create(config.device, config.size, config.page_size, config.buffer_type,
                        shardingOf(config), {}, {}, caller);
}

std::shared_ptr<Buffer> CreateBuffer(const BufferConfig &config, DeviceAddr address,
                                     Caller caller) {
  return Buffer::create(config.device, address, config.size, config.page_size, config.buffer_type,
                        shardingOf(config), caller);
}

std::shared_ptr<Buffer> CreateBuffer(const ShardedBufferConfig &config, Caller caller) {
  return Buffer::create(config.device, config.size, config.page_size, config.buffer_type,
                        shardingOf(config), {}, {}, caller);
}

std::shared_ptr<Buffer> CreateBuffer(const ShardedBufferConfig &config, DeviceAddr address,
                                     Caller caller) {
  return Buffer::create(config.device, address, config.size, config.page_size, config.buffer_type,
                        shardingOf(config), caller);
}

std::shared_ptr<Buffer> CreateBuffer(const ShardedBufferConfig &config, SubDeviceId sub_device,
                                     Caller caller) {
  return Buffer::create(config.device, config.size, config.page_size, config.buffer_type,
                        shardingOf(config), {}, sub_device, caller);
}

void DeallocateBuffer(Buffer &buffer) { buffer.state().release(); }

GlobalSemaphore::GlobalSemaphore(IDevice *device, const CoreRangeSet &cores, uint32_t value,
                                 BufferType type, Caller caller) {
  if (type == BufferType::DRAM || cores.empty())
    reject("a global semaphore needs at least one core, and lies in L1");
  const BufferDistributionSpec wordOnEach({cores.num_cores()}, {1}, corerange_to_cores(cores));
  buffer_ = Buffer::create(device, cores.num_cores() * sizeof value, sizeof value, type, wordOnEach,
                           {}, {}, caller);
  reset_semaphore_value(value);
}

void GlobalSemaphore::reset_semaphore_value(uint32_t value) const {
  EnqueueWriteBuffer(device()->command_queue(), buffer_, std::vector(buffer_->num_pages(), value),
                     /*blocking=*/true);
}

} // namespace tt::tt_metal
