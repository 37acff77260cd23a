#pragma once

#include "device/cpu/memory/Mapping.h"
#include "device/tensix/Model.h"

#include <mutex>
#include <vector>

namespace crosslane::tensix {

/// The memory of one chip. It starts as zeros, and a page costs nothing until it is written. Any
/// thread may use it.
class Chip {
public:
  /// `id` is what reports and DPRINT call it.
  Chip(const Model &model, uint32_t id);
  ~Chip();

  /// Of the worker at the logical coordinates, which must be in the grid.
  [[nodiscard]] std::span<std::byte> l1(Coordinate core) const;
  [[nodiscard]] std::span<std::byte> dram(uint32_t bank) const;

  const Model &model;
  const uint32_t id;

private:
  cpu::Mapping windows;
  std::byte *firstWindow;
  cpu::Mapping banks;
};

} // namespace crosslane::tensix
