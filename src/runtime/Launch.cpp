#include "runtime/Launch.h"

#include "runtime/Error.h"

#include <algorithm>

namespace crosslane {
namespace {

bool fits(const Dimensions &size, const Dimensions &limit) {
  for (size_t axis = 0; axis < size.size(); ++axis)
    if (size[axis] == 0 || size[axis] > limit[axis])
      return false;
  return true;
}

} // namespace

void validateLaunch(const DeviceTraits &traits, const KernelSignature &kernel,
                    const Launch &launch) {
  const uint64_t blocksInSlice = uint64_t{launch.grid[0]} * launch.grid[1];
  require(fits(launch.grid, traits.maxGrid) && blocksInSlice <= INT64_MAX / launch.grid[2],
          Fault::InvalidLaunchShape, "the grid is empty or too large");
  const uint32_t threads = launch.block[0] * launch.block[1] * launch.block[2];
  require(fits(launch.block, traits.maxBlock) && threads <= traits.maxBlockThreads,
          Fault::InvalidLaunchShape, "the block is empty or too large");
  require(std::ranges::equal(launch.lastBlock, launch.block, std::less()),
          Fault::InvalidLaunchShape, "a partial block is not smaller than the others");
  require(kernel.requiredBlock == Dimensions{} || kernel.requiredBlock == launch.block,
          Fault::InvalidLaunchShape, "the block is not of the shape that the kernel requires");
  require(kernel.maxBlockThreads == 0 || threads <= kernel.maxBlockThreads,
          Fault::LaunchOutOfResources, "the block is larger than the kernel's launch bounds");
  require(kernel.staticSharedBytes <= traits.sharedBytes &&
              launch.dynamicSharedBytes <= traits.sharedBytes - kernel.staticSharedBytes,
          Fault::LaunchOutOfResources, "the block needs more shared memory than the device has");
  require(launch.arguments.size() == kernel.argumentBytes, Fault::InvalidValue,
          "the arguments are not of the size that the kernel takes");
}

} // namespace crosslane
