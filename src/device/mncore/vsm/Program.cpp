#include "device/mncore/vsm/Program.h"

namespace crosslane::mncore {

std::string_view nameOf(Store store) {
  constexpr std::array names = {"LM0",        "LM1",    "GRF0",   "GRF1",  "T",        "LM0's base",
                                "LM1's base", "a mask", "$aluf",  "$mauf", "$lbf",     "$mreadf",
                                "$l2bid",     "$l1bid", "$mabid", "$peid", "$subpeid", "$msb1"};
  return names[static_cast<int>(store)];
}

std::string_view nameOf(Space space) {
  return std::array{"L1BM", "L2BM", "PDM", "DRAM"}[static_cast<int>(space)];
}

} // namespace crosslane::mncore
