#pragma once

#include <cstdio>
#include <cuda_runtime.h>
#include <new>

namespace crosslane::libraries {

/// What a library's code throws. Each library has its own code for each.
enum class Failure { NotInitialised, InvalidValue, OutOfMemory, NotSupported, Execution };

inline void require(bool holds, Failure failure = Failure::InvalidValue) {
  if (!holds)
    throw failure;
}

template <typename Value> Value &required(Value *pointer, Failure failure = Failure::InvalidValue) {
  require(pointer != nullptr, failure);
  return *pointer;
}

inline void check(cudaError_t code) {
  require(code == cudaSuccess,
          code == cudaErrorMemoryAllocation ? Failure::OutOfMemory : Failure::Execution);
}

[[noreturn]] inline void refuseUnsupported(const char *feature) {
  std::fprintf(stderr, "crosslane: error: Crosslane does not support %s yet\n", feature);
  throw Failure::NotSupported;
}

/// The codes are in the order of Failure. A body may also throw one of them.
template <typename Status> Status boundary(const Status (&codes)[5], auto body) {
  try {
    body();
    return Status();
  } catch (Failure failure) {
    return codes[static_cast<int>(failure)];
  } catch (Status status) {
    return status;
  } catch (const std::exception &) {
    return codes[static_cast<int>(Failure::OutOfMemory)];
  }
}

} // namespace crosslane::libraries
