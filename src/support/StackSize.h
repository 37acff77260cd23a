#pragma once

#include <algorithm>
#include <bit>
#include <sys/resource.h>

namespace crosslane {

constexpr size_t leastStackBytes = size_t{32} << 20;

/// For a compiler's thread. Under `ulimit -v` or `-d`, stacks must leave most of the space to the
/// heap.
inline size_t affordableStackBytes(size_t wantedBytes) {
  constexpr size_t share = 16;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA})
    if (rlimit limit{}; getrlimit(resource, &limit) == 0)
      wantedBytes = std::min(wantedBytes, std::bit_floor(limit.rlim_cur / share));
  return std::max(wantedBytes, leastStackBytes);
}

} // namespace crosslane
