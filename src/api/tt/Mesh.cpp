#include "api/tt/Board.h"
#include "api/tt/Mistakes.h"

#include <charconv>
#include <crosslane/tt/host/mesh_queue.h>
#include <numeric>

using namespace crosslane;
using namespace crosslane::metalium;

namespace tt::tt_metal::distributed {
namespace {

constexpr uint32_t mostChips = 256;

MeshShape systemShape() {
  const char *setting = std::getenv("CROSSLANE_TT_MESH");
  if (setting == nullptr || *setting == 0)
    return {2, 4};
  const std::string_view text = setting;
  uint32_t rows = 0;
  uint32_t columns = 0;
  const auto middle = std::from_chars(text.begin(), text.end(), rows).ptr;
  if (*middle != 'x' || std::from_chars(middle + 1, text.end(), columns).ptr != text.end() ||
      rows == 0 || columns == 0 || uint64_t{rows} * columns > mostChips)
    refuse(Fault::InvalidSetting,
           fmt::format("CROSSLANE_TT_MESH is '{}', and must be rows and columns, as in 2x4, for at "
                       "most {} chips",
                       text, mostChips));
  return {rows, columns};
}

MeshCoordinate lastOf(const MeshShape &shape, MeshCoordinate start) {
  if (shape.dims() == 0 || shape.dims() != start.dims() || shape.mesh_size() == 0 ||
      shape.mesh_size() > mostChips)
    reject("there can be no mesh of shape {} at {}: one has 1 to {} chips", shape, start,
           mostChips);
  for (int dimension = 0; std::cmp_less(dimension, shape.dims()); ++dimension)
    start[dimension] += shape[dimension] - 1;
  return start;
}

MeshCoordinateRange rangeOf(const MeshShape &shape, const std::optional<MeshCoordinate> &offset) {
  const MeshCoordinate start = offset.value_or(MeshCoordinate::zero_coordinate(shape.dims()));
  return {start, lastOf(shape, start)};
}

/// A mesh that is no part of the system's is made all the same, and numbered in order.
std::vector<int> idsOf(const MeshDeviceConfig &config, const MeshShape &shape) {
  const MeshCoordinateRange chips = rangeOf(shape, config.offset());
  if (const auto &named = config.physical_device_ids(); !named.empty()) {
    if (named.size() != shape.mesh_size())
      reject("a mesh of shape {} is given {} device ids", shape, named.size());
    return named;
  }
  const MeshShape &system = SystemMesh::instance().shape();
  const bool isPart = config.offset() || MeshCoordinateRange(system).contains(chips);
  std::vector<int> ids;
  for (const MeshCoordinate &chip : chips)
    ids.push_back(isPart ? chip.to_linear_index(system) : ids.size());
  return ids;
}

} // namespace

MeshCoordinate MeshCoordinate::zero_coordinate(size_t dims) {
  return MeshCoordinate(std::vector<uint32_t>(dims));
}

size_t MeshCoordinate::to_linear_index(const MeshShape &shape) const {
  if (dims() != shape.dims() || !std::ranges::equal(*this, shape, std::less()))
    reject("there is no chip {} in a mesh of shape {}", *this, shape);
  size_t index = 0;
  for (int dimension = 0; std::cmp_less(dimension, dims()); ++dimension)
    index = index * shape[dimension] + (*this)[dimension];
  return index;
}

MeshCoordinateRange::MeshCoordinateRange(const MeshCoordinate &start, const MeshCoordinate &end) {
  if (!std::ranges::equal(start, end, std::less_equal()))
    reject("there is no range of chips from {} to {}", start, end);
  MeshCoordinate chip = start;
  for (int carried = 0; carried >= 0;) {
    if (chips_.size() == mostChips)
      reject("the range from {} to {} has more than {} chips", start, end, mostChips);
    chips_.push_back(chip);
    for (carried = static_cast<int>(chip.dims()) - 1;
         carried >= 0 && chip[carried]++ == end[carried]; --carried)
      chip[carried] = start[carried];
  }
}

MeshCoordinateRange::MeshCoordinateRange(const MeshShape &shape)
    : MeshCoordinateRange(rangeOf(shape, std::nullopt)) {}

MeshShape MeshCoordinateRange::shape() const {
  MeshShape shape(end_coord().coords());
  for (int dimension = 0; std::cmp_less(dimension, dims()); ++dimension)
    shape[dimension] += 1 - start_coord()[dimension];
  return shape;
}

bool MeshCoordinateRange::contains(const MeshCoordinate &chip) const {
  return std::ranges::count(chips_, chip) != 0;
}

bool MeshCoordinateRange::intersects(const MeshCoordinateRange &other) const {
  return std::ranges::any_of(other, [&](const MeshCoordinate &chip) { return contains(chip); });
}

std::string MeshCoordinateRange::str() const {
  return fmt::format("{} to {}", start_coord(), end_coord());
}

SystemMesh::SystemMesh() : shape_(systemShape()) {}

SystemMesh &SystemMesh::instance() {
  static SystemMesh system;
  return system;
}

std::shared_ptr<MeshDevice> MeshDevice::create(const MeshDeviceConfig &config, size_t l1_small_size,
                                               size_t /*trace_region_size*/, size_t queues,
                                               const DispatchCoreConfig & /*dispatch*/) {
  const MeshShape shape = config.mesh_shape().value_or(SystemMesh::instance().shape());
  const auto board = Board::open(idsOf(config, shape), {queues, l1_small_size});
  std::vector<uint32_t> chips(shape.mesh_size());
  std::iota(chips.begin(), chips.end(), 0);
  return std::make_shared<MeshDevice>(board, chips, shape, nullptr);
}

std::shared_ptr<MeshDevice> MeshDevice::create_unit_mesh(int id, size_t l1_small_size,
                                                         size_t trace_region_size, size_t queues,
                                                         const DispatchCoreConfig &dispatch) {
  requireDeviceId(id);
  return create(MeshDeviceConfig(MeshShape(1, 1), std::nullopt, {id}), l1_small_size,
                trace_region_size, queues, dispatch);
}

std::map<int, std::shared_ptr<MeshDevice>>
MeshDevice::create_unit_meshes(const std::vector<int> &ids, size_t l1_small_size,
                               size_t trace_region_size, size_t queues,
                               const DispatchCoreConfig &dispatch) {
  std::map<int, std::shared_ptr<MeshDevice>> meshes;
  for (const int id : ids)
    meshes[id] = create_unit_mesh(id, l1_small_size, trace_region_size, queues, dispatch);
  return meshes;
}

MeshDevice::MeshDevice(const std::shared_ptr<Board> &board, std::vector<uint32_t> chips,
                       MeshShape shape, std::shared_ptr<MeshDevice> parent)
    : IDevice(board, std::move(chips)), shape_(std::move(shape)), parent_(std::move(parent)) {
  for (const uint32_t chip : this->chips())
    devices_.push_back(std::make_unique<IDevice>(board, std::vector{chip}));
}

MeshDevice::~MeshDevice() {
  try {
    if (std::uncaught_exceptions() != 0 && !parent_)
      board().timeline.abandon(); // A host that gives up may have enqueued only half its work.
    MeshDevice::close();
  } catch (const std::exception &error) {
    endProgram(error);
  }
}

bool MeshDevice::close() {
  if (!parent_)
    return IDevice::close();
  if (is_initialized() && !board().timeline.hasFailed())
    board().finish();
  return true;
}

std::shared_ptr<MeshDevice>
MeshDevice::create_submesh(const MeshShape &shape, const std::optional<MeshCoordinate> &offset) {
  std::vector<uint32_t> own;
  for (const MeshCoordinate &chip : rangeOf(shape, offset))
    own.push_back(chips()[chip.to_linear_index(shape_)]);
  return std::make_shared<MeshDevice>(sharedBoard(), own, shape, shared_from_this());
}

IDevice *MeshDevice::get_device(const MeshCoordinate &chip) const {
  return devices_[chip.to_linear_index(shape_)].get();
}

std::vector<IDevice *> MeshDevice::get_devices() const {
  std::vector<IDevice *> devices(devices_.size());
  std::ranges::transform(devices_, devices.begin(), [](const auto &chip) { return chip.get(); });
  return devices;
}

std::vector<ChipId> MeshDevice::get_device_ids() const {
  std::vector<ChipId> ids(devices_.size());
  std::ranges::transform(devices_, ids.begin(), &IDevice::id);
  return ids;
}

MeshCommandQueue &MeshDevice::mesh_command_queue(std::optional<uint8_t> id) const {
  return static_cast<MeshCommandQueue &>(command_queue(id.value_or(0)));
}

MeshTraceId MeshDevice::begin_mesh_trace(uint8_t queue) {
  return MeshTraceId(tt_metal::BeginTraceCapture(this, queue));
}

void MeshDevice::end_mesh_trace(uint8_t queue, const MeshTraceId &trace) {
  tt_metal::EndTraceCapture(this, queue, *trace);
}

void MeshDevice::replay_mesh_trace(uint8_t queue, const MeshTraceId &trace, bool blocking) {
  tt_metal::ReplayTrace(this, queue, *trace, blocking);
}

void MeshDevice::release_mesh_trace(const MeshTraceId &trace) {
  tt_metal::ReleaseTrace(this, *trace);
}

} // namespace tt::tt_metal::distributed
