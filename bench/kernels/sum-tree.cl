// Each group adds up two elements for each work-item. The host repeats it until one is left.
#define GROUP 256

__kernel void sum(__global const int *in, __global int *sums, uint n) {
  __local int partial[GROUP];
  uint t = get_local_id(0);
  uint i = get_group_id(0) * get_local_size(0) * 2 + t;

  int mine = i < n ? in[i] : 0;
  if (i + get_local_size(0) < n)
    mine += in[i + get_local_size(0)];
  partial[t] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint s = get_local_size(0) / 2; s > 0; s >>= 1) {
    if (t < s)
      partial[t] += partial[t + s];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (t == 0)
    sums[get_group_id(0)] = partial[0];
}
