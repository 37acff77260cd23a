#include "api/opencl/platform/Platform.h"

#include "api/opencl/base/HandlePool.h"
#include "api/opencl/base/Info.h"
#include "api/opencl/platform/DeviceObject.h"
#include "api/opencl/platform/DeviceType.h"
#include "api/opencl/platform/Limits.h"
#include "device/mncore/Dram.h"

namespace crosslane::opencl {
namespace {

constexpr cl_device_type emulatorType = 1 << 6;
constexpr cl_device_type modelTypes = emulatorType | CL_DEVICE_TYPE_ACCELERATOR;
constexpr const char *mnclVersion = "OpenCL 3.0 MNCL Crosslane " CROSSLANE_VERSION;
constexpr const char *mnclProfile = "EMBEDDED_PROFILE";
constexpr cl_uint clockMegahertz = 750;

constexpr InfoRow<Platform> platformInfo[] = {
    row<const char *>(CL_PLATFORM_NAME, [](auto &) { return "Crosslane MNCL"; }),
    row<const char *>(CL_PLATFORM_VENDOR, [](auto &) { return Platform::name; }),
    row<const char *>(CL_PLATFORM_PROFILE, [](auto &) { return mnclProfile; }),
    row<const char *>(CL_PLATFORM_VERSION, [](auto &) { return mnclVersion; }),
    row<const char *>(CL_PLATFORM_EXTENSIONS, [](auto &) { return ""; }),
};

constexpr InfoRow<DeviceObject> deviceInfo[] = {
    row<const char *>(CL_DEVICE_NAME, [](auto &) { return "emu2"; }),
    row<const char *>(CL_DEVICE_VENDOR, [](auto &) { return Platform::name; }),
    row<const char *>(CL_DEVICE_PROFILE, [](auto &) { return mnclProfile; }),
    row<const char *>(CL_DEVICE_VERSION, [](auto &) { return mnclVersion; }),
    row<const char *>(CL_DRIVER_VERSION, [](auto &) { return CROSSLANE_VERSION; }),
    row<const char *>(CL_DEVICE_EXTENSIONS, [](auto &) { return ""; }),
    row<const char *>(CL_DEVICE_IL_VERSION, [](auto &) { return "VSM"; }),
    row<cl_platform_id>(CL_DEVICE_PLATFORM, [](auto &) { return Platform::instance().handle(); }),
    fixed<cl_device_type, modelTypes>(CL_DEVICE_TYPE),
    fixed<cl_uint, 0>(CL_DEVICE_VENDOR_ID),
    fixed<cl_uint, mncore::peCount>(CL_DEVICE_MAX_COMPUTE_UNITS),
    fixed<cl_uint, clockMegahertz>(CL_DEVICE_MAX_CLOCK_FREQUENCY),
    fixed<cl_uint, 64>(CL_DEVICE_ADDRESS_BITS),
    fixed<size_t, 1>(CL_DEVICE_MAX_WORK_GROUP_SIZE),
    fixed<cl_ulong, mncore::boardBytes>(CL_DEVICE_GLOBAL_MEM_SIZE),
    fixed<cl_ulong, mncore::boardBytes>(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
    fixed<cl_command_queue_properties, limits::queueProperties>(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES),
    fixed<size_t, 1>(CL_DEVICE_PROFILING_TIMER_RESOLUTION),
    fixed<cl_bool, CL_TRUE>(CL_DEVICE_AVAILABLE),
    fixed<cl_bool, CL_TRUE>(CL_DEVICE_ENDIAN_LITTLE),
    fixed<cl_bool, CL_FALSE>(CL_DEVICE_COMPILER_AVAILABLE),
    fixed<cl_bool, CL_FALSE>(CL_DEVICE_LINKER_AVAILABLE),
    fixed<cl_bool, CL_FALSE>(CL_DEVICE_IMAGE_SUPPORT),
};

} // namespace

/// No loader stands between a program and us.
const cl_icd_dispatch dispatchTable{};

Platform &Platform::instance() {
  static Platform &only = *new Platform;
  return only;
}

void requireDeviceOfType(cl_device_type wanted, DeviceRequest /*request*/) {
  check(wanted != 0, CL_INVALID_DEVICE_TYPE);
  check((wanted & (modelTypes | CL_DEVICE_TYPE_DEFAULT)) != 0, CL_DEVICE_NOT_FOUND);
}

} // namespace crosslane::opencl

using namespace crosslane::opencl;

cl_int clGetPlatformIDs(cl_uint capacity, cl_platform_id *platforms, cl_uint *count) {
  return boundary([&] {
    check(platforms ? capacity > 0 : count != nullptr);
    setIfWanted(platforms, Platform::instance().handle());
    setIfWanted(count, 1);
  });
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size, void *value,
                         size_t *sizeOut) {
  return boundary(
      [&] { answer(platformInfo, Platform::from(platform), name, {size, value, sizeOut}); });
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value,
                       size_t *sizeOut) {
  return boundary(
      [&] { answer(deviceInfo, DeviceObject::from(device), name, {size, value, sizeOut}); });
}
