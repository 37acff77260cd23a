#include "api/opencl/platform/DeviceObject.h"
#include "api/opencl/platform/DeviceType.h"
#include "api/opencl/platform/Platform.h"

using namespace crosslane::opencl;

// Loaders count devices in every process, to sort the platforms, so a count opens nothing.
cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                      cl_device_id *devices, cl_uint *count) {
  return boundary([&] {
    Platform::from(platform);
    check(devices ? capacity > 0 : count != nullptr);
    setIfWanted(count, 0);
    requireDeviceOfType(type, devices ? DeviceRequest::Fetch : DeviceRequest::Count);
    if (devices)
      *devices = DeviceObject::instance().handle();
    setIfWanted(count, 1);
  });
}

// A root device has no reference count.
cl_int clRetainDevice(cl_device_id device) {
  return boundary([&] { DeviceObject::from(device); });
}

cl_int clReleaseDevice(cl_device_id device) {
  return boundary([&] { DeviceObject::from(device); });
}

// The device lists no way to be partitioned, so none that is asked for is valid.
cl_int clCreateSubDevices(cl_device_id device, const cl_device_partition_property * /*properties*/,
                          cl_uint /*capacity*/, cl_device_id * /*devices*/, cl_uint * /*count*/) {
  return DeviceObject::find(device) ? CL_INVALID_VALUE : CL_INVALID_DEVICE;
}

cl_int clGetHostTimer(cl_device_id device, cl_ulong *hostTime) {
  return boundary([&] {
    DeviceObject::from(device);
    required(hostTime) = timestamp();
  });
}

cl_int clGetDeviceAndHostTimer(cl_device_id device, cl_ulong *deviceTime, cl_ulong *hostTime) {
  return boundary([&] {
    DeviceObject::from(device);
    check(deviceTime && hostTime);
    *deviceTime = *hostTime = timestamp();
  });
}
