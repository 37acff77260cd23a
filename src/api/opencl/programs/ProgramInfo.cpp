#include "api/opencl/base/Info.h"
#include "api/opencl/programs/Program.h"

namespace crosslane::opencl {
namespace {

size_t binarySize(const Program &program) {
  const BuildState state = program.state();
  return state.binary ? state.binary->bytes().size() : 0;
}

/// The caller's buffer is not filled but read: it holds the address to copy to.
void copyBinary(const Program &program, const InfoReply &reply) {
  setIfWanted(reply.sizeOut, sizeof(char *));
  if (!reply.out)
    return;
  check(reply.capacity >= sizeof(char *));
  const BuildState state = program.state();
  if (char *to = *static_cast<char **>(reply.out); to && state.binary)
    std::ranges::copy(state.binary->bytes(), to);
}

size_t kernelCount(const Program &program) {
  return program.state().executable()->signature().kernels.size();
}

std::string kernelNames(const Program &program) {
  const BuildState state = program.state();
  std::string names;
  for (const KernelSignature &kernel : state.executable()->signature().kernels)
    names.append(names.empty() ? "" : ";").append(kernel.name);
  return names;
}

bool hasConstructors(const Program &program) {
  return !program.state().executable()->signature().initialisers.empty();
}

bool hasDestructors(const Program &program) {
  std::ignore = program.state().executable();
  return false;
}

constexpr InfoRow<Program> programInfo[] = {
    row<cl_uint, &Program::referenceCount>(CL_PROGRAM_REFERENCE_COUNT),
    row<cl_context, &Program::contextHandle>(CL_PROGRAM_CONTEXT),
    fixed<cl_uint, 1>(CL_PROGRAM_NUM_DEVICES),
    row<cl_device_id>(CL_PROGRAM_DEVICES,
                      [](auto &self) { return self.context().device().handle(); }),
    row<std::string_view, &Program::source>(CL_PROGRAM_SOURCE),
    row<std::span<char>>(CL_PROGRAM_IL, [](auto &) { return std::span<char>(); }),
    row<size_t, binarySize>(CL_PROGRAM_BINARY_SIZES),
    {CL_PROGRAM_BINARIES, copyBinary},
    row<size_t, kernelCount>(CL_PROGRAM_NUM_KERNELS),
    row<std::string, kernelNames>(CL_PROGRAM_KERNEL_NAMES),
    row<cl_bool, hasConstructors>(CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT),
    row<cl_bool, hasDestructors>(CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT),
};

cl_program_binary_type binaryType(const BuildState &state) {
  return state.binary ? state.binary->type() : CL_PROGRAM_BINARY_TYPE_NONE;
}

size_t globalVariableBytes(const BuildState &state) {
  size_t total = 0;
  if (state.binary)
    for (const GlobalSignature &global : state.binary->signature().globals)
      total += global.kind == GlobalKind::Device ? global.size : 0;
  return total;
}

constexpr InfoRow<BuildState> buildInfo[] = {
    row<cl_build_status, &BuildState::status>(CL_PROGRAM_BUILD_STATUS),
    row<std::string_view, &BuildState::options>(CL_PROGRAM_BUILD_OPTIONS),
    row<std::string_view, &BuildState::log>(CL_PROGRAM_BUILD_LOG),
    row<cl_program_binary_type, binaryType>(CL_PROGRAM_BINARY_TYPE),
    row<size_t, globalVariableBytes>(CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE),
};

} // namespace
} // namespace crosslane::opencl

using namespace crosslane::opencl;

cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t size, void *value,
                        size_t *sizeOut) {
  return boundary(
      [&] { answer(programInfo, Program::from(program), name, {size, value, sizeOut}); });
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name,
                             size_t size, void *value, size_t *sizeOut) {
  return boundary([&] {
    const BuildState state = Program::from(program).state();
    DeviceObject::from(device);
    answer(buildInfo, state, name, {size, value, sizeOut});
  });
}
