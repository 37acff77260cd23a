#include "api/opencl/commands/GroupSize.h"

#include "api/opencl/platform/Limits.h"

#include <algorithm>
#include <bit>

namespace crosslane::opencl {
namespace {

constexpr size_t warp = limits::subGroupSize;
/// From this size on, what a group costs to start hardly shows.
constexpr size_t smallGroup = 64;
constexpr size_t largeGroup = 256;
/// With fewer groups than this for each core, the cores would finish far apart.
constexpr size_t groupsPerCore = 4;
/// A partial group runs slower code, which does not show among this many full ones.
constexpr size_t groupsPerPartial = 32;

bool mayBePartial(const KernelSignature &kernel) {
  return !kernel.seesBlocks || kernel.allowsPartialBlocks;
}

/// A power of two.
size_t wantedItems(const Range &global, const KernelSignature &kernel, size_t cores) {
  const double items = static_cast<double>(global[0]) * static_cast<double>(global[1]) *
                       static_cast<double>(global[2]);
  const double perCore = items / static_cast<double>(cores);
  if (perCore >= largeGroup * groupsPerCore)
    return largeGroup;
  // A kernel that looks at its group expects the company that it would have on a GPU.
  if (perCore >= smallGroup || kernel.seesBlocks)
    return smallGroup;
  return std::bit_floor(std::max<size_t>(static_cast<size_t>(perCore), 1));
}

size_t powerOfTwoDividing(size_t number, size_t most) {
  return std::min(size_t{1} << std::countr_zero(number), std::bit_floor(most));
}

/// The largest multiple of `step` up to `most` that divides the number; or 0.
size_t largestDivisor(size_t number, size_t step, size_t most) {
  size_t divisor = most - (most % step);
  while (divisor > 0 && number % divisor != 0)
    divisor -= step;
  return divisor;
}

/// A divisor near the wanted width. One that is too wide does less harm than one too narrow.
size_t uniformWidth(size_t row, size_t wanted, size_t largest) {
  const size_t below = largestDivisor(row, 1, wanted);
  if (below < std::min(warp, wanted / 2))
    for (size_t above = wanted + 1; above <= largest; ++above)
      if (row % above == 0)
        return above;
  return below;
}

size_t chooseWidth(const Range &global, const KernelSignature &kernel, size_t wanted,
                   size_t largest) {
  const size_t row = global[0];
  if (row <= wanted)
    return row;
  const size_t narrowest = std::min(wanted, smallGroup);
  if (const size_t power = powerOfTwoDividing(row, wanted); power >= narrowest)
    return power;
  if (const size_t warps = largestDivisor(row, warp, wanted); warps >= narrowest)
    return warps;
  if (!mayBePartial(kernel))
    return uniformWidth(row, wanted, largest);
  return row >= wanted * groupsPerPartial ? wanted : narrowest;
}

/// Rows of other widths would straddle vectors, which costs more than leaving some lanes idle.
bool isWorthStacking(size_t width) {
  return width < warp / 4 || (width < warp && std::has_single_bit(width));
}

} // namespace

Range chooseGroupSize(const Range &global, const KernelSignature &kernel, size_t largest,
                      size_t cores) {
  if (const auto &required = kernel.requiredBlock; required[0] != 0)
    return {required[0], required[1], required[2]};

  const size_t wanted = std::min(wantedItems(global, kernel, cores), std::bit_floor(largest));
  Range group = {chooseWidth(global, kernel, wanted, largest), 1, 1};
  if (!isWorthStacking(group[0]))
    return group;
  size_t room = std::bit_floor(std::max<size_t>(wanted / group[0], 1));
  for (size_t axis = 1; axis < group.size(); ++axis) {
    const size_t most = std::min(room, global[axis]);
    const bool isTall = global[axis] >= most * groupsPerPartial;
    group[axis] = isTall && mayBePartial(kernel) ? most : largestDivisor(global[axis], 1, most);
    room /= group[axis];
  }
  return group;
}

} // namespace crosslane::opencl
