#include "api/opencl/base/Boundary.h"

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

} // namespace

void refuse(cl_int code) { throw Refusal(code); }

cl_int toErrorCode(Fault fault) {
  for (const FaultRow &row : faultCodes)
    if (row.fault == fault)
      return row.code;
  return CL_OUT_OF_RESOURCES;
}

cl_int currentErrorCode() noexcept {
  try {
    throw;
  } catch (const Refusal &refusal) {
    return refusal.code();
  } catch (const Error &error) {
    return toErrorCode(error.fault());
  } catch (const std::bad_alloc &) {
    return CL_OUT_OF_HOST_MEMORY;
  } catch (const std::exception &error) {
    reportError(error.what());
    return CL_OUT_OF_RESOURCES;
  }
}

} // namespace crosslane::opencl
