#include <cstdio>
#include <hip/hip_runtime.h>

__global__ void nothing() {}

int main() {
  nothing<<<1, 2048>>>();
  bool passed = hipGetLastError() != hipSuccess;
  void *memory = nullptr;
  passed &= hipMalloc(&memory, size_t{1} << 60) == hipErrorOutOfMemory;
  passed &= hipGetLastError() != hipSuccess;

  nothing<<<0, 1>>>();                       // error: api-misuse
  (void)hipMalloc(&memory, size_t{1} << 60); // error: api-misuse
  (void)hipEventDestroy(nullptr);            // warning: api-misuse
  std::puts(passed ? "PASS" : "FAIL");
}
