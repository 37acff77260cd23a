// Checks that a kernel makes itself. It must run as one block.
#pragma once

#include "../expect.h"

struct Tally {
  int checked;
  int failedLine;
};

// A plain store, so that a check leans on nothing that it might be testing.
#define CHECK(...) (tally->checked = 1, (__VA_ARGS__) ? 0 : tally->failedLine = __LINE__)

template <typename... Parameters, typename... Arguments>
void runChecks(void (*kernel)(Tally *, Parameters...), dim3 block, Arguments... arguments) {
  Tally *tally;
  cudaMallocManaged(&tally, sizeof *tally);
  *tally = {};
  kernel<<<1, block>>>(tally, arguments...);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  EXPECT_EQ(tally->checked, 1);
  EXPECT_EQ(tally->failedLine, 0);
  cudaFree(tally);
}
