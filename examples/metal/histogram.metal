// Counts values into bins. Each threadgroup counts on its own, and then adds its counts to the total.
#include <metal_stdlib>
using namespace metal;

constant uint binCount [[function_constant(0)]];

kernel void histogram(const device float *values [[buffer(0)]],
                      device atomic_uint *bins [[buffer(1)]],
                      threadgroup atomic_uint *groupBins [[threadgroup(0)]],
                      uint id [[thread_position_in_grid]],
                      uint slot [[thread_position_in_threadgroup]],
                      uint groupSize [[threads_per_threadgroup]]) {
  for (uint bin = slot; bin < binCount; bin += groupSize)
    atomic_store_explicit(&groupBins[bin], 0, memory_order_relaxed);
  threadgroup_barrier(mem_flags::mem_threadgroup);

  const uint own = min(uint(values[id] * binCount), binCount - 1);
  atomic_fetch_add_explicit(&groupBins[own], 1, memory_order_relaxed);
  threadgroup_barrier(mem_flags::mem_threadgroup);

  for (uint bin = slot; bin < binCount; bin += groupSize) {
    const uint count = atomic_load_explicit(&groupBins[bin], memory_order_relaxed);
    atomic_fetch_add_explicit(&bins[bin], count, memory_order_relaxed);
  }
}
