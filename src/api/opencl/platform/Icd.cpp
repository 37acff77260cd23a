// What the ICD loader sees of us: the dispatch table and the look-up of functions by name.
#include "api/opencl/base/HandlePool.h"
#include "api/opencl/platform/Platform.h"

#include <string_view>
#include <tuple>

namespace crosslane::opencl {
namespace {

template <cl_int Code, typename Result, typename... Parameters>
Result refusingCall([[maybe_unused]] Parameters... arguments) {
  reportError("this OpenCL device cannot share objects with OpenGL or EGL");
  if constexpr (std::is_pointer_v<Result>) {
    setIfWanted(std::get<sizeof...(Parameters) - 1>(std::tie(arguments...)), Code);
    return nullptr;
  } else {
    return Code;
  }
}

template <cl_int Code, typename... Slots> constexpr void refuseSharing(Slots &...slots) {
  ((slots = refusingCall<Code>), ...);
}

/// Only Direct3D's slots stay null: they have no type here, and no loader calls them.
constexpr cl_icd_dispatch makeDispatchTable() {
  cl_icd_dispatch table{};
#define ENTRY(name) table.name = name;
#include "api/opencl/platform/EntryPoints.def"
#undef ENTRY
  table.clGetPlatformIDs = clIcdGetPlatformIDsKHR;
  table.clGetKernelSubGroupInfoKHR = clGetKernelSubGroupInfo;
  table.clRetainDeviceEXT = clRetainDevice;
  table.clReleaseDeviceEXT = clReleaseDevice;
  table.clCreateSubDevicesEXT = [](cl_device_id device, auto, auto... rest) {
    return clCreateSubDevices(device, nullptr, rest...);
  };

  refuseSharing<CL_INVALID_CONTEXT>(
      table.clCreateFromGLBuffer, table.clCreateFromGLTexture, table.clCreateFromGLTexture2D,
      table.clCreateFromGLTexture3D, table.clCreateFromGLRenderbuffer,
      table.clCreateEventFromGLsyncKHR, table.clEnqueueAcquireGLObjects,
      table.clEnqueueReleaseGLObjects);
  refuseSharing<CL_INVALID_GL_OBJECT>(table.clGetGLObjectInfo, table.clGetGLTextureInfo);
  refuseSharing<CL_INVALID_OPERATION>(
      table.clGetGLContextInfoKHR, table.clCreateFromEGLImageKHR, table.clCreateEventFromEGLSyncKHR,
      table.clEnqueueAcquireEGLObjectsKHR, table.clEnqueueReleaseEGLObjectsKHR);
  return table;
}

struct NamedFunction {
  std::string_view name;
  void *address;
};

void *findFunction(std::string_view name) {
  const NamedFunction functions[] = {
      {"clIcdGetPlatformIDsKHR", reinterpret_cast<void *>(clIcdGetPlatformIDsKHR)},
      // Not an extension, but ocl-icd asks for it this way.
      {"clGetPlatformInfo", reinterpret_cast<void *>(clGetPlatformInfo)},
      {"clGetKernelSubGroupInfoKHR", reinterpret_cast<void *>(clGetKernelSubGroupInfo)},
      {"clGetKernelSuggestedLocalWorkSizeKHR",
       reinterpret_cast<void *>(clGetKernelSuggestedLocalWorkSizeKHR)},
      {"clCreateCommandQueueWithPropertiesKHR",
       reinterpret_cast<void *>(clCreateCommandQueueWithProperties)},
  };
  for (const NamedFunction &function : functions)
    if (function.name == name)
      return function.address;
  return nullptr;
}

} // namespace

constinit const cl_icd_dispatch dispatchTable = makeDispatchTable();

} // namespace crosslane::opencl

using namespace crosslane::opencl;

void *clGetExtensionFunctionAddress(const char *name) {
  return name ? findFunction(name) : nullptr;
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name) {
  return Platform::find(platform) ? clGetExtensionFunctionAddress(name) : nullptr;
}
