#include "api/cuda/Boundary.h"

#include <algorithm>
#include <array>

namespace crosslane::cuda {
namespace {

struct ErrorRow {
  Vendor vendor;
  int value;
  const char *name;
  const char *text;
};

constexpr auto errorTable = std::to_array<ErrorRow>({
#define __CUDA_ERROR(value, name, text) {Vendor::Cuda, value, "cuda" #name, text},
#define __HIP_ERROR(value, name, text) {Vendor::Hip, value, "hip" #name, text},
#define __ERROR(value, cudaName, hipName, text)                                                    \
  __CUDA_ERROR(value, cudaName, text) __HIP_ERROR(value, hipName, text)
#include <crosslane/host/errors.def>
});

const ErrorRow *findError(Vendor vendor, int value) {
  const auto *row = std::ranges::find_if(errorTable, [&](const ErrorRow &candidate) {
    return candidate.vendor == vendor && candidate.value == value;
  });
  return row == errorTable.end() ? nullptr : row;
}

const ErrorRow &describe(cudaError_t error) {
  static constexpr ErrorRow unrecognised{.name = "unrecognized error code",
                                         .text = "unrecognized error code"};
  const ErrorRow *row = findError(Vendor::Cuda, error);
  return row != nullptr ? *row : unrecognised;
}

const ErrorRow &describe(hipError_t error) {
  const ErrorRow *row = findError(Vendor::Hip, error);
  return row != nullptr ? *row : *findError(Vendor::Hip, hipErrorUnknown);
}

} // namespace

extern "C" const char *cudaGetErrorName(cudaError_t error) { return describe(error).name; }
extern "C" const char *cudaGetErrorString(cudaError_t error) { return describe(error).text; }
extern "C" const char *hipGetErrorName(hipError_t error) { return describe(error).name; }
extern "C" const char *hipGetErrorString(hipError_t error) { return describe(error).text; }

void onDrvGetErrorName(hipError_t error, const char **name) {
  required(name) = describe(error).name;
  check(findError(Vendor::Hip, error) != nullptr);
}

void onDrvGetErrorString(hipError_t error, const char **text) {
  required(text) = describe(error).text;
  check(findError(Vendor::Hip, error) != nullptr);
}

} // namespace crosslane::cuda
