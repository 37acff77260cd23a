// Where a call enters the API, and where a failure becomes the vendor's code.
#pragma once

#include "api/cuda/Handlers.h"
#include "runtime/Error.h"

#include <cstdint>
#include <exception>
#include <string_view>

namespace crosslane::cuda {

enum class Vendor : uint8_t { Cuda, Hip };

/// What a null stream means to the caller.
enum class DefaultStream : uint8_t { Legacy, PerThread };

/// Which of a handler's exported symbols was called.
struct Call {
  const char *name;
  Vendor vendor;
  DefaultStream defaultStream;
};

/// The call that this thread is in.
const Call &currentCall();

inline bool calledAsHip() { return currentCall().vendor == Vendor::Hip; }

/// A call that the API itself turns down. Codes are CUDA's until they leave through toHipError.
class Refusal : public std::exception {
public:
  explicit Refusal(cudaError_t code) : reason(code) {}

  [[nodiscard]] cudaError_t code() const { return reason; }
  [[nodiscard]] const char *what() const noexcept override { return cudaGetErrorString(reason); }

private:
  cudaError_t reason;
};

inline void check(bool holds, cudaError_t code = cudaErrorInvalidValue) {
  if (!holds) [[unlikely]]
    throw Refusal(code);
}

inline void checkFlags(unsigned flags, unsigned known) { check((flags & ~known) == 0); }

template <typename Value> void checkRange(Value value, Value first, Value last) {
  check(value >= first && value <= last);
}

/// What a parameter that must not be null points to.
template <typename Value> Value &required(Value *pointer) {
  check(pointer != nullptr);
  return *pointer;
}

/// Names the feature on stderr, and fails the call.
[[noreturn]] void refuseUnsupported(std::string_view feature);

cudaError_t toCudaError(Fault fault);
hipError_t toHipError(cudaError_t code);

cudaError_t runAtBoundary(const Call &call, void (*run)(void *), void *body);

/// Runs `body`. What it throws is returned as a code, and becomes the thread's last error.
template <typename Body> cudaError_t boundary(const Call &call, Body body) {
  return runAtBoundary(call, [](void *erased) { (*static_cast<Body *>(erased))(); }, &body);
}

} // namespace crosslane::cuda
