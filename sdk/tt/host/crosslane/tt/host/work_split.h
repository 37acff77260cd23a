// Sharing units of work among cores.
#pragma once

#include <crosslane/tt/host/cores.h>
#include <tuple>

namespace tt::tt_metal {

CoreRangeSet num_cores_to_corerangeset(CoreCoord start, uint32_t count, CoreCoord grid,
                                       bool row_wise = false);
inline CoreRangeSet num_cores_to_corerangeset(uint32_t count, CoreCoord grid,
                                              bool row_wise = false) {
  return num_cores_to_corerangeset({0, 0}, count, grid, row_wise);
}

/// The number of cores with work; those cores; the ones with more work; the ones with less, if any;
/// and the units for each core of the two groups.
using WorkSplit =
    std::tuple<uint32_t, CoreRangeSet, CoreRangeSet, CoreRangeSet, uint32_t, uint32_t>;
WorkSplit split_work_to_cores(CoreCoord grid, uint32_t units, bool row_wise = false);
WorkSplit split_work_to_cores(const CoreRangeSet &cores, uint32_t units, bool row_wise = false);

/// The largest divisor of `value` up to `most`. The first passes over 5 and 7.
int find_max_divisor(uint32_t value, uint32_t most);
int find_max_block_size(uint32_t value, uint32_t most = 8);

} // namespace tt::tt_metal
