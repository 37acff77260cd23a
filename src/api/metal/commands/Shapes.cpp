#include "api/metal/commands/Shapes.h"

#include "api/metal/base/Boundary.h"
#include "api/metal/base/Limits.h"

namespace crosslane::metal {
namespace {

std::string describe(const CmtlSize &size) {
  return fmt::format("{} x {} x {}", size.width, size.height, size.depth);
}

Dimensions gridOf(const CmtlSize &size) {
  const std::array sides{size.width, size.height, size.depth};
  if (std::ranges::max(sides) > UINT32_MAX)
    refuse("a kernel's positions have 32 bits; look for a negative count",
           "a grid of {} is too large", describe(size));
  if (std::ranges::min(sides) == 0)
    report({fmt::format("a grid of {} is empty, so nothing runs", describe(size)),
            "give an unused dimension the size 1, and skip a dispatch that has no work",
            /*isTolerated=*/true});
  Dimensions grid;
  std::ranges::copy(sides, grid.begin());
  return grid;
}

} // namespace

void setThreadgroup(Launch &launch, const Pipeline &pipeline, const CmtlSize &threads) {
  const std::array sides{threads.width, threads.height, threads.depth};
  const std::string &kernel = pipeline.function->kernel.name;
  if (std::ranges::min(sides) == 0)
    refuse("give an unused dimension the size 1", "a threadgroup of {} for '{}' has no threads",
           describe(threads), kernel);
  if (std::ranges::max(sides) > maxThreadgroupThreads ||
      sides[0] * sides[1] * sides[2] > pipeline.maxThreads)
    refuse("keep width x height x depth within the pipeline's maxTotalThreadsPerThreadgroup",
           "a threadgroup of {} has too many threads: '{}' allows {}", describe(threads), kernel,
           pipeline.maxThreads);
  std::ranges::copy(sides, launch.block.begin());
}

void setGridOfThreadgroups(Launch &launch, const CmtlSize &threadgroups) {
  launch.grid = gridOf(threadgroups);
}

void setGridOfThreads(Launch &launch, const CmtlSize &threads) {
  const Dimensions total = gridOf(threads);
  for (size_t axis = 0; axis < total.size(); ++axis) {
    launch.lastBlock[axis] = total[axis] % launch.block[axis];
    launch.grid[axis] = (total[axis] / launch.block[axis]) + (launch.lastBlock[axis] != 0 ? 1 : 0);
  }
}

} // namespace crosslane::metal
