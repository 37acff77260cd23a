// CUDA's driver API, as a library over the runtime's calls. So the two share all their objects.
#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <hip/hip_runtime_api.h>
#include <string_view>
#include <type_traits>

namespace crosslane::driver {

/// What a handler throws.
struct Failure {
  CUresult code;
};

/// Takes the code of either runtime API.
inline void check(auto code) {
  if (code != 0)
    throw Failure{static_cast<CUresult>(code)};
}

inline void require(bool holds, CUresult code = CUDA_ERROR_INVALID_VALUE) {
  if (!holds)
    throw Failure{code};
}

template <typename Value> Value &required(Value *pointer) {
  require(pointer != nullptr);
  return *pointer;
}

/// Names the feature on stderr, and fails the call.
[[noreturn]] void refuseUnsupported(std::string_view feature);

/// What a null stream means to the caller.
cudaStream_t resolve(CUstream stream);

/// Converts an argument to the runtime's type for the same thing.
template <typename To, typename From> To convert(From value) {
  if constexpr (std::is_same_v<From, CUstream>)
    return resolve(value);
  else if constexpr (std::is_pointer_v<To> && !std::is_convertible_v<From, To>)
    return reinterpret_cast<To>(value);
  else
    return static_cast<To>(value);
}

template <typename Code, typename... Parameters>
void forward(Code (*call)(Parameters...), auto... arguments) {
  check(call(convert<Parameters>(arguments)...));
}

/// The runtime's calls without their C++ overloads, which `forward` could not choose among.
namespace runtime {
extern "C" {
#define __API(name) cuda##name
#define __PICK(forCuda, forHip) forCuda
#define __DEFAULT(value)
#define __CALL(name, parameters, arguments) cudaError_t cuda##name parameters;
#include <crosslane/host/calls.def>
#include <crosslane/host/cuda_calls.def>
#undef __API
#undef __PICK
#undef __DEFAULT
#undef __CALL
}
} // namespace runtime

/// Each context frees its own memory when it ends.
void noteAllocation(CUdeviceptr address);
void forgetAllocation(CUdeviceptr address);

#define __DRIVER(name, parameters, arguments) void on##name parameters;
#define __DRIVER_V2 __DRIVER
#include <crosslane/host/driver_calls.def>
#undef __DRIVER
#undef __DRIVER_V2

} // namespace crosslane::driver
