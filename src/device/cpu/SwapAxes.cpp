#include "device/cpu/SwapAxes.h"

namespace crosslane::cpu {
namespace {

constexpr uint32_t shortestRow = 8;
constexpr uint32_t freeRow = 128;

void cutIntoBlocks(Launch &launch, size_t axis, uint32_t size) {
  const uint64_t threads = launch.threadsAlong(axis);
  launch.block[axis] = size;
  launch.grid[axis] = (threads + size - 1) / size;
  launch.lastBlock[axis] = threads % size;
}

} // namespace

std::optional<Launch> swapAxes(Launch launch) {
  if (launch.blocksAreFree && launch.threadsAlong(1) >= shortestRow &&
      std::max(launch.threadsAlong(0), launch.threadsAlong(1)) <= INT32_MAX &&
      launch.block[2] == 1) {
    cutIntoBlocks(launch, 0, 1);
    cutIntoBlocks(launch, 1, freeRow);
  }
  if (launch.block[1] < shortestRow)
    return std::nullopt;
  for (Dimensions *sizes : {&launch.grid, &launch.block, &launch.lastBlock})
    std::swap((*sizes)[0], (*sizes)[1]);
  std::swap(launch.offset[0], launch.offset[1]);
  return launch;
}

} // namespace crosslane::cpu
