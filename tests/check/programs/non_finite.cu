#include "buffers.h"

__global__ void normalise(float *data) {
  const float scale = data[0] / data[1]; // error: nan
  data[2] = scale * 2 + logf(data[1]);
}

__global__ void root(double *data) {
  data[threadIdx.x] = sqrt(3.0 - threadIdx.x); // error: nan
}

__global__ void overflow(float *data) {
  *data = expf(*data + 100); // error: nan
}

__global__ void passesInfinityOn(float *data) { *data = fmaxf(-INFINITY, *data) + INFINITY; }

int main() {
  normalise<<<1, 1>>>(Zeros<float>(3));
  root<<<1, 32>>>(Zeros<double>(32));
  overflow<<<1, 1>>>(Zeros<float>(1));
  passesInfinityOn<<<1, 1>>>(Zeros<float>(1));
  return verdict(true);
}
