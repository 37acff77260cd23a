// Three ways to transpose a matrix. `crosslane profile` says what the first two lose.
#include <cstdio>

constexpr int size = 1024;
constexpr int side = 32;

__global__ void naive(float *out, const float *in) {
  const int x = blockIdx.x * side + threadIdx.x;
  const int y = blockIdx.y * side + threadIdx.y;
  out[x * size + y] = in[y * size + x];
}

__global__ void tiled(float *out, const float *in) {
  __shared__ float tile[side][side];
  const int left = blockIdx.x * side, top = blockIdx.y * side;
  const int x = threadIdx.x, y = threadIdx.y;
  tile[y][x] = in[(top + y) * size + left + x];
  __syncthreads();
  out[(left + y) * size + top + x] = tile[x][y];
}

__global__ void padded(float *out, const float *in) {
  __shared__ float tile[side][side + 1];
  const int left = blockIdx.x * side, top = blockIdx.y * side;
  const int x = threadIdx.x, y = threadIdx.y;
  tile[y][x] = in[(top + y) * size + left + x];
  __syncthreads();
  out[(left + y) * size + top + x] = tile[x][y];
}

int main() {
  float *in, *out;
  cudaMallocManaged(&in, size * size * sizeof(float));
  cudaMallocManaged(&out, size * size * sizeof(float));
  for (int at = 0; at < size * size; ++at)
    in[at] = at;

  int wrong = 0;
  for (const auto kernel : {naive, tiled, padded}) {
    cudaMemset(out, 0, size * size * sizeof(float));
    kernel<<<dim3(size / side, size / side), dim3(side, side)>>>(out, in);
    cudaDeviceSynchronize();
    for (int at = 0; at < size * size; ++at)
      wrong += out[at] != in[at % size * size + at / size];
  }
  std::printf("%d elements are wrong\n", wrong);
  cudaFree(in);
  cudaFree(out);
  return wrong != 0;
}
