// A filter along a signal. Each group stages its samples and their halo in local memory.
#define GROUP 256
#define RADIUS 16

__kernel void fir(__global const float *in, __constant float *taps, __global float *out, int n) {
  __local float window[GROUP + 2 * RADIUS];
  int i = get_global_id(0);
  int t = get_local_id(0);

  window[t + RADIUS] = i < n ? in[i] : 0.0f;
  if (t < RADIUS) {
    window[t] = i >= RADIUS ? in[i - RADIUS] : 0.0f;
    window[t + RADIUS + GROUP] = i + GROUP < n ? in[i + GROUP] : 0.0f;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  float sum = 0.0f;
  for (int k = 0; k <= 2 * RADIUS; k++)
    sum += taps[k] * window[t + k];
  if (i < n)
    out[i] = sum;
}
