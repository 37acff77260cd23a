// The exported functions, and how programs look them up.
#include "api/driver/Driver.h"
#include "runtime/Error.h"

#include <dlfcn.h>
#include <utility>

namespace crosslane::driver {
namespace {

thread_local bool hasPerThreadStream = false;

template <typename Body> CUresult boundary(bool isPerThread, Body body) {
  hasPerThreadStream = isPerThread;
  try {
    body();
    return CUDA_SUCCESS;
  } catch (const Failure &failure) {
    // A failure of this API is not the runtime's last error.
    if (static_cast<int>(cudaPeekAtLastError()) == failure.code)
      cudaGetLastError();
    const char *name = nullptr;
    if (failure.code == static_cast<int>(cudaErrorInvalidDeviceFunction))
      return CUDA_ERROR_INVALID_HANDLE;
    return cuGetErrorName(failure.code, &name) == CUDA_SUCCESS ? failure.code
                                                               : CUDA_ERROR_INVALID_VALUE;
  } catch (const std::bad_alloc &) {
    return CUDA_ERROR_OUT_OF_MEMORY;
  }
}

const char *nameOf(CUresult code) {
  switch (code) {
#define __DRIVER_ERROR(value, name)                                                                \
  case name:                                                                                       \
    return #name;
#include <crosslane/host/driver_errors.def>
  }
  return nullptr;
}

/// The calls whose parameters changed, and the first release in which we have or lack the new form.
struct Revision {
  std::string_view name;
  int since;
  const char *suffix;
};

constexpr Revision revisions[] = {
    {"cuGetProcAddress", 12000, "_v2"}, {"cuCtxCreate", 12050, "_v4"},
    {"cuCtxCreate", 11040, "_v3"},      {"cuMemPrefetchAsync", 12020, "_v2"},
    {"cuMemAdvise", 12020, "_v2"},      {"cuCtxGetDevice", 13000, "_new"},
    {"cuStreamGetCtx", 12050, "_v2"},   {"cuCtxSynchronize", 13000, "_new"}};

} // namespace

cudaStream_t resolve(CUstream stream) {
  return stream == nullptr && hasPerThreadStream ? cudaStreamPerThread : stream;
}

void refuseUnsupported(std::string_view feature) {
  reportError("Crosslane does not support " + std::string(feature) + " yet");
  throw Failure{CUDA_ERROR_NOT_SUPPORTED};
}

void onGetErrorName(CUresult error, const char **name) {
  require((required(name) = nameOf(error)) != nullptr);
}

void onGetErrorString(CUresult error, const char **text) {
  onGetErrorName(error, text);
  *text = cudaGetErrorString(static_cast<cudaError_t>(error));
}

void onGetProcAddress_v2(const char *symbol, void **function, int version, cuuint64_t flags,
                         CUdriverProcAddressQueryResult *status) {
  static void *const self = dlopen("libcrosslane-driver.so", RTLD_NOW | RTLD_NOLOAD);
  std::string name = &required(symbol);
  for (const auto &[revised, since, suffix] : revisions)
    if (name == revised && version >= since)
      name += suffix;
  if ((flags & CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM) != 0)
    name += "_ptsz";
  required(function) = name.starts_with("cuda") ? nullptr : dlsym(self, name.c_str());
  if (status != nullptr)
    *status = *function ? CU_GET_PROC_ADDRESS_SUCCESS : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
}

#define ALIAS(name, target) extern "C" decltype(target) name __attribute__((alias(#target)));
#define __DRIVER(name, parameters, arguments)                                                      \
  extern "C" CUresult cu##name parameters {                                                        \
    return boundary(false, [&] { on##name arguments; });                                           \
  }                                                                                                \
  extern "C" CUresult cu##name##_ptsz parameters {                                                 \
    return boundary(true, [&] { on##name arguments; });                                            \
  }                                                                                                \
  ALIAS(cu##name##_ptds, cu##name##_ptsz)
#define __DRIVER_V2(name, parameters, arguments)                                                   \
  __DRIVER(name, parameters, arguments)                                                            \
  extern "C" CUresult cu##name##_v2 parameters __attribute__((alias("cu" #name)));                 \
  ALIAS(cu##name##_v2_ptsz, cu##name##_ptsz)                                                       \
  ALIAS(cu##name##_v2_ptds, cu##name##_ptsz)
#include <crosslane/host/driver_calls.def>

// Built programs such as PyCUDA name these, and so would not load without them.
#define LACKED(feature, name)                                                                      \
  extern "C" CUresult lacked##name() __asm__(#name);                                               \
  extern "C" CUresult lacked##name() {                                                             \
    return boundary(false, [] { refuseUnsupported(feature " (" #name ")"); });                     \
  }
#include "api/driver/Lacked.def"

} // namespace crosslane::driver
