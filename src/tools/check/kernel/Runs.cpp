#include "tools/check/kernel/Runs.h"

#include "support/x86/Vectorised.h"

namespace crosslane::check {
namespace {

/// The lanes that are `bytes` on from the one before, and those that are not on at all.
std::pair<Lanes, Lanes> stepsIn(const uint64_t *addresses, uint64_t count, uint64_t bytes) {
  Lanes following = 0;
  Lanes repeating = 0;
#pragma clang loop interleave(disable) vectorize_predicate(enable)
  for (uint64_t lane = 1; lane < count; ++lane) {
    const uint64_t step = addresses[lane] - addresses[lane - 1];
    following |= Lanes{step == bytes} << lane;
    repeating |= Lanes{step == 0} << lane;
  }
  return {following, repeating};
}

} // namespace

void Runs::compare(const uint64_t *addresses, Lanes neighbours, size_t bytes) {
  std::tie(following, repeating) =
      vectorised<stepsIn>(addresses, std::bit_width(neighbours), bytes);
  following &= neighbours;
  repeating &= neighbours;
}

} // namespace crosslane::check
