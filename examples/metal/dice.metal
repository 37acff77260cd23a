// Counts bytes. Each threadgroup counts its own share first, so few atomics reach device memory.
#include <metal_stdlib>
using namespace metal;

constant uint bins = 16;

kernel void histogram(device const uchar *values [[buffer(0)]],
                      device atomic_uint *counts [[buffer(1)]],
                      uint index [[thread_position_in_grid]],
                      uint place [[thread_index_in_threadgroup]],
                      uint threads [[threads_per_threadgroup]]) {
  threadgroup atomic_uint share[bins];
  for (uint bin = place; bin < bins; bin += threads)
    atomic_store_explicit(&share[bin], 0, memory_order_relaxed);
  threadgroup_barrier(mem_flags::mem_threadgroup);

  atomic_fetch_add_explicit(&share[values[index] / (256 / bins)], 1, memory_order_relaxed);
  threadgroup_barrier(mem_flags::mem_threadgroup);

  for (uint bin = place; bin < bins; bin += threads)
    atomic_fetch_add_explicit(&counts[bin], atomic_load_explicit(&share[bin], memory_order_relaxed),
                              memory_order_relaxed);
}
