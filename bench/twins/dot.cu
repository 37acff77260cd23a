// The twin of dot.cl.
extern "C" __global__ void dotProduct(const float *a, const float *b, float *sums, size_t n) {
  extern __shared__ float scratch[];
  size_t t = threadIdx.x;
  float sum = 0.0f;
  for (size_t i = blockIdx.x * blockDim.x + t; i < n; i += gridDim.x * blockDim.x)
    sum += a[i] * b[i];
  scratch[t] = sum;

  for (size_t s = blockDim.x / 2; s > 0; s /= 2) {
    __syncthreads();
    if (t < s)
      scratch[t] += scratch[t + s];
  }
  if (t == 0)
    sums[blockIdx.x] = scratch[0];
}
