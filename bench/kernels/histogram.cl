// Counts bytes, first in each group's local memory and then in global memory.
#define BINS 256

__kernel void histogram(__global const uchar *data, __global uint *counts, int n) {
  __local uint bins[BINS];
  for (int b = get_local_id(0); b < BINS; b += get_local_size(0))
    bins[b] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int i = get_global_id(0); i < n; i += get_global_size(0))
    atomic_inc(&bins[data[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int b = get_local_id(0); b < BINS; b += get_local_size(0))
    atomic_add(&counts[b], bins[b]);
}
