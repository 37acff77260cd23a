// Shuffles and votes among some of a warp's lanes: under masks, in loops and in partial warps.
#include "engine.h"

template <typename Predicate> unsigned lanesWhere(Predicate holds) {
  unsigned mask = 0;
  for (unsigned lane = 0; lane < 32; ++lane)
    mask |= unsigned{holds(lane)} << lane;
  return mask;
}

__global__ void butterflySum(unsigned *out) {
  unsigned sum = scramble(threadInGrid());
  for (int distance = 16; distance > 0; distance /= 2)
    sum += __shfl_xor_sync(allLanes, sum, distance);
  out[threadInGrid()] = sum;
}

__global__ void scanInSegmentsOfEight(unsigned *out) {
  unsigned sum = scramble(threadInGrid());
  for (unsigned distance = 1; distance < 8; distance *= 2) {
    const unsigned left = __shfl_up_sync(allLanes, sum, distance, 8);
    if (threadIdx.x % 8 >= distance)
      sum += left;
  }
  out[threadInGrid()] = sum;
}

__global__ void gatherWideValues(double *out) {
  out[threadInGrid()] = __shfl_sync(allLanes, threadInGrid() + 1e10, scramble(threadIdx.x) % 32);
}

__global__ void shuffleOnBothSidesOfBranch(unsigned *out) {
  const unsigned t = threadIdx.x;
  if (t % 2 == 0)
    out[t] = __shfl_sync(0x55555555, t * 3, 4) + __ballot_sync(0x55555555, t % 4 == 0);
  else
    out[t] = __shfl_xor_sync(0xaaaaaaaa, t * 5, 2);
}

// One call, at which the two halves of the warp name different masks.
__global__ void voteInHalves(unsigned *out) {
  const unsigned t = threadIdx.x;
  const unsigned half = t % 32 < 16 ? 0x0000ffff : 0xffff0000;
  out[t] = (__ballot_sync(half, t % 3 == 0) & half) + !!__any_sync(half, t == 20) * 7 +
           !!__all_sync(half, t < 50) * 11;
}

unsigned votesOfHalf(unsigned t) {
  const unsigned ballot = lanesWhere(
      [t](unsigned lane) { return lane / 16 == t % 32 / 16 && (t / 32 * 32 + lane) % 3 == 0; });
  return ballot + (t / 16 == 1) * 7 + (t < 48) * 11;
}

__host__ __device__ unsigned tripsOf(unsigned t) { return scramble(t) % 6; }

__global__ void voteInDivergentLoop(unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned digest = 0;
  unsigned remaining = __ballot_sync(allLanes, tripsOf(t) > 0);
  for (unsigned trip = 0; trip < tripsOf(t); ++trip) {
    digest = digest * 31 + remaining + __shfl_sync(remaining, t, __ffs(remaining) - 1);
    remaining = __ballot_sync(remaining, trip + 1 < tripsOf(t));
  }
  out[t] = digest + __shfl_xor_sync(allLanes, tripsOf(t), 1);
}

unsigned digestOfDivergentVotes(unsigned t) {
  const unsigned first = t - t % 32;
  unsigned digest = 0;
  for (unsigned trip = 0; trip < tripsOf(t); ++trip) {
    const unsigned remaining =
        lanesWhere([&](unsigned lane) { return trip < tripsOf(first + lane); });
    digest = digest * 31 + remaining + first + __builtin_ctz(remaining);
  }
  return digest + tripsOf(t ^ 1);
}

__global__ void voteAfterSomeHaveLeft(unsigned *out) {
  if (threadInBlock() % 5 == 0)
    return;
  out[threadInGrid()] = __ballot_sync(allLanes, 1);
}

__global__ void activeLanesInBranch(unsigned *out) {
  if (threadIdx.x % 3 == 0)
    out[threadIdx.x] = __activemask();
}

__global__ void loopWhileAnyLaneWants(unsigned *out) {
  unsigned trips = 0;
  while (__any_sync(allLanes, trips < threadIdx.x))
    ++trips;
  out[threadIdx.x] = trips;
}

__global__ void exchangeAroundSyncwarp(unsigned *out) {
  __shared__ unsigned slots[64];
  const unsigned t = threadIdx.x;
  if (t % 32 < 8) {
    slots[t] = t * t;
    __syncwarp(0xff);
    out[t] = slots[t ^ 7];
  }
}

void expectSurvivorsVote(dim3 block) {
  const unsigned threads = volume(block);
  expectOutput(voteAfterSomeHaveLeft, 2, block, [threads](unsigned i) {
    const auto stays = [threads](unsigned t) { return t < threads && t % 5 != 0; };
    const unsigned t = i % threads;
    return stays(t) ? lanesWhere([&](unsigned lane) { return stays(t - t % 32 + lane); }) : 0;
  });
}

int main() {
  const auto warpSum = [](unsigned i) { return sumOfScrambles(i - i % 32, i - i % 32 + 32); };
  expectOutput(butterflySum, 2, 96, warpSum);
  expectOutput(butterflySum, 2, dim3(4, 4, 4), warpSum);
  expectOutput(scanInSegmentsOfEight, 2, 64,
               [](unsigned i) { return sumOfScrambles(i - i % 8, i + 1); });
  expectOutput(gatherWideValues, 1, 64,
               [](unsigned t) { return t - t % 32 + scramble(t) % 32 + 1e10; });
  expectOutput(shuffleOnBothSidesOfBranch, 1, 64, [](unsigned t) {
    return t % 2 == 0 ? (t - t % 32 + 4) * 3 + 0x11111111 : (t ^ 2) * 5;
  });
  expectOutput(voteInHalves, 1, 64, votesOfHalf);
  expectOutput(voteInDivergentLoop, 1, 96, digestOfDivergentVotes);
  expectSurvivorsVote(45);
  expectSurvivorsVote(dim3(7, 3));
  expectOutput(activeLanesInBranch, 1, 32, [](unsigned t) { return t % 3 == 0 ? 0x49249249 : 0; });
  expectOutput(loopWhileAnyLaneWants, 1, 96, [](unsigned t) { return t | 31; });
  expectOutput(exchangeAroundSyncwarp, 1, 64,
               [](unsigned t) { return t % 32 < 8 ? (t ^ 7) * (t ^ 7) : 0; });
  return verdict();
}
