#include "device/nvidia/Traits.h"

#include "compiler/PtxAbi.h"
#include "device/nvidia/Driver.h"

#include <fmt/format.h>

namespace crosslane::nvidia {
namespace {

/// Of CUdevice_attribute.
enum Attribute : uint8_t {
  BlockThreads = 1,
  BlockX = 2,
  BlockY = 3,
  BlockZ = 4,
  CoreKilohertz = 13,
  Multiprocessors = 16,
  PciBus = 33,
  PciDevice = 34,
  MemoryKilohertz = 36,
  MemoryBusBits = 37,
  CacheBytes = 38,
  ThreadsPerCore = 39,
  CopyEngines = 40,
  PciDomain = 50,
  MajorCapability = 75,
  MinorCapability = 76,
  SharedBytesPerCore = 81,
  MostSharedBytes = 97,
  BlocksPerCore = 106,
};

uint32_t attributeOf(int gpu, Attribute attribute) {
  int value = 0;
  driver().deviceAttribute(&value, attribute, gpu);
  return value;
}

uint32_t capabilityOf(int gpu) {
  return (attributeOf(gpu, MajorCapability) * 10) + attributeOf(gpu, MinorCapability);
}

std::string nameOf(int gpu) {
  std::array<char, 256> name{};
  driver().deviceName(name.data(), name.size() - 1, gpu);
  return name.data();
}

} // namespace

int gpuAt(uint32_t ordinal) {
  int count = 0;
  driver().deviceCount(&count);
  if (std::cmp_greater_equal(ordinal, count))
    throw Error(Fault::InvalidDevice,
                fmt::format("there is no device nvidia:{}; the driver has {}, counting from 0",
                            ordinal, count));
  int gpu = 0;
  driver().device(&gpu, static_cast<int>(ordinal));
  if (const uint32_t capability = capabilityOf(gpu); capability < ptx::oldestCapability)
    throw Error(
        Fault::InvalidDevice,
        fmt::format("the {} is too old: it has compute capability {:.1f}, and {:.1f} is needed",
                    nameOf(gpu), capability / 10.0, ptx::oldestCapability / 10.0));
  return gpu;
}

DeviceTraits traitsOf(int gpu, uint32_t ordinal) {
  const auto of = [&](Attribute attribute) { return attributeOf(gpu, attribute); };
  DeviceTraits traits{.id = fmt::format("nvidia:{}", ordinal),
                      .name = fmt::format("Crosslane GPU ({})", nameOf(gpu)),
                      .cores = of(Multiprocessors),
                      .clockKilohertz = 1'000'000,
                      .vectorBytes = sizeof(float),
                      .coreMegahertz = of(CoreKilohertz) / 1000,
                      .cacheLineBytes = 128,
                      .cacheBytes = of(CacheBytes),
                      .maxBlockThreads = of(BlockThreads),
                      .maxBlock = {of(BlockX), of(BlockY), of(BlockZ)},
                      // A launch that the hardware cannot hold is cut into pieces.
                      .maxGrid = {INT32_MAX, INT32_MAX, INT32_MAX},
                      .sharedBytes = of(MostSharedBytes),
                      .gpu = GpuTraits{.capability = capabilityOf(gpu),
                                       .blocksPerCore = of(BlocksPerCore),
                                       .threadsPerCore = of(ThreadsPerCore),
                                       .sharedBytesPerCore = of(SharedBytesPerCore),
                                       .copyEngines = of(CopyEngines),
                                       .memoryKilohertz = of(MemoryKilohertz),
                                       .memoryBusBits = of(MemoryBusBits),
                                       .pciAddress = {of(PciDomain), of(PciBus), of(PciDevice)}}};
  driver().deviceMemory(&traits.memoryBytes, gpu);
  driver().deviceUuid(traits.gpu->uuid.data(), gpu);
  return traits;
}

} // namespace crosslane::nvidia
