// A benchmark is built twice: as CUDA, and as C++ with OpenMP. The two programs share their inputs,
// their check and their timing, and differ in the part under `#ifdef __CUDACC__`.
#pragma once

#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

inline void require(bool holds, const char *otherwise) {
  if (holds)
    return;
  std::fprintf(stderr, "%s\n", otherwise);
  std::exit(1);
}

#ifdef __CUDACC__

inline void check(cudaError_t status) {
  require(status == cudaSuccess, cudaGetErrorString(status));
}

inline void *allocate(size_t bytes) {
  void *memory = nullptr;
  check(cudaMalloc(&memory, bytes));
  return memory;
}

inline void copy(void *to, const void *from, size_t bytes) {
  check(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
}

inline void finish() {
  check(cudaGetLastError());
  check(cudaDeviceSynchronize());
}

#else

#include <sys/mman.h>

#define __host__
#define __device__

/// On huge pages where the system has them, so that no ratio comes from the allocator.
inline void *allocate(size_t bytes) {
  constexpr size_t hugePage = 2 << 20;
  bytes = (bytes + hugePage - 1) / hugePage * hugePage;
  void *memory = std::aligned_alloc(hugePage, bytes);
  require(memory != nullptr, "out of memory");
  madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

inline void copy(void *to, const void *from, size_t bytes) { std::memcpy(to, from, bytes); }

inline void finish() {}

#endif

/// A copy of the values in the memory that the job works on. It lasts until the program ends.
template <typename T> T *upload(const std::vector<T> &values) {
  void *memory = allocate(values.size() * sizeof(T));
  copy(memory, values.data(), values.size() * sizeof(T));
  return static_cast<T *>(memory);
}

template <typename T> std::vector<T> download(const T *memory, size_t count) {
  std::vector<T> values(count);
  copy(values.data(), memory, count * sizeof(T));
  return values;
}

/// The same in every run.
inline std::vector<float> randomFloats(size_t count, float least, float most) {
  static uint64_t state = 1;
  std::vector<float> values(count);
  for (float &value : values) {
    state = state * 6364136223846793005 + 1442695040888963407;
    value = least + (most - least) * static_cast<float>(state >> 40) / (1 << 24);
  }
  return values;
}

/// It looks at the bits, since -ffast-math lets the compiler assume that there is no NaN.
inline bool isNear(float got, double want, double tolerance) {
  uint32_t bits = 0;
  std::memcpy(&bits, &got, sizeof bits);
  return (bits & 0x7f800000) != 0x7f800000 && std::fabs(got - want) <= tolerance;
}

/// The best time of the job, after one run that compiles kernels and starts threads.
template <typename Job> double bestSeconds(Job job) {
  const auto timeOnce = [&] {
    const auto start = std::chrono::steady_clock::now();
    job();
    finish();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  timeOnce();
  double best = timeOnce();
  double spent = best;
  for (int runs = 1; runs < 3 || spent < 0.15; ++runs) {
    const double seconds = timeOnce();
    best = std::fmin(best, seconds);
    spent += seconds;
  }
  return best;
}

/// End main with this. A wrong result gets no time.
inline int report(double seconds, bool correct) {
  require(correct, "the result is wrong");
  std::printf("seconds: %.9f\n", seconds);
  return 0;
}
