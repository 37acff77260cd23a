#pragma once

#include "api/cuda/Boundary.h"
#include "runtime/Launch.h"

#include <vector>

namespace crosslane::cuda {

/// A launch that has been checked, with its own copy of the arguments.
struct KernelCall {
  const void *function;
  /// Without the arguments.
  Launch launch;
  std::vector<std::byte> arguments;
};

/// The arguments are in `kernelParams`, or else packed as `extra` describes.
KernelCall prepareCall(const cudaKernelNodeParams &given);

void submit(KernelCall call, cudaStream_t stream);

void resetLaunches();

} // namespace crosslane::cuda
