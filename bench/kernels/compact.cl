// Keeps the elements above a threshold. A scan by doubling steps ranks them within their group.
#define GROUP 256

__kernel void compact(__global const uint *in, __global uint *out, __global uint *count,
                      uint threshold, uint n) {
  __local uint ranks[GROUP];
  __local uint first;
  uint i = get_global_id(0);
  uint t = get_local_id(0);

  uint value = i < n ? in[i] : 0;
  uint keep = value > threshold;
  ranks[t] = keep;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint step = 1; step < GROUP; step *= 2) {
    uint before = t >= step ? ranks[t - step] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    ranks[t] += before;
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  if (t == GROUP - 1)
    first = atomic_add(count, ranks[t]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (keep)
    out[first + ranks[t] - 1] = value;
}
