// The host code that all generated programs share. model.py computes the same values.
#pragma once

#include <cstdio>
#include <cstdlib>

inline unsigned *allocate(int count) {
  unsigned *buffer = nullptr;
  if (cudaMalloc(&buffer, count * sizeof *buffer) != cudaSuccess)
    std::abort();
  return buffer;
}

template <int count> void fill(unsigned *buffer) {
  unsigned values[count];
  for (unsigned i = 0; i < count; ++i)
    values[i] = (i + 1) * 2654435761U >> 7;
  cudaMemcpy(buffer, values, sizeof values, cudaMemcpyHostToDevice);
}

/// Prints a sum, which does not depend on the order in which threads claimed their places.
template <int count> void finish(unsigned *buffer) {
  unsigned values[count], sum = 0;
  cudaMemcpy(values, buffer, sizeof values, cudaMemcpyDeviceToHost);
  for (const unsigned value : values)
    sum += value;
  std::printf("%u\n", sum);
  cudaFree(buffer);
}
