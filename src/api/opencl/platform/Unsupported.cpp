// The calls of OpenCL 3.0's optional parts that the device does not report.
#include "api/opencl/platform/Context.h"
#include "api/opencl/programs/Program.h"

using namespace crosslane::opencl;

namespace {

/// The specification's code does not name the feature, so the user is told too.
[[noreturn]] void refuseUnsupported(const Context &context, const std::string &feature,
                                    cl_int code = CL_INVALID_OPERATION) {
  const std::string message = "this OpenCL device has no " + feature;
  crosslane::reportError(message);
  context.refuse(code, message);
}

} // namespace

cl_mem clCreatePipe(cl_context context, cl_mem_flags, cl_uint, cl_uint, const cl_pipe_properties *,
                    cl_int *code) {
  return boundary(code, [&]() -> cl_mem { refuseUnsupported(Context::from(context), "pipes"); });
}

cl_int clGetPipeInfo(cl_mem, cl_pipe_info, size_t, void *, size_t *) {
  return CL_INVALID_MEM_OBJECT;
}

cl_int clSetDefaultDeviceCommandQueue(cl_context context, cl_device_id device, cl_command_queue) {
  return boundary([&] {
    const Context &owner = Context::from(context);
    DeviceObject::from(device);
    refuseUnsupported(owner, "on-device queues");
  });
}

cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint deviceCount,
                                             const cl_device_id *devices, const char *names,
                                             cl_int *code) {
  return boundary(code, [&]() -> cl_program {
    const Context &owner = Context::from(context);
    check(devices && names);
    checkDeviceList(deviceCount, devices);
    refuseUnsupported(owner, "built-in kernels", CL_INVALID_VALUE);
  });
}

cl_program clCreateProgramWithIL(cl_context context, const void *, size_t, cl_int *code) {
  return boundary(code, [&]() -> cl_program {
    refuseUnsupported(Context::from(context), "support for SPIR-V; build from source");
  });
}

cl_int clSetProgramSpecializationConstant(cl_program program, cl_uint, size_t, const void *) {
  return boundary([&] {
    refuseUnsupported(Program::from(program).context(), "SPIR-V specialisation constants");
  });
}

cl_int clSetProgramReleaseCallback(cl_program program, void(CL_CALLBACK *)(cl_program, void *),
                                   void *) {
  return boundary(
      [&] { refuseUnsupported(Program::from(program).context(), "program-scope destructors"); });
}
