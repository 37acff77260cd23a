// A dot product: a grid-stride loop, then a tree in local memory that the host sizes.
__kernel void dotProduct(__global const float *a, __global const float *b, __global float *sums,
                         ulong n, __local float *scratch) {
  size_t t = get_local_id(0);
  float sum = 0.0f;
  for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
    sum += a[i] * b[i];
  scratch[t] = sum;

  for (size_t s = get_local_size(0) / 2; s > 0; s /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < s)
      scratch[t] += scratch[t + s];
  }
  if (t == 0)
    sums[get_group_id(0)] = scratch[0];
}
