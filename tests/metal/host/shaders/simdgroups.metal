#include "expect.metal"

TEST(inputs, ushort group [[simdgroup_index_in_threadgroup]],
     uint groups [[simdgroups_per_threadgroup]], uint width [[threads_per_simdgroup]],
     uint inQuad [[thread_index_in_quadgroup]], ushort3 size [[threads_per_threadgroup]]) {
  EXPECT(group == id / 32 && lane == id % 32 && groups == 2 && width == 32 && inQuad == id % 4);
  EXPECT(size == ushort3(48, 1, 1));
}

TEST(reductions) {
  const uint count = id < 32 ? 32 : 16;
  EXPECT(simd_sum(lane) == count * (count - 1) / 2);
  EXPECT(simd_max(float2(lane, -float(lane))) == float2(count - 1, 0));
  EXPECT(simd_prefix_exclusive_sum(1) == lane && simd_prefix_inclusive_sum(2.0h) == 2 * lane + 2);
  EXPECT(simd_or(1u << lane) == (1ul << count) - 1);
  EXPECT(quad_sum(lane) == 4 * (lane & ~3) + 6);
}

TEST(shuffles) {
  EXPECT(simd_shuffle_xor(id, 1) == (id ^ 1));
  EXPECT(simd_broadcast(half2(lane, 1), 3) == half2(3, 1));
  EXPECT(simd_shuffle_up(lane, 2) == (lane < 2 ? lane : lane - 2));
  EXPECT(quad_shuffle_rotate_down(lane, 1) == (lane & ~3) + (lane + 1) % 4);
  if (id < 32) {
    EXPECT(simd_shuffle_down(lane, 5) == (lane < 27 ? lane + 5 : lane));
    EXPECT(simd_shuffle_and_fill_down(lane, lane + 100, 1) == (lane < 31 ? lane + 1 : 100));
  }
}

TEST(eachSideOfABranchIsAGroup) {
  const uint half_count = id < 32 ? 16 : 8;
  uint sum;
  if (lane % 2 == 1) {
    sum = simd_sum(lane);
    EXPECT(simd_broadcast_first(lane) == 1 && simd_is_first() == (lane == 1));
    EXPECT(simd_prefix_exclusive_sum(1) == lane / 2 && simd_all(lane % 2 == 1));
    EXPECT(ulong(simd_active_threads_mask()) == (id < 32 ? 0xaaaaaaaa : 0xaaaa));
  } else {
    sum = simd_sum(lane);
  }
  EXPECT(sum == half_count * (half_count - 1 + lane % 2));
  EXPECT(simd_sum(1) == 2 * half_count);
}

TEST(lanesLeaveALoopOneByOne) {
  const uint count = id < 32 ? 32 : 16;
  for (uint trip = 0; trip <= lane; ++trip)
    EXPECT(simd_sum(1) == count - trip && simd_min(lane) == trip);
  EXPECT(simd_sum(1) == count);
}

TEST(returnedLanesAreLeftOut) {
  if (lane >= 5)
    return;
  EXPECT(simd_product(lane + 1) == 120 && ulong(simd_ballot(lane > 2)) == 0b11000);
}

TEST(matrixProducts) {
  threadgroup half a[8][8], b[8][16];
  threadgroup float product[8][8];
  if (id >= 32)
    return;
  for (uint cell = lane; cell < 64; cell += 32) {
    a[cell / 8][cell % 8] = cell % 7;
    b[cell / 8][8 + cell % 8] = cell % 5;
  }
  simdgroup_barrier(mem_flags::mem_threadgroup);
  simdgroup_half8x8 left, right;
  simdgroup_float8x8 sum(100);
  simdgroup_load(left, a[0]);
  simdgroup_load(right, b[0], 16, ulong2(8, 0), true);
  simdgroup_multiply_accumulate(sum, left, right, sum);
  simdgroup_bfloat8x8 shortLeft, shortRight;
  shortLeft.thread_elements() = bfloat2(float2(left.thread_elements()));
  shortRight.thread_elements() = bfloat2(float2(right.thread_elements()));
  simdgroup_multiply_accumulate(sum, shortLeft, shortRight, sum);
  simdgroup_store(sum, product[0]);
  simdgroup_barrier(mem_flags::mem_threadgroup);
  for (uint cell = lane; cell < 64; cell += 32) {
    const uint row = cell / 8, column = cell % 8;
    float expected = row == column ? 100 : 0;
    for (uint k = 0; k < 8; ++k)
      expected += 2 * a[row][k] * b[column][8 + k];
    EXPECT(product[row][column] == expected);
  }
}
