// The softmax of each row, by one group.
#define GROUP 128

__kernel void softmax(__global const float *in, __global float *out, int columns) {
  __local float partial[GROUP];
  int t = get_local_id(0);
  __global const float *x = in + get_group_id(0) * columns;
  __global float *y = out + get_group_id(0) * columns;

  float largest = -INFINITY;
  for (int i = t; i < columns; i += GROUP)
    largest = fmax(largest, x[i]);
  partial[t] = largest;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int s = GROUP / 2; s > 0; s >>= 1) {
    if (t < s)
      partial[t] = fmax(partial[t], partial[t + s]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  largest = partial[0];
  barrier(CLK_LOCAL_MEM_FENCE);

  float sum = 0.0f;
  for (int i = t; i < columns; i += GROUP) {
    float e = exp(x[i] - largest);
    y[i] = e;
    sum += e;
  }
  partial[t] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int s = GROUP / 2; s > 0; s >>= 1) {
    if (t < s)
      partial[t] += partial[t + s];
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  float scale = 1.0f / partial[0];
  for (int i = t; i < columns; i += GROUP)
    y[i] *= scale;
}
