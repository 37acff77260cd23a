// Defines the exported functions. A row of calls.def gives four: cudaNAME, hipNAME, and each with
// the suffix _ptsz, for units whose default stream is the per-thread one.
#include "api/cuda/Boundary.h"

#include <bit>

namespace crosslane::cuda {
namespace {

/// Calls a handler, whose parameters have CUDA's types, with the HIP types that sdk/host makes
/// from the same definitions.
template <typename... Parameters> auto withHipTypes(void (*handler)(Parameters...)) {
  // NOLINTNEXTLINE(bugprone-bitwise-pointer-cast): one cast for enums, structs and pointers.
  return [handler](auto... arguments) { handler(std::bit_cast<Parameters>(arguments)...); };
}

} // namespace

#define EXPORT_ONE(name, suffix, vendor, stream, result, convert, parameters, body)                \
  extern "C" result name##suffix parameters {                                                      \
    return convert(boundary({#name, Vendor::vendor, DefaultStream::stream}, [&] { body; }));       \
  }
#define EXPORT(name, vendor, result, convert, parameters, body)                                    \
  EXPORT_ONE(name, , vendor, Legacy, result, convert, parameters, body)                            \
  EXPORT_ONE(name, _ptsz, vendor, PerThread, result, convert, parameters, body)
#define __DEFAULT(value)

#define __API(name) cuda##name
#define __PICK(forCuda, forHip) forCuda
#define __CALL(name, parameters, arguments)                                                        \
  EXPORT(cuda##name, Cuda, cudaError_t, , parameters, on##name arguments)
#include <crosslane/host/calls.def>
#include <crosslane/host/cuda_calls.def>
#undef __API
#undef __PICK
#undef __CALL

#define __API(name) hip##name
#define __PICK(forCuda, forHip) forHip
#define __CALL(name, parameters, arguments)                                                        \
  EXPORT(hip##name, Hip, hipError_t, toHipError, parameters, withHipTypes(on##name) arguments)
#include <crosslane/host/calls.def>
#undef __CALL

#define __CALL(name, parameters, arguments)                                                        \
  EXPORT(hip##name, Hip, hipError_t, toHipError, parameters, on##name arguments)
#include <crosslane/host/hip_calls.def>

} // namespace crosslane::cuda
