// A kernel's attributes and occupancy.
#include "api/cuda/Functions.h"

#include "api/cuda/Devices.h"

#include <utility>

namespace crosslane::cuda {

LoadedFunction::LoadedFunction(const void *stub)
    : traits(usableDevice().traits()), function(findFunction(stub)) {
  check(stub != nullptr, cudaErrorInvalidDeviceFunction);
  check(function != nullptr,
        calledAsHip() ? cudaErrorInvalidDeviceFunction : cudaErrorInvalidResourceHandle);
  function->kernel();
}

LaunchLimits LoadedFunction::limits() const {
  return launchLimits(kernel().unit().dialect == "hip" ? Vendor::Hip : Vendor::Cuda, traits);
}

uint32_t LoadedFunction::maxBlockThreads() const {
  const uint32_t bound = kernel().signature().maxBlockThreads;
  return bound == 0 ? traits.maxBlockThreads : std::min(bound, traits.maxBlockThreads);
}

size_t LoadedFunction::besideStaticShared(size_t totalBytes) const {
  return totalBytes - std::min<size_t>(totalBytes, kernel().signature().staticSharedBytes);
}

size_t LoadedFunction::maxDynamicSharedBytes() const {
  const int chosen = settings().maxDynamicSharedBytes;
  return chosen == FunctionOnDevice::unset ? besideStaticShared(limits().sharedBytes) : chosen;
}

size_t LoadedFunction::optInDynamicSharedBytes() const {
  return besideStaticShared(traits.sharedBytes);
}

namespace {

size_t constantBytes(const UnitSignature &unit) {
  size_t bytes = 0;
  for (const GlobalSignature &global : unit.globals)
    if (global.kind == GlobalKind::Constant)
      bytes += global.size;
  return bytes;
}

int residentBlocks(const LoadedFunction &function, int threads, size_t sharedBytes) {
  const bool fits = std::cmp_less_equal(threads, function.maxBlockThreads()) &&
                    sharedBytes <= function.maxDynamicSharedBytes();
  return fits ? static_cast<int>(function.kernel().residentBlocks(threads, sharedBytes)) : 0;
}

} // namespace

void onFuncGetAttributes(cudaFuncAttributes *attributes, const void *func) {
  check(attributes != nullptr);
  const LoadedFunction function(func);
  const UnitSignature &unit = function.kernel().unit();
  const int version = static_cast<int>(unit.cudaArch / 10);
  const KernelUsage usage =
      function.kernel().usage().value_or(KernelUsage{UINT32_MAX, registersPerThread});
  *attributes = {.sharedSizeBytes = function.kernel().signature().staticSharedBytes,
                 .constSizeBytes = constantBytes(unit),
                 .localSizeBytes = usage.privateBytes,
                 .maxThreadsPerBlock =
                     static_cast<int>(std::min(function.maxBlockThreads(), usage.maxBlockThreads)),
                 .numRegs = static_cast<int>(usage.registers),
                 .ptxVersion = version,
                 .binaryVersion = version,
                 .maxDynamicSharedSizeBytes = static_cast<int>(function.maxDynamicSharedBytes()),
                 .preferredShmemCarveout = function.settings().sharedCarveout};
}

void onFuncGetName(const char **name, const void *func) {
  required(name) = LoadedFunction(func).name().c_str();
}

void onFuncSetAttribute(const void *func, cudaFuncAttribute attr, int value) {
  const LoadedFunction function(func);
  if (attr == cudaFuncAttributeMaxDynamicSharedMemorySize) {
    checkRange(value, 0, static_cast<int>(function.optInDynamicSharedBytes()));
    function.settings().maxDynamicSharedBytes = value;
  } else if (attr == cudaFuncAttributePreferredSharedMemoryCarveout) {
    checkRange<int>(value, cudaSharedmemCarveoutDefault, cudaSharedmemCarveoutMaxShared);
    function.settings().sharedCarveout = value;
  } else {
    checkRange(attr, cudaFuncAttributeClusterDimMustBeSet,
               cudaFuncAttributeClusterSchedulingPolicyPreference);
    refuseUnsupported("thread block clusters");
  }
}

// These two tune a GPU's caches, which changes no result, and cannot be read back.

void onFuncSetCacheConfig(const void *func, cudaFuncCache config) {
  const LoadedFunction function(func);
  checkRange(config, cudaFuncCachePreferNone, cudaFuncCachePreferEqual);
}

void onFuncSetSharedMemConfig(const void *func, cudaSharedMemConfig config) {
  const LoadedFunction function(func);
  checkRange(config, cudaSharedMemBankSizeDefault, cudaSharedMemBankSizeEightByte);
}

void onOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, const void *func,
                                                          int blockSize, size_t sharedMem,
                                                          unsigned flags) {
  const LoadedFunction function(func);
  checkFlags(flags, cudaOccupancyDisableCachingOverride);
  check(blockSize > 0);
  required(numBlocks) = residentBlocks(function, blockSize, sharedMem);
}

void onOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, const void *func, int blockSize,
                                                 size_t sharedMem) {
  onOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(numBlocks, func, blockSize, sharedMem, 0);
}

void onOccupancyAvailableDynamicSMemPerBlock(size_t *sharedMem, const void *func, int numBlocks,
                                             int blockSize) {
  const LoadedFunction function(func);
  check(blockSize > 0);
  checkRange(numBlocks, 1, residentBlocks(function, blockSize, 0));
  const auto sizes = std::views::iota(size_t{1}, function.maxDynamicSharedBytes() + 1);
  const auto fits = [&](size_t bytes) {
    return residentBlocks(function, blockSize, bytes) >= numBlocks;
  };
  required(sharedMem) = std::ranges::partition_point(sizes, fits) - sizes.begin();
}

/// The largest size that keeps the most threads busy.
void onCrosslaneSuggestBlockSize(int *minGridSize, int *blockSize, const void *func,
                                 size_t (*sharedMemFor)(int, void *), void *userData,
                                 int blockSizeLimit, unsigned flags) {
  check(minGridSize != nullptr && blockSize != nullptr && func != nullptr);
  check(sharedMemFor != nullptr && blockSizeLimit >= 0);
  checkFlags(flags, cudaOccupancyDisableCachingOverride);
  const LoadedFunction function(func);
  const int warp = static_cast<int>(function.kernel().unit().warpSize);

  int threads = static_cast<int>(function.maxBlockThreads());
  if (blockSizeLimit != 0)
    threads = std::min(threads, blockSizeLimit);
  int bestBlocks = *blockSize = 0;
  for (; threads > 0; threads = (threads - 1) / warp * warp)
    if (const int blocks = residentBlocks(function, threads, sharedMemFor(threads, userData));
        blocks * threads > bestBlocks * *blockSize) {
      bestBlocks = blocks;
      *blockSize = threads;
    }
  *minGridSize = static_cast<int>(function.device().cores) * bestBlocks;
}

} // namespace crosslane::cuda
