// Where a call enters the API, and where a failure becomes OpenCL's code.
#pragma once

#include "api/opencl/base/Api.h"
#include "runtime/Error.h"

#include <exception>

namespace crosslane::opencl {

/// A call that the API itself turns down.
class Refusal : public std::exception {
public:
  explicit Refusal(cl_int code) : reason(code) {}

  [[nodiscard]] cl_int code() const { return reason; }
  [[nodiscard]] const char *what() const noexcept override { return "an OpenCL call was refused"; }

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

/// The code for the exception that is being handled.
cl_int currentErrorCode() noexcept;

/// Runs `body`, and returns what it throws as a code.
template <typename Body> cl_int boundary(Body body) noexcept {
  try {
    body();
    return CL_SUCCESS;
  } catch (...) {
    return currentErrorCode();
  }
}

/// For calls that return a handle or a pointer: null if `body` throws.
template <typename Body> auto boundary(cl_int *code, Body body) noexcept {
  decltype(body()) result{};
  setIfWanted(code, boundary([&] { result = body(); }));
  return result;
}

} // namespace crosslane::opencl
