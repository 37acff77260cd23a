#include "api/metal/base/DeviceObject.h"

#include "api/metal/base/Boundary.h"
#include "api/metal/base/Limits.h"
#include "runtime/Devices.h"

namespace crosslane::metal {
namespace {

/// The families whose compute features kernels have here: Apple 1 to 7, Mac 1 and 2, the common
/// ones, and Metal 3.
constexpr std::pair<long, long> families[] = {
    {1001, 1007}, {2001, 2002}, {3001, 3003}, {5001, 5001}};

} // namespace

DeviceObject::DeviceObject()
    : Object("MTLDevice"), runtime(createPrivateDevice()), graph(runtime->executor()) {
  retain();
  if (Monitor *monitor = activeMonitor())
    monitor->deviceServes(*runtime, "metal");
}

DeviceObject &DeviceObject::instance() {
  static DeviceObject &device = *new DeviceObject;
  return device;
}

} // namespace crosslane::metal

using namespace crosslane::metal;

CmtlDevice *cmtlDevice() try {
  return Handle{&DeviceObject::instance()};
} catch (const crosslane::Error &) { // The runtime has said why.
  return nullptr;
}

CmtlDeviceInfo cmtlDeviceInfo(const CmtlDevice *device) {
  return with<DeviceObject>(device, [](DeviceObject &self) {
    const crosslane::DeviceTraits &traits = self.runtime->traits();
    return CmtlDeviceInfo{.name = traits.name.c_str(),
                          .maxThreadsPerThreadgroup = {maxThreadgroupThreads, maxThreadgroupThreads,
                                                       maxThreadgroupThreads},
                          .maxThreadgroupMemoryLength = maxThreadgroupBytes,
                          .maxBufferLength = self.maxBufferBytes(),
                          .recommendedMaxWorkingSetSize = traits.memoryBytes / 4 * 3,
                          .currentAllocatedSize = self.allocatedBytes,
                          .linearTextureAlignment = linearTextureAlignment,
                          .registryID = std::hash<std::string>()(traits.id)};
  });
}

bool cmtlDeviceSupportsFamily(const CmtlDevice *device, long family) {
  return device && std::ranges::any_of(families, [&](const auto &range) {
           return range.first <= family && family <= range.second;
         });
}
