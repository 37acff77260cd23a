// The twin of gravity.cl.
#include "float4.cuh"

extern "C" __global__ void gravity(const float4 *bodies, float4 *accelerations, float softening,
                                   int n) {
  extern __shared__ float4 tile[];
  int t = threadIdx.x;
  int size = blockDim.x;
  float4 self = bodies[blockIdx.x * size + t];
  float4 sum = make_float4(0.0f, 0.0f, 0.0f, 0.0f);

  for (int first = 0; first < n; first += size) {
    tile[t] = bodies[first + t];
    __syncthreads();
    for (int j = 0; j < size; j++) {
      float4 other = tile[j];
      float4 d = make_float4(other.x - self.x, other.y - self.y, other.z - self.z, 0.0f);
      float inverse = rsqrtf(dot(d, d) + softening);
      sum = sum + d * (other.w * inverse * inverse * inverse);
    }
    __syncthreads();
  }
  accelerations[blockIdx.x * size + t] = sum;
}
