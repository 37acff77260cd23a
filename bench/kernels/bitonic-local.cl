// Sorts each span with a bitonic network in local memory, a comparator for each work-item.
#define GROUP 256
#define SPAN (2 * GROUP)

__kernel void sortSpans(__global const uint *in, __global uint *out) {
  __local uint keys[SPAN];
  uint t = get_local_id(0);
  uint i = get_group_id(0) * SPAN + t;
  keys[t] = in[i];
  keys[t + GROUP] = in[i + GROUP];

  for (uint size = 2; size <= SPAN; size <<= 1) {
    bool ascending = (t & (size / 2)) == 0;
    for (uint stride = size / 2; stride > 0; stride >>= 1) {
      barrier(CLK_LOCAL_MEM_FENCE);
      uint low = 2 * t - (t & (stride - 1));
      uint a = keys[low];
      uint b = keys[low + stride];
      if ((a > b) == ascending) {
        keys[low] = b;
        keys[low + stride] = a;
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  out[i] = keys[t];
  out[i + GROUP] = keys[t + GROUP];
}
