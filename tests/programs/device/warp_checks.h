// The warp intrinsics that CUDA and HIP share, for either warp size.
#pragma once

#include "checks.h"

#include <cuda_fp16.h>

using Mask = decltype(__activemask());

__device__ inline Mask wholeWarp() { return ~0ull >> (64 - warpSize); }
__device__ inline int ownLane() { return (threadIdx.y * blockDim.x + threadIdx.x) % warpSize; }

template <typename Predicate> __device__ Mask lanesWhere(Predicate holds) {
  Mask lanes = 0;
  for (int lane = 0; lane < warpSize; ++lane)
    lanes |= Mask(holds(lane)) << lane;
  return lanes;
}

// Both words of a 64-bit value differ from lane to lane.
template <typename T> __device__ T valueOf(int lane) {
  return sizeof(T) == 8 ? T(lane * 0x100000003ll + 1) : T(lane + 1);
}

template <typename T> __global__ void shuffles(Tally *tally, int width, int distance) {
  const int lane = ownLane(), place = lane % width, first = lane - place;
  const T own = valueOf<T>(lane);
  const int partner = lane ^ distance;
  CHECK(__shfl_sync(wholeWarp(), own, lane + distance, width) ==
        valueOf<T>(first + (lane + distance) % width));
  CHECK(__shfl_sync(wholeWarp(), own, -1, width) == valueOf<T>(first + width - 1));
  CHECK(__shfl_up_sync(wholeWarp(), own, distance, width) ==
        valueOf<T>(place >= distance ? lane - distance : lane));
  CHECK(__shfl_down_sync(wholeWarp(), own, distance, width) ==
        valueOf<T>(place + distance < width ? lane + distance : lane));
  CHECK(__shfl_xor_sync(wholeWarp(), own, distance, width) ==
        valueOf<T>(partner < first + width ? partner : lane));
  CHECK(__shfl_down_sync(wholeWarp(), own, warpSize) == own);
}

// Only the lanes of `members` take part, and the rest return.
__global__ void collectives(Tally *tally, unsigned long long pattern) {
  const Mask members = Mask(pattern) & wholeWarp();
  const int lane = ownLane();
  if (!(members >> lane & 1))
    return;
  const int last = 63 - __clzll(members);
  const bool alone = __popcll(members) == 1;

  const Mask thirds = members & lanesWhere([](int other) { return other % 3 == 0; });
  CHECK(__ballot_sync(members, lane % 3 == 0) == thirds);
  CHECK(__any_sync(members, lane == last) == 1);
  CHECK(__any_sync(members, 0) == 0);
  CHECK(__all_sync(members, lane + 2) == 1);
  CHECK(__all_sync(members, lane != last) == 0);
  CHECK(__uni_sync(members, 0) == 1);
  CHECK(__uni_sync(members, lane == last) == alone);

  const Mask peers = members & lanesWhere([&](int other) { return other % 5 == lane % 5; });
  CHECK(__match_any_sync(members, lane % 5) == peers);
  CHECK(__match_any_sync(members, (long long)(lane % 5) << 40) == peers);
  CHECK(__match_any_sync(members, __int_as_float(0x7fc00000 + lane % 5)) == peers);
  int agree;
  CHECK(__match_all_sync(members, 2.5, &agree) == members && agree);
  CHECK(__match_all_sync(members, lane, &agree) == (alone ? members : 0) && agree == alone);

  const auto value = [](int other) { return unsigned(other + 1) * 0x9e3779b9u; };
  unsigned sum = 0, all = ~0u, any = 0, odd = 0, largest = 0;
  int smallest = INT_MAX;
  for (int other = 0; other < warpSize; ++other)
    if (members >> other & 1) {
      sum += value(other);
      all &= value(other) | 0xf0f0;
      any |= value(other) & 0xf0f0f0;
      odd ^= value(other);
      largest = max(largest, value(other));
      smallest = min(smallest, int(value(other)));
    }
  CHECK(__reduce_add_sync(members, value(lane)) == sum);
  CHECK(__reduce_and_sync(members, value(lane) | 0xf0f0) == all);
  CHECK(__reduce_or_sync(members, value(lane) & 0xf0f0f0) == any);
  CHECK(__reduce_xor_sync(members, value(lane)) == odd);
  CHECK(__reduce_max_sync(members, value(lane)) == largest);
  CHECK(__reduce_min_sync(members, int(value(lane))) == smallest);
}

// Each group of a warp passes a mask of its own to the same call.
__global__ void groups(Tally *tally) {
  const int lane = ownLane();
  const Mask group = __match_any_sync(wholeWarp(), lane % 4);
  CHECK(__reduce_add_sync(group, 1) == warpSize / 4);
  CHECK(__shfl_sync(group, lane, lane % 4) == lane % 4);
}

__global__ void exchanges(Tally *tally) {
  __shared__ int slots[64];
  const int lane = ownLane();
  CHECK(__activemask() == wholeWarp());
  slots[lane] = 3 * lane;
  __syncwarp();
  CHECK(slots[lane ^ 1] == 3 * (lane ^ 1));

  const half2 pair = __shfl_xor_sync(wholeWarp(), __floats2half2_rn(lane, -lane), 1);
  CHECK(__low2float(pair) == (lane ^ 1) && __high2float(pair) == -(lane ^ 1));
  CHECK(__shfl_sync(wholeWarp(), (signed char)-lane, 5) == -5);
}

inline void checkWarps(int lanes) {
  const dim3 twoWarps(8, lanes / 4);
  for (int width = 1; width <= lanes; width *= 2)
    for (int distance : {0, 1, 3, 8, lanes - 1}) {
      runChecks(shuffles<int>, twoWarps, width, distance);
      runChecks(shuffles<double>, twoWarps, width, distance);
    }
  runChecks(shuffles<float>, twoWarps, 16, 2);
  runChecks(shuffles<unsigned long>, twoWarps, 16, 2);
  runChecks(shuffles<half>, twoWarps, 16, 2);
  for (const auto pattern : {~0ull, 1ull, 0xfffull, ~0ull / 3, 0x80c30001804c1d20ull})
    runChecks(collectives, twoWarps, pattern);
  runChecks(groups, twoWarps);
  runChecks(exchanges, lanes);
}
