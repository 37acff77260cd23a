#pragma once

#include <crosslane/tt/host/buffer.h>

namespace tt::tt_metal {

using CBHandle = uintptr_t;

/// Only the 32x32 tile can be made.
struct Tile {
  Tile(std::array<uint32_t, 2> shape = {constants::TILE_HEIGHT, constants::TILE_WIDTH});

  uint32_t get_height() const { return constants::TILE_HEIGHT; }
  uint32_t get_width() const { return constants::TILE_WIDTH; }
  uint32_t get_tile_hw() const { return constants::TILE_HW; }
  uint32_t get_tile_size(DataFormat format) const { return tile_size(format); }
};

/// One range of L1, and the indices by which kernels name it.
class CircularBufferConfig {
public:
  template <class T> using ByIndex = std::array<std::optional<T>, NUM_CIRCULAR_BUFFERS>;

  class Builder {
  public:
    Builder(CircularBufferConfig &config, uint8_t index) : config_(config), index_(index) {}

    const Builder &set_data_format(DataFormat format) const;
    const Builder &set_page_size(uint32_t bytes) const;
    const Builder &set_total_size(uint32_t bytes) const;

  private:
    CircularBufferConfig &config_;
    uint8_t index_;
  };

  CircularBufferConfig(uint32_t total_size, const std::map<uint8_t, DataFormat> &formats = {});
  CircularBufferConfig(uint32_t total_size, const std::map<uint8_t, DataFormat> &formats,
                       const Buffer &buffer);

  CircularBufferConfig &set_page_size(uint8_t index, uint32_t bytes);
  CircularBufferConfig &set_total_size(uint32_t bytes);
  CircularBufferConfig &set_tile_dims(uint8_t, const Tile &) { return *this; }
  CircularBufferConfig &set_globally_allocated_address(const Buffer &buffer) {
    return set_globally_allocated_address_and_total_size(buffer, total_size_);
  }
  CircularBufferConfig &set_globally_allocated_address_and_total_size(const Buffer &buffer,
                                                                      uint32_t bytes);
  Builder index(uint8_t index) { return {*this, index}; }

  uint32_t total_size() const { return total_size_; }
  std::optional<uint32_t> globally_allocated_address() const { return address_; }
  const ByIndex<DataFormat> &data_formats() const { return formats_; }
  const ByIndex<uint32_t> &page_sizes() const { return page_sizes_; }
  std::set<uint8_t> buffer_indices() const;

private:
  uint32_t total_size_;
  std::optional<uint32_t> address_;
  /// What the buffer at that address has in each bank.
  uint32_t room_ = 0;
  ByIndex<DataFormat> formats_;
  ByIndex<uint32_t> page_sizes_;
};

} // namespace tt::tt_metal
