#pragma once

#include "../expect.h"

template <typename Result, typename Function, typename... Operands>
__global__ void evaluate(Result *result, Function function, Operands... operands) {
  *result = function(operands...);
}

/// What one thread makes of the function. The operands are not constants to the compiler.
template <typename Result, typename Function, typename... Operands>
Result onDevice(Function function, Operands... operands) {
  Result *stored = nullptr;
  Result result{};
  cudaMalloc(&stored, sizeof result);
  evaluate<<<1, 1>>>(stored, function, operands...);
  EXPECT_EQ(cudaMemcpy(&result, stored, sizeof result, cudaMemcpyDeviceToHost), cudaSuccess);
  cudaFree(stored);
  return result;
}
