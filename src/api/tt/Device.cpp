#include "api/tt/Board.h"
#include "api/tt/Mistakes.h"

#include <crosslane/tt/host/mesh_queue.h>

using namespace crosslane;
using namespace crosslane::metalium;

void metalium::requireDeviceId(int id) {
  const size_t count = tt::tt_metal::GetNumAvailableDevices();
  if (id < 0 || std::cmp_greater_equal(id, count))
    refuse(Fault::InvalidDevice, fmt::format("there is no device {}: there are {}", id, count),
           "CROSSLANE_TT_MESH, such as 4x8, sets how many there are");
}

tt::tt_metal::IDevice *metalium::openDevice(int id, const DeviceOptions &options) {
  // None is ever destroyed, so that a use after CloseDevice is an error and no crash.
  static auto &devices = *new std::multimap<int, tt::tt_metal::IDevice *>;
  static std::mutex mutex;
  requireDeviceId(id);
  const std::scoped_lock held(mutex);
  for (const auto &[known, device] : devices)
    if (known == id && device->is_initialized())
      return device;
  return devices.emplace(id, new tt::tt_metal::IDevice(Board::open({id}, options), {0}))->second;
}

namespace tt::tt_metal {
namespace {

using tensix::Model;

ARCH archOf(const Model &model) {
  return &model == &Model::blackhole ? ARCH::BLACKHOLE : ARCH::WORMHOLE_B0;
}

bool isWorker(CoreType type) {
  if (type != CoreType::WORKER && type != CoreType::TENSIX && type != CoreType::DRAM)
    refuse(Fault::Unsupported, fmt::format("Crosslane does not model cores of CoreType::{}", type));
  return type != CoreType::DRAM;
}

} // namespace

IDevice::IDevice(std::shared_ptr<Board> board, std::vector<uint32_t> chips)
    : board_(std::move(board)), chips_(std::move(chips)),
      allocator_(std::make_unique<Allocator>(*board_)) {
  for (uint32_t id = 0; id < num_hw_cqs(); ++id)
    queues_.push_back(std::make_unique<distributed::MeshCommandQueue>(*this, id));
}

IDevice::~IDevice() = default;

bool IDevice::close() {
  board_->close();
  return true;
}

bool IDevice::is_initialized() const { return board_->isOpen(); }
ChipId IDevice::id() const { return board_->ids[chips_.front()]; }
ARCH IDevice::arch() const { return archOf(board_->model); }
uint8_t IDevice::num_hw_cqs() const { return board_->options.queues; }

CommandQueue &IDevice::command_queue(size_t id) const {
  if (id >= queues_.size())
    reject("there is no command queue {}: the device was opened with {}", id, queues_.size());
  return *queues_[id];
}

CoreCoord IDevice::grid_size() const { return toCore(board_->model.torus); }
CoreCoord IDevice::compute_with_storage_grid_size() const { return toCore(board_->model.grid); }
int IDevice::num_dram_channels() const { return board_->model.dramBanks; }
uint32_t IDevice::l1_size_per_core() const { return board_->model.l1Bytes; }
uint32_t IDevice::dram_size_per_channel() const { return board_->model.dramBankBytes; }

CoreCoord IDevice::worker_core_from_logical_core(const CoreCoord &core) const {
  return board_->placeOfWorker(core);
}

std::vector<CoreCoord>
IDevice::worker_cores_from_logical_cores(const std::vector<CoreCoord> &cores) const {
  std::vector<CoreCoord> places = cores;
  for (CoreCoord &core : places)
    core = board_->placeOfWorker(core);
  return places;
}

CoreCoord IDevice::virtual_core_from_logical_core(const CoreCoord &core, CoreType type) const {
  return isWorker(type) ? toCore(board_->model.virtualOf(board_->workerAt(core)))
                        : board_->placeOfDramBank(core.x);
}

CoreCoord IDevice::physical_core_from_logical_core(const CoreCoord &core, CoreType type) const {
  return isWorker(type) ? toCore(board_->model.physicalOf(board_->workerAt(core)))
                        : board_->placeOfDramBank(core.x);
}

CoreCoord IDevice::dram_core_from_dram_channel(uint32_t channel) const {
  return board_->placeOfDramBank(channel);
}

size_t GetNumAvailableDevices() { return distributed::SystemMesh::instance().shape().mesh_size(); }

bool CloseDevice(IDevice *device) {
  if (device == nullptr)
    reject("CloseDevice was given a null device");
  return device->close();
}

void detail::CloseDevices(const std::map<ChipId, IDevice *> &devices) {
  for (const auto &[id, device] : devices)
    CloseDevice(device);
}

uint32_t Allocator::get_alignment(BufferType type) const {
  return type == BufferType::DRAM ? board_.model.dramAlignment : Model::l1Alignment;
}

uint32_t Allocator::get_num_banks(BufferType type) const {
  return type == BufferType::DRAM ? board_.model.dramBanks : board_.model.workers();
}

DeviceAddr Allocator::get_bank_size(BufferType type) const {
  return get_statistics(type).total_allocatable_size_bytes;
}

int32_t Allocator::get_bank_offset(BufferType type, uint32_t bank) const {
  return type == BufferType::DRAM ? board_.model.offsetOfDramBank(bank) : 0;
}

CoreCoord Allocator::get_logical_core_from_bank_id(uint32_t bank) const {
  return toCore(board_.workerAt(toCore(board_.model.coreOfL1Bank(bank))));
}

DeviceAddr Allocator::get_base_allocator_addr(HalMemType type) const {
  return type == HalMemType::L1 ? Model::firstFreeL1 : board_.heapFor(BufferType::DRAM)->floor;
}

Statistics Allocator::get_statistics(BufferType type) const {
  const auto held = board_.lock();
  const auto heap = board_.heapFor(type);
  size_t taken = 0;
  for (const Block &block : heap->blocks())
    taken += block.bytes;
  const size_t all = heap->ceiling - heap->floor;
  return {all, taken, all - taken, heap->largestGap()};
}

namespace hal {

ARCH get_arch() { return archOf(Model::chosen()); }
std::string get_arch_name() { return get_arch() == ARCH::BLACKHOLE ? "blackhole" : "wormhole_b0"; }
uint32_t get_l1_size() { return Model::chosen().l1Bytes; }
uint32_t get_l1_alignment() { return Model::l1Alignment; }
uint32_t get_dram_alignment() { return Model::chosen().dramAlignment; }
uint32_t get_max_worker_l1_unreserved_size() { return get_l1_size() - Model::firstFreeL1; }
uint32_t get_arch_num_circular_buffers() { return Model::chosen().circularBuffers; }

} // namespace hal
} // namespace tt::tt_metal
