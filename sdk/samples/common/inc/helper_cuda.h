// The error checks that projects take from the toolkit's samples folder.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

namespace __crosslane_helper {

inline const char *describe(cudaError_t status) { return cudaGetErrorString(status); }
template <class Status> const char *describe(Status) { return "the library refused the call"; }

template <class Status> void require(Status status, const char *what, const char *file, int line) {
  if (!status)
    return;
  std::fprintf(stderr, "%s:%d: %s: %s (%d)\n", file, line, what, describe(status), int(status));
  std::exit(EXIT_FAILURE);
}

} // namespace __crosslane_helper

#define checkCudaErrors(call) __crosslane_helper::require((call), #call, __FILE__, __LINE__)
#define getLastCudaError(message)                                                                  \
  __crosslane_helper::require(cudaGetLastError(), message, __FILE__, __LINE__)
