// What the engines' tests share: memory that both sides see, and checks of whole arrays.
#pragma once

#include "../expect.h"

#include <cuda_runtime.h>

constexpr unsigned allLanes = 0xffffffff;

/// Scrambles a number, so that neighbouring threads take unrelated paths.
__host__ __device__ inline unsigned scramble(unsigned x) {
  x = (x + 0x9e3779b9u) * 0x85ebca6bu;
  x = (x ^ x >> 15) * 0xc2b2ae35u;
  return x ^ x >> 13;
}

inline unsigned sumOfScrambles(unsigned begin, unsigned end) {
  unsigned sum = 0;
  for (unsigned i = begin; i < end; ++i)
    sum += scramble(i);
  return sum;
}

__device__ inline unsigned blockThreads() { return blockDim.x * blockDim.y * blockDim.z; }

__device__ inline unsigned threadInBlock() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

__device__ inline unsigned threadInGrid() {
  const unsigned block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
  return block * blockThreads() + threadInBlock();
}

inline unsigned volume(dim3 shape) { return shape.x * shape.y * shape.z; }

template <typename T> class Array {
public:
  explicit Array(unsigned size) : Array(size, [](unsigned) { return T{}; }) {}
  template <typename Fill> Array(unsigned size, Fill fill) : size(size) {
    EXPECT_EQ(cudaMallocManaged(&data, size * sizeof(T)), cudaSuccess);
    for (unsigned i = 0; i < size; ++i)
      data[i] = fill(i);
  }
  Array(const Array &) = delete;
  ~Array() { cudaFree(data); }
  operator T *() const { return data; }

  const unsigned size;

private:
  T *data = nullptr;
};

/// Waits for the launches so far, which must have succeeded.
inline void finish(const char *file = __builtin_FILE(), int line = __builtin_LINE()) {
  expectEqual(cudaGetLastError(), cudaSuccess, "a good launch", file, line);
  expectEqual(cudaDeviceSynchronize(), cudaSuccess, "a kernel without a fault", file, line);
}

/// Waits, then compares each element with want(index) and reports the first that differs.
template <typename T, typename Want>
void expectEach(const Array<T> &got, Want want, const char *file = __builtin_FILE(),
                int line = __builtin_LINE()) {
  finish(file, line);
  for (unsigned i = 0; i < got.size; ++i)
    if (!expectEqual(got[i], static_cast<T>(want(i)), "equal elements", file, line)) {
      std::cout << "  at " << i << " of " << got.size << '\n';
      return;
    }
}

/// Launches a kernel whose every thread writes one element, and compares them with want(index).
template <typename T, typename Want>
void expectOutput(void (*kernel)(T *), dim3 grid, dim3 block, Want want,
                  const char *file = __builtin_FILE(), int line = __builtin_LINE()) {
  const Array<T> out(volume(grid) * volume(block));
  kernel<<<grid, block>>>(out);
  expectEach(out, want, file, line);
}

template <unsigned (*function)(unsigned)> __global__ void applyToIndex(unsigned *out) {
  out[threadInGrid()] = function(threadInGrid());
}

/// A function of the thread's index gives on the device what it gives on the host.
template <unsigned (*function)(unsigned)>
void expectAsOnHost(const char *file = __builtin_FILE(), int line = __builtin_LINE()) {
  expectOutput(applyToIndex<function>, 5, 101, function, file, line); // With a partial warp.
}
