__global__ void add(const float *x, const float *y, float *z) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  z[i] = x[i] + y[i];
}
