// Where a call enters the API, and where a failure becomes OpenCL's code.
#pragma once

#include "api/opencl/base/Api.h"
#include "runtime/Monitor.h"
#include "runtime/Recorder.h"

#include <exception>

namespace crosslane::opencl {

/// A call that the API itself turns down.
class Refusal : public std::exception {
public:
  /// The rest is for the checker's report.
  explicit Refusal(cl_int code, std::string cause = {},
                   std::optional<RefusedMemory> memory = std::nullopt)
      : cause(std::move(cause)), memory(memory), reason(code) {}

  [[nodiscard]] cl_int code() const { return reason; }
  [[nodiscard]] const char *what() const noexcept override { return "an OpenCL call was refused"; }

  const std::string cause;
  const std::optional<RefusedMemory> memory;

private:
  cl_int reason;
};

/// Context::refuse also tells the program why.
[[noreturn]] void refuse(cl_int code);

inline void check(bool holds, cl_int code = CL_INVALID_VALUE) {
  if (!holds) [[unlikely]]
    refuse(code);
}

/// What a parameter that must not be null points to.
template <typename Value> Value &required(Value *pointer) {
  check(pointer != nullptr);
  return *pointer;
}

/// Writes a result that the caller may not want.
template <typename Value, typename Given> void setIfWanted(Value *out, const Given &value) {
  if (out)
    *out = value;
}

cl_int toErrorCode(Fault fault);

/// The code for the exception that is being handled. The checker is told that the function of that
/// name has failed, unless it is null.
cl_int currentErrorCode(const char *function = nullptr) noexcept;

/// Runs `body`, and returns what it throws as a code.
template <typename Body> cl_int codeOf(Body body, const char *function = nullptr) noexcept {
  try {
    body();
    return CL_SUCCESS;
  } catch (...) {
    return currentErrorCode(function);
  }
}

/// The same for the whole of a call, which the profiler and the checker know as `function`.
template <typename Body>
cl_int boundary(Body body, const char *function = __builtin_FUNCTION(),
                bool tellsChecker = true) noexcept {
  const ThreadSpan span(spans::Activity::Call, function);
  return codeOf(body, tellsChecker ? function : nullptr);
}

/// For calls that return a handle or a pointer: null if `body` throws.
template <typename Body>
auto boundary(cl_int *code, Body body, const char *function = __builtin_FUNCTION()) noexcept {
  decltype(body()) result{};
  // Nothing shows whether a program reads the code that it has asked for.
  setIfWanted(code, boundary([&] { result = body(); }, function, code == nullptr));
  return result;
}

} // namespace crosslane::opencl
