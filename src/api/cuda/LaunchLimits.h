#pragma once

#include "api/cuda/Boundary.h"
#include "runtime/DeviceTraits.h"

#include <algorithm>

namespace crosslane::cuda {

/// What a vendor's GPUs allow a launch. Programs are held to it, so that one that runs here also
/// launches there.
struct LaunchLimits {
  Dimensions maxBlock;
  Dimensions maxGrid;
  /// Static and dynamic together, for a kernel that has not opted in to more.
  size_t sharedBytes;
  /// The code for a grid or block past the limits.
  cudaError_t badShape;
};

inline LaunchLimits launchLimits(Vendor vendor, const DeviceTraits &device) {
  constexpr uint32_t most = INT32_MAX;
  constexpr size_t kibibyte = 1024;
  constexpr LaunchLimits cuda = {
      {1024, 1024, 64}, {most, 65535, 65535}, 48 * kibibyte, cudaErrorInvalidValue};
  constexpr LaunchLimits hip = {
      {1024, 1024, 1024}, {most, most, most}, 64 * kibibyte, cudaErrorInvalidConfiguration};

  LaunchLimits limits = vendor == Vendor::Hip ? hip : cuda;
  if (device.gpu)
    limits.maxGrid = cuda.maxGrid;
  for (size_t axis = 0; axis < limits.maxBlock.size(); ++axis) {
    limits.maxBlock[axis] = std::min(limits.maxBlock[axis], device.maxBlock[axis]);
    limits.maxGrid[axis] = std::min(limits.maxGrid[axis], device.maxGrid[axis]);
  }
  limits.sharedBytes = std::min(limits.sharedBytes, device.sharedBytes);
  return limits;
}

/// On a CPU, a multiprocessor is a core, and it runs one block to its end before it starts another.
constexpr int blocksPerMultiprocessor = 1;

/// Nominal: there is no register file to run out of, but programs divide by these.
constexpr int registersPerThread = 64;

} // namespace crosslane::cuda
