#include "api/tt/Board.h"
#include "api/tt/Mistakes.h"

using namespace crosslane;
using namespace crosslane::metalium;

namespace tt::tt_metal {
namespace {

constexpr size_t mostSubDevices = 8;

const std::shared_ptr<const Partition> &partitionNamed(const Board &board, SubDeviceManagerId id) {
  const auto found = board.partitions.find(*id);
  if (found == board.partitions.end())
    reject("there is no sub-device manager {}", *id);
  return found->second;
}

} // namespace

SubDevice::SubDevice(ttsl::Span<const CoreRangeSet> cores) {
  if (cores.empty() || cores.size() > cores_.size())
    reject("a SubDevice takes 1 to {} sets of cores, not {}", cores_.size(), cores.size());
  std::ranges::copy(cores, cores_.begin());
  if (!cores_[1].empty() || !cores_[2].empty())
    refuse(Fault::Unsupported, "Crosslane does not model Ethernet cores");
}

SubDeviceManagerId IDevice::create_sub_device_manager(ttsl::Span<const SubDevice> sub_devices,
                                                      DeviceAddr local_l1_size) {
  const auto held = board_->lock();
  if (sub_devices.size() > mostSubDevices)
    reject("a device has at most {} sub-devices, not {}", mostSubDevices, sub_devices.size());
  if (local_l1_size > board_->model.l1Bytes)
    reject("a local_l1_size of {} B is more than L1 has", local_l1_size);
  const uint32_t alignment = board_->model.dramAlignment;
  const uint64_t floor = tensix::Model::firstFreeL1;
  Partition made{.localBytes = align(local_l1_size, alignment)};
  CoreRangeSet unused = board_->wholeDevice->cores.front();
  for (const SubDevice &subDevice : sub_devices) {
    const CoreRangeSet &cores = subDevice.cores(HalProgrammableCoreType::TENSIX);
    if (!unused.contains(cores))
      reject("a sub-device's cores {} are outside the grid, or in another sub-device",
             cores.subtract(unused));
    unused = unused.subtract(cores);
    made.cores.push_back(cores);
    made.heaps.push_back(std::make_shared<Heap>(floor, floor + made.localBytes, alignment));
  }
  board_->partitions[++board_->lastPartitionId] = std::make_shared<Partition>(std::move(made));
  return SubDeviceManagerId(board_->lastPartitionId);
}

void IDevice::load_sub_device_manager(SubDeviceManagerId id) {
  const auto held = board_->lock();
  board_->load(partitionNamed(*board_, id));
}

void IDevice::clear_loaded_sub_device_manager() {
  const auto held = board_->lock();
  board_->load(board_->wholeDevice);
}

void IDevice::remove_sub_device_manager(SubDeviceManagerId id) {
  const auto held = board_->lock();
  if (partitionNamed(*board_, id) == board_->partition)
    reject("sub-device manager {} cannot be removed while it is loaded", *id);
  board_->partitions.erase(*id);
}

uint32_t IDevice::num_sub_devices() const { return board_->partition->cores.size(); }

std::vector<SubDeviceId> IDevice::get_sub_device_ids() const {
  std::vector<SubDeviceId> ids;
  while (ids.size() < num_sub_devices())
    ids.emplace_back(ids.size());
  return ids;
}

CoreRangeSet IDevice::worker_cores(HalProgrammableCoreType type, SubDeviceId id) const {
  const auto held = board_->lock();
  const int index = std::countr_zero(board_->subDevicesNamed({&id, 1}));
  return type == HalProgrammableCoreType::TENSIX ? board_->partition->cores[index] : CoreRangeSet();
}

void IDevice::set_sub_device_stall_group(ttsl::Span<const SubDeviceId> ids) {
  const auto held = board_->lock();
  board_->stallGroup = ids.empty() ? allSubDevices : board_->subDevicesNamed(ids);
}

} // namespace tt::tt_metal
