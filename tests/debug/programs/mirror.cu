// Each block reverses its threads' numbers through shared memory. Tests find lines by their tags.
#include <cstdio>

struct Scale {
  float factor;
  int shift;
};

__device__ int launches = 5;
__constant__ float weights[4] = {1, 2, 3, 4};
namespace unused {
__device__ int spare = 9;
}

__device__ int twice(int value) {
  int doubled = 2 * value; // twice
  return doubled;
}

__global__ void mirror(int *out, Scale scale) {
  __shared__ int tile[64];
  extern __shared__ unsigned extra[];
  int t = threadIdx.x;                                       // first
  tile[t] = twice(t) + 100 * blockIdx.x;                     // store
  extra[t] = max(t, 1) + weights[0];                         // extra
  __syncthreads();                                           // barrier
  int other = tile[63 - t];                                  // load
  other += __shfl_down_sync(~0U, t, 1);                      // shuffle
  out[64 * blockIdx.x + t] = other + scale.shift + launches; // last
}

template <typename Value> __global__ void increment(Value *out) {
  out[threadIdx.y * blockDim.x + threadIdx.x] += 1; // increment
}

int main() {
  int *out = nullptr;
  cudaMallocManaged(&out, 128 * sizeof(int));
  mirror<<<2, 64, 64 * sizeof(unsigned)>>>(out, {0.5F, 7});
  increment<<<1, dim3(4, 2)>>>(out);
  cudaDeviceSynchronize();
  long sum = 0; // host
  for (int i = 0; i < 128; ++i)
    sum += out[i];
  printf("sum %ld\n", sum);
}
