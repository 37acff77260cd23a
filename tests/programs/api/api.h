// What the API's test programs share. They expect what NVIDIA's runtime does, apart from the parts
// under __CROSSLANE__, where it may crash or where we differ on purpose.
#pragma once

#include "../expect.h"

#include <vector>

#define EXPECT_OK(...) expectEqual(+(__VA_ARGS__), 0, #__VA_ARGS__, __FILE__, __LINE__)

/// The call fails with `code`, which is also the thread's last error.
#define EXPECT_REFUSED(code, ...)                                                                  \
  (expectEqual(+(__VA_ARGS__), +(code), #__VA_ARGS__ " == " #code, __FILE__, __LINE__),            \
   EXPECT_EQ(+cudaGetLastError(), +(code)))

template <typename T> T *allocate(size_t count) {
  T *memory = nullptr;
  EXPECT_OK(cudaMalloc(&memory, count * sizeof(T)));
  EXPECT_OK(cudaMemset(memory, 0, count * sizeof(T)));
  return memory;
}

template <typename T> T *upload(const std::vector<T> &values) {
  T *memory = allocate<T>(values.size());
  EXPECT_OK(cudaMemcpy(memory, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return memory;
}

template <typename T> std::vector<T> download(const T *memory, size_t count) {
  std::vector<T> values(count);
  EXPECT_OK(cudaMemcpy(values.data(), memory, count * sizeof(T), cudaMemcpyDeviceToHost));
  return values;
}

template <typename T> T download(const T *memory) { return download(memory, 1)[0]; }
