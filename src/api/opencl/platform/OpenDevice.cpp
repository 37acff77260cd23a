#include "api/opencl/platform/DeviceObject.h"
#include "runtime/Devices.h"

namespace crosslane::opencl {

// A device of our own, so that a fault or a reset in CUDA code of the process leaves it whole.
std::unique_ptr<Device> openDevice() { return createPrivateDevice(); }

} // namespace crosslane::opencl
