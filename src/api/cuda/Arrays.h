#pragma once

#include "api/cuda/Devices.h"

#include <memory>
#include <vector>

namespace crosslane::cuda {

/// Device memory whose texels lie densely, row after row.
struct Array {
  /// Its rows and slices are at least 1.
  [[nodiscard]] cudaPitchedPtr texels() const;
  [[nodiscard]] size_t slices() const { return std::max<size_t>(extent.depth, 1); }

  int ordinal = currentOrdinal;
  void *data = nullptr;
  cudaChannelFormatDesc format{};
  /// As the program gave it: in texels, and 0 along an axis that it lacks.
  cudaExtent extent{};
  unsigned flags = 0;
  bool isLevel = false;
};

/// Refuses a format that no texture can have.
size_t texelBytes(const cudaChannelFormatDesc &format);

std::shared_ptr<Array> findArray(cudaArray_const_t handle);
std::vector<cudaArray_t> levelsOf(cudaMipmappedArray_const_t handle);

void resetArrays();

} // namespace crosslane::cuda
