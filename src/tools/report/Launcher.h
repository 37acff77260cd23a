// What mpirun and srun tell the processes that they start.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace crosslane::reports {

struct Rank {
  /// The same for all processes of one launch.
  std::string job;
  uint64_t number = 0;
};

std::optional<Rank> rankInLauncher();

} // namespace crosslane::reports
