#include "api/opencl/platform/DeviceObject.h"
#include "runtime/Devices.h"

namespace crosslane::opencl {

// The model of the board runs on the host's threads, whatever device is selected.
std::unique_ptr<Device> openDevice() { return findDevice("cpu").kind.create(0); }

} // namespace crosslane::opencl
