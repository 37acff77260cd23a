#include "api/opencl/base/Boundary.h"

#include "api/opencl/base/ErrorNames.h"

#include <new>

namespace crosslane::opencl {
namespace {

struct FaultRow {
  Fault fault;
  cl_int code;
};

/// OpenCL has one code, CL_OUT_OF_RESOURCES, for all the rest, a kernel's faults among them.
constexpr FaultRow faultCodes[] = {
    {Fault::InvalidValue, CL_INVALID_VALUE},
    {Fault::InvalidLaunchShape, CL_INVALID_WORK_GROUP_SIZE},
    {Fault::InvalidDevice, CL_DEVICE_NOT_FOUND},
    {Fault::InvalidSetting, CL_DEVICE_NOT_FOUND},
    {Fault::OutOfMemory, CL_MEM_OBJECT_ALLOCATION_FAILURE},
    {Fault::InvalidImage, CL_INVALID_PROGRAM_EXECUTABLE},
    {Fault::CompileFailed, CL_INVALID_PROGRAM_EXECUTABLE},
    {Fault::KernelNotFound, CL_INVALID_KERNEL_NAME},
    {Fault::Unsupported, CL_INVALID_OPERATION},
    {Fault::NotPermitted, CL_INVALID_OPERATION},
};

/// Tells the checker, if there is one. Programs probe with queries, and release what they never
/// made.
cl_int failWith(cl_int code, const char *function, FailedCall call) {
  Monitor *monitor = activeMonitor();
  const std::string_view name = function ? function : "";
  if (!monitor || !name.starts_with("cl"))
    return code;
  call.name = name;
  call.error = errorName(code);
  call.matters = !name.starts_with("clGet") && !name.starts_with("clRe");
  monitor->callFailed(call);
  return code;
}

} // namespace

void refuse(cl_int code) { throw Refusal(code); }

cl_int toErrorCode(Fault fault) {
  for (const FaultRow &row : faultCodes)
    if (row.fault == fault)
      return row.code;
  return CL_OUT_OF_RESOURCES;
}

cl_int currentErrorCode(const char *function) noexcept {
  try {
    throw;
  } catch (const Refusal &refusal) {
    return failWith(refusal.code(), function, {.reason = refusal.cause, .memory = refusal.memory});
  } catch (const Error &error) {
    return failWith(toErrorCode(error.fault()), function, {.reason = error.what()});
  } catch (const std::bad_alloc &) {
    return CL_OUT_OF_HOST_MEMORY;
  } catch (const std::exception &error) {
    reportError(error.what());
    return CL_OUT_OF_RESOURCES;
  }
}

} // namespace crosslane::opencl
