// What HIP adds to CUDA, and every warp intrinsic again with 64 lanes.
// options: --warp-size 64
// not on a GPU: its warps have 32 lanes
#include "warp_checks.h"

#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_runtime.h>

static_assert(warpSize == 64);

__global__ void withoutMasks(Tally *tally) {
  const int lane = __lane_id();
  CHECK(lane == hipThreadIdx_x % 64 && hipBlockDim_x == 128);
  CHECK(__shfl(lane, 40) == 40 && __shfl_xor(lane, 32) == (lane ^ 32));
  CHECK(__shfl_up(lane, 33) == (lane < 33 ? lane : lane - 33) && __shfl_down(lane, 65) == lane);
  CHECK(__lanemask_lt() + __lanemask_eq() == ~__lanemask_gt() && __popcll(__lanemask_lt()) == lane);
  CHECK(__reduce_add_sync(wholeWarp(), 0.5f) == 32);
  if (lane >= 48) {
    CHECK(__ballot(1) == 0xffffull << 48);
    CHECK(__all(lane > 40) + __any(lane < 48) == 1);
    CHECK(__match_any(lane / 8) == 0xffull << (lane & 56));
  }
}

__global__ void withNarrowMasks(Tally *tally) {
  const int lane = __lane_id();
  CHECK(__shfl_xor_sync(0xffffffff, lane, 32) == (lane ^ 32));
  if (lane < 32)
    CHECK(__shfl_xor_sync(0xffffffff, lane, 16) == (lane ^ 16));
  __syncthreads();
}

__device__ float smallest = 100, sum;
__device__ double largest, difference;
__device__ unsigned long count;

__global__ void atomics(Tally *tally) {
  atomicMin(&smallest, 3.f - threadIdx.x);
  atomicMax(&largest, threadIdx.x * 0.5);
  atomicSub(&difference, 0.5);
  unsafeAtomicAdd(&sum, 2.f);
  __hip_atomic_fetch_add(&count, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  atomicAdd(&count, 1);
  __syncthreads();
  CHECK(smallest == -6 && largest == 4.5 && difference == -5 && sum == 20 && count == 20);
  CHECK(__bitextract_u32(0xabcd, 4, 8) == 0xbc && __bitinsert_u64(0, 0x1ff, 36, 8) == 0xffull
                                                                                          << 36);
  CHECK(__fns64(0x11ull << 40, 3, 2) == 44 && __fns64(1, 63, -2) == -1);
}

__host__ __device__ void checkTypes(Tally *tally) {
  const float4 a = {1, 2, 3, 4}, b = {8, 6, 6, 2};
  CHECK(a + b == make_float4(9, 8, 9, 6) && b / a == make_float4(8, 3, 2, 0.5f) && a != b);
  CHECK(2 * a - 1 == make_float4(1, 3, 5, 7) && -a == a * -1 && a - a == 0);
  CHECK(a != make_float4(1, 2, 3, 5));

  int3 bits = {5, -6, 7};
  bits <<= 1;
  CHECK(bits++ == make_int3(10, -12, 14) && ~bits == make_int3(-12, 10, -16));
  CHECK((bits % 4 & make_int3(1, 3, 2)) == make_int3(1, 1, 2));
  CHECK(make_uchar2(200, 1) + 100 == make_uchar2(44, 101));

  hip_bfloat16 older(1.0059f);
  CHECK(older.data == 0x3f81 && hip_bfloat16(1.0059f, hip_bfloat16::truncate).data == 0x3f80);
  older = 3.f;
  older *= older;
  CHECK(older-- == 9 && -older < hip_bfloat16(-7.f) && !std::isnan(older));
  CHECK(__hip_bfloat16(3) * HIPRT_ONE_BF16 == __float2bfloat16(3));
}

__global__ void types(Tally *tally) { checkTypes(tally); }

int main() {
  checkWarps(64);
  runChecks(withoutMasks, 128);
  runChecks(withNarrowMasks, 64);
  runChecks(atomics, 10);
  runChecks(types, 1);
  Tally host{};
  checkTypes(&host);
  EXPECT_EQ(host.failedLine, 0);
  return verdict();
}
