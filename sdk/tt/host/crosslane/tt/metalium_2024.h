// TT-Metalium's host API as it was in 2024. Every header of "tt_metal/..." leads here.
#pragma once

#if defined(CROSSLANE_TT_ERA) && !defined(CROSSLANE_TT_2024)
#error A source cannot include both <tt-metalium/...> and the older "tt_metal/..." headers
#endif
#define CROSSLANE_TT_2024 1

#include <crosslane/tt/metalium.h>
#include <iomanip>
#include <mutex>
#include <random>

// Those headers left these names in the global namespace.
using std::array, std::map, std::pair, std::set, std::string, std::tuple, std::vector;
using std::cout, std::endl, std::flush, std::ostream, std::setw, std::to_string;
using std::mutex, std::unique_lock;

template <class T> void tilize(std::vector<T> &values, uint32_t rows, uint32_t columns) {
  values = tilize_nfaces(values, rows, columns);
}

template <class T> void untilize(std::vector<T> &values, uint32_t rows, uint32_t columns) {
  values = untilize_nfaces(values, rows, columns);
}

namespace tt::tt_metal {

inline std::set<CoreRange> num_cores_to_corerange_set(uint32_t count, CoreCoord grid,
                                                      bool row_wise = false) {
  const CoreRangeSet cores = num_cores_to_corerangeset(count, grid, row_wise);
  return {cores.ranges().begin(), cores.ranges().end()};
}

} // namespace tt::tt_metal
