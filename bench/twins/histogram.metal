// The twin of histogram.cl.
#include <metal_stdlib>
using namespace metal;

constant uint binCount = 256;

kernel void histogram(device const uchar *data, device atomic_uint *counts, constant uint &n,
                      uint first [[thread_position_in_grid]], uint threads [[threads_per_grid]],
                      uint t [[thread_position_in_threadgroup]],
                      uint size [[threads_per_threadgroup]]) {
  threadgroup atomic_uint bins[binCount];
  for (uint b = t; b < binCount; b += size)
    atomic_store_explicit(&bins[b], 0, memory_order_relaxed);
  threadgroup_barrier(mem_flags::mem_threadgroup);

  for (uint i = first; i < n; i += threads)
    atomic_fetch_add_explicit(&bins[data[i]], 1, memory_order_relaxed);
  threadgroup_barrier(mem_flags::mem_threadgroup);

  for (uint b = t; b < binCount; b += size)
    atomic_fetch_add_explicit(&counts[b], atomic_load_explicit(&bins[b], memory_order_relaxed),
                              memory_order_relaxed);
}
