// Device memory for the marked programs.
#pragma once

#include <cstdio>
#include <vector>

/// Never written.
template <typename T> struct Unset {
  explicit Unset(size_t count) { cudaMalloc(&data, count * sizeof(T)); }
  Unset(const Unset &) = delete;
  ~Unset() { cudaFree(data); }
  operator T *() const { return data; }

  T at(size_t index) const {
    T value;
    cudaMemcpy(&value, data + index, sizeof value, cudaMemcpyDeviceToHost);
    return value;
  }

  T *data = nullptr;
};

template <typename T> struct Zeros : Unset<T> {
  explicit Zeros(size_t count) : Unset<T>(count) { cudaMemset(this->data, 0, count * sizeof(T)); }
};

inline int verdict(bool passed) {
  passed = passed && cudaDeviceSynchronize() == cudaSuccess;
  std::puts(passed ? "PASS" : "FAIL");
  return passed ? 0 : 1;
}
