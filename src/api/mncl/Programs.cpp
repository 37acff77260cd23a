#include "api/mncl/Program.h"
#include "api/mncl/Refusal.h"
#include "api/opencl/base/Info.h"
#include "ir/MnclBinary.h"

#include <fmt/core.h>

using namespace crosslane;
using namespace crosslane::mncl;
using namespace crosslane::opencl;

namespace {

constexpr InfoRow<Program> programInfo[] = {
    row<cl_uint, &Program::referenceCount>(CL_PROGRAM_REFERENCE_COUNT),
    row<cl_context, &Program::contextHandle>(CL_PROGRAM_CONTEXT),
    fixed<cl_uint, 1>(CL_PROGRAM_NUM_DEVICES),
    row<cl_device_id>(CL_PROGRAM_DEVICES,
                      [](auto &self) { return self.context().device().handle(); }),
    fixed<size_t, 1>(CL_PROGRAM_NUM_KERNELS),
    row<std::string>(CL_PROGRAM_KERNEL_NAMES,
                     [](auto &self) { return self.entry ? self.entry->name : ""; }),
};

constexpr InfoRow<Program> buildInfo[] = {
    fixed<cl_build_status, CL_BUILD_SUCCESS>(CL_PROGRAM_BUILD_STATUS),
    fixed<cl_program_binary_type, CL_PROGRAM_BINARY_TYPE_EXECUTABLE>(CL_PROGRAM_BINARY_TYPE),
    row<const char *>(CL_PROGRAM_BUILD_OPTIONS, [](auto &) { return ""; }),
    row<const char *>(CL_PROGRAM_BUILD_LOG, [](auto &) { return ""; }),
};

Ref<Program> loadBinary(Context &context, std::string_view bytes) {
  try {
    MnclBinary binary = readMnclBinary(bytes);
    auto code = mncore::assemble(binary.vsm, binary.kernel.file);
    return make<Program>(context, std::move(code), std::move(binary.kernel));
  } catch (const std::runtime_error &error) {
    refuseAloud(context, CL_INVALID_BINARY,
                fmt::format("clCreateProgramWithBinary cannot load the binary: {}", error.what()));
  }
}

} // namespace

cl_program clCreateProgramWithBinary(cl_context context, cl_uint deviceCount,
                                     const cl_device_id *devices, const size_t *lengths,
                                     const unsigned char **binaries, cl_int *statuses,
                                     cl_int *code) {
  return boundary(code, [&] {
    Context &owner = Context::from(context);
    opencl::check(deviceCount == 1 && devices && lengths && binaries);
    DeviceObject::from(*devices);
    setIfWanted(statuses, CL_INVALID_VALUE);
    if (!*binaries || *lengths == 0)
      refuseAloud(owner, CL_INVALID_VALUE, "clCreateProgramWithBinary was given an empty binary");
    setIfWanted(statuses, CL_INVALID_BINARY);
    const Ref program = loadBinary(owner, {reinterpret_cast<const char *>(*binaries), *lengths});
    setIfWanted(statuses, CL_SUCCESS);
    return publish(program);
  });
}

cl_program clCreateProgramWithIL(cl_context context, const void *text, size_t length,
                                 cl_int *code) {
  return boundary(code, [&] {
    Context &owner = Context::from(context);
    opencl::check(text && length != 0);
    std::string_view vsm(static_cast<const char *>(text), length);
    if (vsm.ends_with('\0'))
      vsm.remove_suffix(1);
    try {
      return publish(make<Program>(owner, mncore::assemble(vsm, "<VSM>"), std::nullopt));
    } catch (const mncore::AssemblyError &error) {
      refuseAloud(owner, CL_INVALID_VALUE,
                  fmt::format("clCreateProgramWithIL cannot assemble the text:\n{}", error.what()));
    }
  });
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint /*count*/, const char ** /*texts*/,
                                     const size_t * /*lengths*/, cl_int *code) {
  return boundary(code, [&]() -> cl_program {
    refuseAloud(Context::from(context), CL_INVALID_OPERATION,
                "MNCL has no clCreateProgramWithSource; compile the kernel with mnclc, and load it "
                "with clCreateProgramWithBinary");
  });
}

cl_int clBuildProgram(cl_program program, cl_uint deviceCount, const cl_device_id *devices,
                      const char * /*options*/, void(CL_CALLBACK *callback)(cl_program, void *),
                      void *data) {
  return boundary([&] {
    Program::from(program);
    opencl::check((deviceCount == 0) == (devices == nullptr) && (callback || !data));
    for (cl_device_id device : std::span(devices, deviceCount))
      DeviceObject::from(device);
    if (callback)
      callback(program, data);
  });
}

cl_int clRetainProgram(cl_program program) { return retainHandle<Program>(program); }
cl_int clReleaseProgram(cl_program program) { return releaseHandle<Program>(program); }

cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t size, void *value,
                        size_t *sizeOut) {
  return boundary(
      [&] { answer(programInfo, Program::from(program), name, {size, value, sizeOut}); });
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name,
                             size_t size, void *value, size_t *sizeOut) {
  return boundary([&] {
    const Program &self = Program::from(program);
    DeviceObject::from(device);
    answer(buildInfo, self, name, {size, value, sizeOut});
  });
}
