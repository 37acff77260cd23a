#pragma once

#include "api/opencl/base/Boundary.h"

#include <vector>

namespace crosslane::opencl {

/// Calls `visit(name, value)` for each pair of a list that ends with 0, and returns a copy with the
/// terminator; null gives an empty one. Refuses a name that comes twice with `code`.
template <typename Property, typename Visit>
std::vector<Property> readProperties(const Property *list, cl_int code, Visit visit) {
  if (!list)
    return {};
  const Property *pair = list;
  for (; pair[0] != 0; pair += 2) {
    for (const Property *earlier = list; earlier != pair; earlier += 2)
      check(earlier[0] != pair[0], code);
    visit(pair[0], pair[1]);
  }
  return {list, pair + 1};
}

} // namespace crosslane::opencl
