#include "api/tt/Board.h"

#include "api/tt/Mistakes.h"

namespace crosslane::metalium {
namespace {

struct OpenBoards {
  std::mutex mutex;
  std::vector<std::weak_ptr<Board>> boards;
};

OpenBoards &openBoards() {
  static auto &all = *new OpenBoards; // A host's globals may close devices as it exits.
  return all;
}

void finishOpenBoards() {
  try {
    for (const auto &entry : openBoards().boards)
      if (const auto board = entry.lock(); board && board->isOpen() && !board->timeline.hasFailed())
        board->finish();
  } catch (const std::exception &error) {
    endProgram(error);
  }
}

std::shared_ptr<const Partition> wholeOf(const tensix::Model &model) {
  const CoreRange grid({0, 0}, {model.grid.x - 1, model.grid.y - 1});
  return std::make_shared<Partition>(Partition{.cores = {CoreRangeSet(grid)}});
}

} // namespace

std::shared_ptr<Board> Board::open(const std::vector<int> &ids, const DeviceOptions &options) {
  explainUncaughtErrors();
  auto board = std::make_shared<Board>(ids, options);
  auto &[guard, boards] = openBoards();
  const std::scoped_lock held(guard);
  std::erase_if(boards, [](const auto &entry) { return entry.expired(); });
  boards.push_back(board);
  return board;
}

Board::Board(const std::vector<int> &ids, const DeviceOptions &options)
    : model(tensix::Model::chosen()), options(options), ids(ids), wholeDevice(wholeOf(model)),
      partition(wholeDevice) {
  if (options.queues < 1 || options.queues > 2)
    reject("a device has 1 or 2 command queues, not {}", options.queues);
  if (options.l1SmallBytes > model.l1Bytes - tensix::Model::firstFreeL1)
    reject("an l1_small_size of {} B is more than L1 has free", options.l1SmallBytes);
  // L1 too is aligned as DRAM is, so that a read from DRAM may go to the start of any buffer.
  const uint32_t alignment = model.dramAlignment;
  const uint64_t smallStart = model.l1Bytes - tt::align(options.l1SmallBytes, alignment);
  dram = std::make_shared<Heap>(alignment, model.dramBankBytes, alignment);
  l1 = std::make_shared<Heap>(tensix::Model::firstFreeL1, smallStart, alignment);
  l1Small = std::make_shared<Heap>(smallStart, model.l1Bytes, alignment);
  for (const int id : ids)
    chips.push_back(std::make_unique<tensix::Chip>(model, id));
}

std::unique_lock<std::recursive_mutex> Board::lock() {
  std::unique_lock held(mutex);
  if (!isOpen())
    refuse(Fault::InvalidHandle, fmt::format("device {} is used after it was closed", ids.front()));
  return held;
}

void Board::finish(SubDevices wanted) {
  const auto held = lock();
  timeline.finish(wanted);
}

void Board::close() {
  const std::scoped_lock held(mutex);
  if (!timeline.hasFailed())
    timeline.finish();
  timeline.abandon();
  chips.clear();
}

tensix::Coordinate Board::workerAt(const CoreCoord &logical) const {
  if (logical.x >= model.grid.x || logical.y >= model.grid.y)
    reject("there is no logical core {}: {}'s grid is {} by {}", logical, model.name, model.grid.x,
           model.grid.y);
  return {static_cast<uint32_t>(logical.x), static_cast<uint32_t>(logical.y)};
}

CoreCoord Board::placeOfWorker(const CoreCoord &logical) const {
  const auto core = workerAt(logical);
  return toCore(options.isHostOf2024 ? model.physicalOf(core) : model.virtualOf(core));
}

CoreCoord Board::placeOfDramBank(uint64_t bank) const {
  if (bank >= model.dramBanks)
    reject("there is no DRAM bank {}: {} has {}", bank, model.name, model.dramBanks);
  return toCore(model.placeOfDramBank(bank));
}

std::shared_ptr<Heap> Board::heapFor(BufferType type, std::optional<SubDeviceId> subDevice) const {
  if (subDevice) {
    if (type != BufferType::L1 || **subDevice >= partition->heaps.size())
      reject("sub-device {} has no {} of its own", **subDevice, type);
    return partition->heaps[**subDevice];
  }
  if (type == BufferType::SYSTEM_MEMORY || type == BufferType::TRACE)
    refuse(Fault::Unsupported, fmt::format("Crosslane does not support BufferType::{}", type));
  if (type == BufferType::DRAM)
    return dram;
  return type == BufferType::L1 ? l1 : l1Small;
}

std::vector<Block> Board::l1Buffers() const {
  std::vector<Block> all = l1->blocks();
  std::ranges::move(l1Small->blocks(), std::back_inserter(all));
  for (const auto &heap : partition->heaps)
    std::ranges::move(heap->blocks(), std::back_inserter(all));
  return all;
}

std::string Board::mapOfL1(std::vector<Block> circularBuffers) const {
  std::vector<Block> all = std::move(circularBuffers);
  all.push_back({0, tensix::Model::firstFreeL1, "firmware, semaphores and arguments"});
  std::ranges::move(l1Buffers(), std::back_inserter(all));
  return drawMap(std::move(all), model.l1Bytes);
}

std::vector<tensix::Allocation> Board::allocations() const {
  std::vector<tensix::Allocation> all;
  for (const Block &block : dram->blocks())
    all.push_back({true, block.address, block.bytes, block.stride});
  for (const Block &block : l1Buffers())
    all.push_back({false, block.address, block.bytes, block.stride});
  return all;
}

SubDevices Board::subDevicesNamed(std::span<const SubDeviceId> ids) const {
  SubDevices named = 0;
  for (const SubDeviceId id : ids) {
    if (*id >= partition->cores.size())
      reject("there is no sub-device {}: the device has {}", *id, partition->cores.size());
    named |= SubDevices{1} << *id;
  }
  return ids.empty() ? stallGroup : named;
}

SubDevices Board::subDevicesOf(const CoreRangeSet &cores) const {
  SubDevices used = 0;
  CoreRangeSet outside = cores;
  for (size_t id = 0; id < partition->cores.size(); ++id) {
    used |= SubDevices{cores.intersects(partition->cores[id])} << id;
    outside = outside.subtract(partition->cores[id]);
  }
  if (!outside.empty())
    reject("the program uses cores {}, which belong to no sub-device", outside);
  return used == 0 ? allSubDevices : used;
}

void Board::load(std::shared_ptr<const Partition> next) {
  finish();
  const auto isInUse = [](const auto &heap) { return !heap->blocks().empty(); };
  if (std::ranges::any_of(partition->heaps, isInUse))
    reject("the sub-devices cannot change while one of them holds a buffer");
  const uint64_t floor = tensix::Model::firstFreeL1 + next->localBytes;
  if (const auto blocks = l1->blocks(); floor > (blocks.empty() ? l1->ceiling : blocks[0].address))
    refuse(Fault::OutOfMemory, fmt::format("L1 has no room for the sub-devices' own {} B:{}",
                                           next->localBytes, mapOfL1()));
  l1->floor = floor;
  partition = std::move(next);
  stallGroup = allSubDevices;
}

void finishBoardsAtExit() {
  [[maybe_unused]] static const int done = std::atexit(finishOpenBoards);
}

} // namespace crosslane::metalium
