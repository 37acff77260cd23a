// Three ways to transpose a matrix. `crosslane profile` says what the first two lose.
#include <cstdio>
#include <numeric>
#include <vector>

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
  std::vector<float> matrix(size * size), result(size * size);
  std::iota(matrix.begin(), matrix.end(), 0.0f);
  const size_t bytes = matrix.size() * sizeof(float);
  float *in, *out;
  cudaMalloc(&in, bytes);
  cudaMalloc(&out, bytes);
  cudaMemcpy(in, matrix.data(), bytes, cudaMemcpyHostToDevice);

  int wrong = 0;
  for (const auto kernel : {naive, tiled, padded}) {
    cudaMemset(out, 0, bytes);
    kernel<<<dim3(size / side, size / side), dim3(side, side)>>>(out, in);
    cudaMemcpy(result.data(), out, bytes, cudaMemcpyDeviceToHost);
    for (int at = 0; at < size * size; ++at)
      wrong += result[at] != matrix[at % size * size + at / size];
  }
  std::printf("%d elements are wrong\n", wrong);
  cudaFree(in);
  cudaFree(out);
  return wrong != 0;
}
