// C = A B for square matrices, in tiles.
#include "benchmark.h"

constexpr int order = 1024;

#ifdef __CUDACC__

constexpr int tile = 16;

__global__ void sgemm(const float *a, const float *b, float *c, int n) {
  __shared__ float tileA[tile][tile];
  __shared__ float tileB[tile][tile];
  const int row = blockIdx.y * tile + threadIdx.y;
  const int column = blockIdx.x * tile + threadIdx.x;
  float sum = 0;
  for (int start = 0; start < n; start += tile) {
    tileA[threadIdx.y][threadIdx.x] = a[row * n + start + threadIdx.x];
    tileB[threadIdx.y][threadIdx.x] = b[(start + threadIdx.y) * n + column];
    __syncthreads();
    for (int k = 0; k < tile; ++k)
      sum += tileA[threadIdx.y][k] * tileB[k][threadIdx.x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

void multiply(const float *a, const float *b, float *c, int n) {
  sgemm<<<dim3(n / tile, n / tile), dim3(tile, tile)>>>(a, b, c, n);
}

#else

// Rows of B and C are the vectors. A band of B stays in the cache for a band of C, and each pass
// adds four rows of B to two rows of C.
void multiply(const float *__restrict__ a, const float *__restrict__ b, float *__restrict__ c,
              int n) {
  constexpr int bandRows = 16;
  constexpr int bandDepth = 64;
#pragma omp parallel for
  for (int firstRow = 0; firstRow < n; firstRow += bandRows) {
    std::memset(&c[firstRow * n], 0, bandRows * n * sizeof(float));
    for (int firstK = 0; firstK < n; firstK += bandDepth)
      for (int i = firstRow; i < firstRow + bandRows; i += 2)
        for (int k = firstK; k < firstK + bandDepth; k += 4)
#pragma omp simd
          for (int j = 0; j < n; ++j)
            for (int di = 0; di < 2; ++di)
              for (int dk = 0; dk < 4; ++dk)
                c[(i + di) * n + j] += a[(i + di) * n + k + dk] * b[(k + dk) * n + j];
  }
}

#endif

int main() {
  const std::vector<float> a = randomFloats(order * order, -1, 1);
  const std::vector<float> b = randomFloats(order * order, -1, 1);
  const float *inA = upload(a);
  const float *inB = upload(b);
  float *outC = upload(std::vector<float>(order * order));
  const double seconds = bestSeconds([&] { multiply(inA, inB, outC, order); });

  const std::vector<float> c = download(outC, order * order);
  bool correct = true;
  for (int i = 0; i < order * order; i += 251) {
    double want = 0;
    for (int k = 0; k < order; ++k)
      want += double{a[i / order * order + k]} * b[k * order + i % order];
    correct &= isNear(c[i], want, 1e-3);
  }
  return report(seconds, correct);
}
