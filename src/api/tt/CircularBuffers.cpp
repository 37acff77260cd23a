#include "api/tt/Mistakes.h"
#include "api/tt/Program.h"

using namespace crosslane;
using namespace crosslane::metalium;

namespace tt::tt_metal {
namespace {

uint8_t checked(uint8_t index) {
  if (index >= NUM_CIRCULAR_BUFFERS)
    reject("there is no circular buffer index {}", index);
  return index;
}

CircularBufferConfig &configOf(Program &program, CBHandle handle) {
  const auto &buffers = program.state().circularBuffers;
  if (handle == 0 || handle > buffers.size())
    refuse(Fault::InvalidHandle, fmt::format("the program has no CBHandle {}", handle));
  return buffers[handle - 1]->config;
}

} // namespace

Tile::Tile(std::array<uint32_t, 2> shape) {
  if (shape[0] != get_height() || shape[1] != get_width())
    refuse(Fault::Unsupported,
           fmt::format("Crosslane supports tiles of 32x32, not {}x{}", shape[0], shape[1]));
}

CircularBufferConfig::CircularBufferConfig(uint32_t total_size,
                                           const std::map<uint8_t, DataFormat> &formats)
    : total_size_(total_size) {
  for (const auto &[index, format] : formats)
    formats_[checked(index)] = format;
}

CircularBufferConfig::CircularBufferConfig(uint32_t total_size,
                                           const std::map<uint8_t, DataFormat> &formats,
                                           const Buffer &buffer)
    : CircularBufferConfig(total_size, formats) {
  set_globally_allocated_address(buffer);
}

CircularBufferConfig &CircularBufferConfig::set_page_size(uint8_t index, uint32_t bytes) {
  if (!formats_[checked(index)])
    reject("index {} is given a page size, and is not among the config's data formats", index);
  page_sizes_[index] = bytes;
  return *this;
}

CircularBufferConfig &CircularBufferConfig::set_total_size(uint32_t bytes) {
  if (address_ && bytes > room_)
    reject("a circular buffer of {} B cannot lie on a buffer that has {} B on each core", bytes,
           room_);
  total_size_ = bytes;
  return *this;
}

CircularBufferConfig &
CircularBufferConfig::set_globally_allocated_address_and_total_size(const Buffer &buffer,
                                                                    uint32_t bytes) {
  if (!buffer.is_l1())
    reject("a circular buffer can lie on a buffer in L1, but not on one in DRAM");
  address_ = buffer.address();
  room_ = buffer.aligned_size_per_bank();
  return set_total_size(bytes);
}

std::set<uint8_t> CircularBufferConfig::buffer_indices() const {
  std::set<uint8_t> indices;
  for (size_t index = 0; index < formats_.size(); ++index)
    if (formats_[index])
      indices.insert(index);
  return indices;
}

using Builder = CircularBufferConfig::Builder;

const Builder &Builder::set_data_format(DataFormat format) const {
  config_.formats_[checked(index_)] = format;
  return *this;
}

const Builder &Builder::set_page_size(uint32_t bytes) const {
  config_.page_sizes_[checked(index_)] = bytes;
  return *this;
}

const Builder &Builder::set_total_size(uint32_t bytes) const {
  config_.set_total_size(bytes);
  return *this;
}

CBHandle CreateCircularBuffer(Program &program, const Cores &cores,
                              const CircularBufferConfig &config, Caller caller) {
  auto &buffers = program.state().circularBuffers;
  for (const auto &other : buffers)
    for (const uint8_t index : config.buffer_indices())
      if (other->config.data_formats()[index] && other->cores.intersects(cores.set))
        reject("cores {} already have a circular buffer {}, from {}",
               other->cores.intersection(cores.set), index, placeOf(other->madeAt));
  buffers.push_back(
      std::make_unique<CircularBufferState>(CircularBufferState{cores.set, config, caller}));
  return buffers.size();
}

const CircularBufferConfig &GetCircularBufferConfig(Program &program, CBHandle handle) {
  return configOf(program, handle);
}

void UpdateCircularBufferTotalSize(Program &program, CBHandle handle, uint32_t bytes) {
  configOf(program, handle).set_total_size(bytes);
}

void UpdateCircularBufferPageSize(Program &program, CBHandle handle, uint8_t index,
                                  uint32_t bytes) {
  configOf(program, handle).set_page_size(index, bytes);
}

void UpdateDynamicCircularBufferAddress(Program &program, CBHandle handle, const Buffer &buffer) {
  configOf(program, handle).set_globally_allocated_address(buffer);
}

void UpdateDynamicCircularBufferAddressAndTotalSize(Program &program, CBHandle handle,
                                                    const Buffer &buffer, uint32_t bytes) {
  configOf(program, handle).set_globally_allocated_address_and_total_size(buffer, bytes);
}

} // namespace tt::tt_metal
