// What the device says about itself. A field that is not set here is 0: the feature is missing, or
// the figure is unknown.
#include "api/cuda/Devices.h"
#include "api/cuda/LaunchLimits.h"
#include "api/cuda/Registry.h"

#include <algorithm>
#include <climits>
#include <cstring>
#include <fmt/format.h>
#include <span>

namespace crosslane::cuda {
namespace {

/// The AMD architecture that a HIP program is told of: one with the warp size it was built for.
struct AmdArchitecture {
  std::string_view name;
  int major;
};
constexpr AmdArchitecture withNarrowWarps = {"gfx1100", 11};
constexpr AmdArchitecture withWideWarps = {"gfx90a", 9};

std::string busIdOf(const DeviceTraits &traits) {
  const auto [domain, bus, device] = traits.gpu.value_or(GpuTraits()).pciAddress;
  return fmt::format("{:04X}:{:02X}:{:02X}.0", domain, bus, device);
}

/// Cuts the text short if need be.
void copyText(std::string_view text, std::span<char> buffer) {
  buffer[text.copy(buffer.data(), buffer.size() - 1)] = '\0';
}

std::span<char> callersBuffer(char *start, int length) {
  check(start != nullptr && length > 0);
  return {start, static_cast<size_t>(length)};
}

void describeIdentity(cudaDeviceProp &prop, const DeviceTraits &traits) {
  copyText(traits.name, prop.name);
  copyText(traits.id, prop.uuid.bytes);
  const ProgramTarget target = programTarget();
  prop.warpSize = static_cast<int>(target.warpSize);
  prop.major = static_cast<int>(target.cudaArch / 100);
  prop.minor = static_cast<int>(target.cudaArch % 100 / 10);
  // Programs turn `clock()` into time with this.
  prop.clockRate = static_cast<int>(traits.clockKilohertz);
  prop.multiProcessorCount = static_cast<int>(traits.cores);
  prop.singleToDoublePrecisionPerfRatio = 2;
}

void describeLaunches(cudaDeviceProp &prop, const DeviceTraits &traits, Vendor vendor) {
  const LaunchLimits limits = launchLimits(vendor, traits);
  std::ranges::copy(limits.maxBlock, prop.maxThreadsDim);
  std::ranges::copy(limits.maxGrid, prop.maxGridSize);
  prop.maxThreadsPerBlock = static_cast<int>(traits.maxBlockThreads);
  prop.maxBlocksPerMultiProcessor = blocksPerMultiprocessor;
  prop.maxThreadsPerMultiProcessor = prop.maxThreadsPerBlock * blocksPerMultiprocessor;
  prop.regsPerBlock = prop.maxThreadsPerBlock * registersPerThread;
  prop.regsPerMultiprocessor = prop.maxThreadsPerMultiProcessor * registersPerThread;
  prop.sharedMemPerBlock = limits.sharedBytes;
  prop.sharedMemPerBlockOptin = traits.sharedBytes;
  prop.sharedMemPerMultiprocessor = traits.sharedBytes * blocksPerMultiprocessor;
  prop.concurrentKernels = prop.deviceOverlap = prop.asyncEngineCount = 1;
  prop.streamPrioritiesSupported = prop.cooperativeLaunch = 1;
}

void describeMemory(cudaDeviceProp &prop, const DeviceTraits &traits) {
  prop.totalGlobalMem = traits.memoryBytes;
  prop.totalConstMem = size_t{64} * 1024;
  prop.memPitch = INT_MAX;
  prop.textureAlignment = prop.texturePitchAlignment = prop.surfaceAlignment = allocationAlignment;
  prop.l2CacheSize = static_cast<int>(std::min<size_t>(traits.cacheBytes, INT_MAX));
  prop.globalL1CacheSupported = prop.localL1CacheSupported = 1;
  prop.unifiedAddressing = prop.canMapHostMemory = prop.memoryPoolsSupported = 1;
  prop.managedMemory = prop.concurrentManagedAccess = 1;
  prop.hostRegisterSupported = prop.hostRegisterReadOnlySupported = 1;
  prop.canUseHostPointerForRegisteredMem = 1;
  prop.pageableMemoryAccess = prop.pageableMemoryAccessUsesHostPageTables =
      prop.directManagedMemAccessFromHost = prop.hostNativeAtomicSupported =
          static_cast<int>(traits.sharesHostMemory);
}

/// Those of recent GPUs, within which all arrays here may be.
void describeTextures(cudaDeviceProp &prop) {
  const auto set = [](std::span<int> limits, std::initializer_list<int> values) {
    std::ranges::copy(values, limits.begin());
  };
  constexpr int line = 32768, volume = 16384, layers = 2048;
  prop.maxTexture1D = 4 * line;
  prop.maxTexture1DLinear = 1 << 28;
  prop.maxTexture1DMipmap = prop.maxTextureCubemap = prop.maxSurface1D = prop.maxSurfaceCubemap =
      line;
  for (auto *plane : {&prop.maxTexture2D, &prop.maxSurface2D})
    set(*plane, {4 * line, 2 * line});
  for (auto *plane : {&prop.maxTexture2DMipmap, &prop.maxTexture2DGather})
    set(*plane, {line, line});
  set(prop.maxTexture2DLinear, {4 * line, 65000, 2097120});
  for (auto *box : {&prop.maxTexture3D, &prop.maxTexture3DAlt, &prop.maxSurface3D})
    set(*box, {volume, volume, volume});
  for (auto *stack : {&prop.maxTexture1DLayered, &prop.maxSurface1DLayered,
                      &prop.maxTextureCubemapLayered, &prop.maxSurfaceCubemapLayered})
    set(*stack, {line, layers});
  for (auto *stack : {&prop.maxTexture2DLayered, &prop.maxSurface2DLayered})
    set(*stack, {line, line, layers});
}

void describeGpu(cudaDeviceProp &prop, const GpuTraits &gpu) {
  std::ranges::copy(gpu.uuid, prop.uuid.bytes);
  prop.major = static_cast<int>(gpu.capability / 10);
  prop.minor = static_cast<int>(gpu.capability % 10);
  prop.maxBlocksPerMultiProcessor = static_cast<int>(gpu.blocksPerCore);
  prop.maxThreadsPerMultiProcessor = static_cast<int>(gpu.threadsPerCore);
  prop.sharedMemPerMultiprocessor = gpu.sharedBytesPerCore;
  prop.asyncEngineCount = static_cast<int>(gpu.copyEngines);
  prop.memoryClockRate = static_cast<int>(gpu.memoryKilohertz);
  prop.memoryBusWidth = static_cast<int>(gpu.memoryBusBits);
  prop.pciDomainID = static_cast<int>(gpu.pciAddress[0]);
  prop.pciBusID = static_cast<int>(gpu.pciAddress[1]);
  prop.pciDeviceID = static_cast<int>(gpu.pciAddress[2]);
}

cudaDeviceProp describe(int device, Vendor vendor) {
  const DeviceTraits &traits = traitsOf(device);
  cudaDeviceProp prop{};
  describeIdentity(prop, traits);
  describeLaunches(prop, traits, vendor);
  describeMemory(prop, traits);
  describeTextures(prop);
  if (traits.gpu)
    describeGpu(prop, *traits.gpu);
  return prop;
}

hipDeviceProp_t describeForHip(int device) {
  const cudaDeviceProp common = describe(device, Vendor::Hip);
  hipDeviceProp_t prop{};
  static_assert(offsetof(hipDeviceProp_t, reserved) == offsetof(cudaDeviceProp, reserved));
  std::memcpy(&prop, &common, offsetof(cudaDeviceProp, reserved));

  const AmdArchitecture &architecture = prop.warpSize == 64 ? withWideWarps : withNarrowWarps;
  copyText(architecture.name, prop.gcnArchName);
  prop.major = architecture.major;
  prop.minor = 0;
  prop.maxSharedMemoryPerMultiProcessor = prop.sharedMemPerMultiprocessor;
  prop.clockInstructionRate = prop.clockRate;
  prop.arch = {.hasGlobalInt32Atomics = 1,
               .hasGlobalFloatAtomicExch = 1,
               .hasSharedInt32Atomics = 1,
               .hasSharedFloatAtomicExch = 1,
               .hasFloatAtomicAdd = 1,
               .hasGlobalInt64Atomics = 1,
               .hasSharedInt64Atomics = 1,
               .hasDoubles = 1,
               .hasWarpVote = 1,
               .hasWarpBallot = 1,
               .hasWarpShuffle = 1,
               .hasFunnelShift = 1,
               .hasThreadFenceSystem = 1,
               .hasSyncThreadsExt = 1,
               .hasSurfaceFuncs = 1,
               .has3dGrid = 1};
  return prop;
}

} // namespace

void onGetDeviceProperties(cudaDeviceProp *prop, int device) {
  required(prop) = describe(device, Vendor::Cuda);
}

void onGetDeviceProperties(hipDeviceProp_t *prop, int device) {
  required(prop) = describeForHip(device);
}

void onDeviceGetName(char *name, int length, hipDevice_t device) {
  copyText(traitsOf(device).name, callersBuffer(name, length));
}

void onDeviceGetUuid(hipUUID *uuid, hipDevice_t device) {
  required(uuid) = describeForHip(device).uuid;
}

void onDeviceTotalMem(size_t *bytes, hipDevice_t device) {
  required(bytes) = traitsOf(device).memoryBytes;
}

void onDeviceComputeCapability(int *majorVersion, int *minorVersion, hipDevice_t device) {
  const hipDeviceProp_t prop = describeForHip(device);
  required(majorVersion) = prop.major;
  required(minorVersion) = prop.minor;
}

void onDeviceGetPCIBusId(char *pciBusId, int length, int device) {
  const std::string busId = busIdOf(traitsOf(device));
  copyText(busId, callersBuffer(pciBusId, length));
  check(pciBusId == busId); // Else it was cut short.
}

void onDeviceGetByPCIBusId(int *device, const char *pciBusId) {
  check(pciBusId != nullptr && std::strchr(pciBusId, ':') != nullptr);
  int ordinal = 0;
  while (strcasecmp(pciBusId, busIdOf(traitsOf(ordinal)).c_str()) != 0)
    ++ordinal; // Past the last, traitsOf refuses it.
  required(device) = ordinal;
}

} // namespace crosslane::cuda
