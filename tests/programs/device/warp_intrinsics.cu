// Shuffles, votes, matches and reductions, with whole and partial masks.
#include "warp_checks.h"

__global__ void distancesWrap(Tally *tally) {
  const int lane = ownLane();
  CHECK(__shfl_xor_sync(wholeWarp(), lane, 33) == (lane ^ 1));
  CHECK(__shfl_up_sync(wholeWarp(), lane, 34) == (lane < 2 ? lane : lane - 2));
}

int main() {
  checkWarps(32);
  runChecks(distancesWrap, 32);
  return verdict();
}
