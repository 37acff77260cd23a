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

bool Step::uses(Unit unit) const {
  return std::array{alu.has_value(), mau.has_value(), down.has_value(),
                    matrixRead.has_value()}[static_cast<int>(unit)];
}

} // namespace crosslane::mncore
