#include "api/opencl/platform/DeviceType.h"

#include "api/opencl/base/Boundary.h"
#include "api/opencl/platform/DeviceObject.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace crosslane::opencl {
namespace {

constexpr cl_device_type knownTypes = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU |
                                      CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR |
                                      CL_DEVICE_TYPE_CUSTOM;

std::string_view setting() {
  const char *value = std::getenv("CROSSLANE_OPENCL_TYPE");
  return value ? value : "";
}

cl_device_type typeFromSetting() {
  const std::string_view value = setting();
  if (value.empty() && DeviceObject::instance().traits().gpu)
    return CL_DEVICE_TYPE_GPU;
  if (value.empty() || value == "cpu")
    return CL_DEVICE_TYPE_CPU;
  if (value == "gpu")
    return CL_DEVICE_TYPE_GPU;
  const std::string message =
      "CROSSLANE_OPENCL_TYPE is '" + std::string(value) + "', but must be one of: cpu, gpu";
  static std::atomic_flag reported;
  if (!reported.test_and_set())
    reportError(message);
  throw Error(Fault::InvalidSetting, message);
}

/// How the program's search for a device stands.
enum class Search : uint8_t { Open, CountedNoGpu, FetchedNoGpu, HasDevice };
std::atomic<Search> search = Search::Open;

/// Only at the end is it known that the program did not go on to ask for a CPU. Loaders and
/// listing tools count GPUs too, so a count matters only if the program failed.
void adviseAtExit(int status, void * /*unused*/) {
  if (search == Search::FetchedNoGpu || (search == Search::CountedNoGpu && status != 0))
    std::fputs("crosslane: note: the program asked for an OpenCL GPU, and this device is a CPU; "
               "set CROSSLANE_OPENCL_TYPE=gpu to offer it as one\n",
               stderr);
}

void noteSearch(Search now) {
  if (search != Search::HasDevice)
    search = now;
}

void noteMissingGpu(DeviceRequest request) {
  noteSearch(request == DeviceRequest::Fetch ? Search::FetchedNoGpu : Search::CountedNoGpu);
  static std::atomic_flag registered;
  if (!registered.test_and_set())
    on_exit(adviseAtExit, nullptr);
}

} // namespace

cl_device_type presentedType() {
  static const cl_device_type type = typeFromSetting();
  return type;
}

void requireDeviceOfType(cl_device_type wanted, DeviceRequest request) {
  check(wanted == CL_DEVICE_TYPE_ALL || (wanted != 0 && (wanted & ~knownTypes) == 0),
        CL_INVALID_DEVICE_TYPE);
  // A program that insists on a CPU ran before its machine had a GPU, and still does.
  const bool standsIn = (wanted & CL_DEVICE_TYPE_CPU) && setting().empty();
  if (standsIn || wanted & (presentedType() | CL_DEVICE_TYPE_DEFAULT)) {
    noteSearch(request == DeviceRequest::Fetch ? Search::HasDevice : Search::Open);
    return;
  }
  if ((wanted & CL_DEVICE_TYPE_GPU) && setting().empty())
    noteMissingGpu(request);
  refuse(CL_DEVICE_NOT_FOUND);
}

} // namespace crosslane::opencl
