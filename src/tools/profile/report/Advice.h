#pragma once

#include "tools/profile/report/Lines.h"

namespace crosslane::profile {

struct Advice {
  reports::Place place;
  /// "coalescing", "bank-conflict", "divergence", "atomics" or "block-size".
  const char *kind;
  std::string message;
  /// The part of the kernel's cost that following it could save.
  double share;
};

/// The most useful first. It is empty for a kernel that loses little.
std::vector<Advice> adviceFor(const CountedKernel &kernel);

} // namespace crosslane::profile
