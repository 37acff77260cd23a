#include "api/opencl/platform/DeviceObject.h"

#include <bit>
#include <chrono>

namespace crosslane::opencl {

DeviceObject::DeviceObject() : device(*openDevice().release()) { addOwner(); }

DeviceObject &DeviceObject::instance() {
  static DeviceObject &only = *new DeviceObject;
  return only;
}

size_t DeviceObject::maxAllocationBytes() const { return traits().memoryBytes / 2; }

// The rest is room for aligning each local argument, so that a kernel can have all that we report.
size_t DeviceObject::localMemoryBytes() const { return std::bit_floor(traits().sharedBytes - 1); }

cl_ulong timestamp() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace crosslane::opencl
