// Where a call enters the API, and where a failure becomes the vendor's code.
#pragma once

#include "api/cuda/Handlers.h"
#include "runtime/Monitor.h"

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

/// Says that this thread's next call is the launch of a `<<<...>>>`, which returns nothing.
void expectChevronLaunch();

/// The call that this thread is in.
const Call &currentCall();

inline bool calledAsHip() { return currentCall().vendor == Vendor::Hip; }

/// A call that the API itself turns down. Codes are CUDA's until they leave through toHipError.
class Refusal : public std::exception {
public:
  /// The rest is for the checker's report.
  explicit Refusal(cudaError_t code, std::string cause = {},
                   std::optional<RefusedMemory> memory = std::nullopt)
      : cause(std::move(cause)), memory(memory), reason(code) {}

  [[nodiscard]] cudaError_t code() const { return reason; }
  [[nodiscard]] const char *what() const noexcept override { return cudaGetErrorString(reason); }

  const std::string cause;
  const std::optional<RefusedMemory> memory;

private:
  cudaError_t reason;
};

inline void check(bool holds, cudaError_t code = cudaErrorInvalidValue) {
  if (!holds) [[unlikely]]
    throw Refusal(code);
}

inline void checkMemory(bool holds, const RefusedMemory &memory) {
  if (!holds) [[unlikely]]
    throw Refusal(cudaErrorInvalidValue, {}, memory);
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

/// For a result that the caller need not ask for.
template <typename Value> void setIfGiven(Value *pointer, const Value &value) {
  if (pointer != nullptr)
    *pointer = value;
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
