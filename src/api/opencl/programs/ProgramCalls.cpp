#include "api/opencl/programs/Program.h"
#include "ir/Container.h"

using namespace crosslane;
using namespace crosslane::opencl;

namespace {

using BuildCallback = void(CL_CALLBACK *)(cl_program, void *);

/// What building, compiling and linking have in common.
struct BuildCall {
  BuildCall(cl_uint deviceCount, const cl_device_id *devices, const char *options,
            BuildCallback callback, void *data)
      : options(options ? options : ""), callback(callback), data(data) {
    check(callback || !data);
    checkDeviceList(deviceCount, devices);
  }

  /// Tells the callback, unless the build could not begin, and refuses unless it succeeded.
  void finish(cl_program program, OpenClOutcome outcome, cl_int badOptions, cl_int failure) const {
    check(outcome != OpenClOutcome::BadOptions, badOptions);
    if (callback)
      callback(program, data);
    check(outcome == OpenClOutcome::Succeeded, failure);
  }

  std::string options;
  BuildCallback callback;
  void *data;
};

/// Programs often count a string's terminator in its length, or pass the size of a larger array
/// whose rest may hold anything.
std::string_view sourcePart(const char *text, size_t length) {
  check(text != nullptr);
  std::string_view part = length != 0 ? std::string_view(text, length) : text;
  // Each part may be a file, and Clang skips this mark only at the very start.
  if (constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF"; part.starts_with(byteOrderMark))
    part.remove_prefix(byteOrderMark.size());
  return part.substr(0, part.find('\0'));
}

Program &memberProgram(const Context &context, cl_program handle) {
  Program &program = Program::from(handle);
  program.checkContext(context);
  return program;
}

std::vector<EmbeddedFile> embeddedHeaders(const Context &context, cl_uint count,
                                          const cl_program *programs, const char **names) {
  check(count == 0 ? !programs && !names : programs && names);
  std::vector<EmbeddedFile> headers;
  for (cl_uint index = 0; index < count; ++index) {
    const Program &header = memberProgram(context, programs[index]);
    check(names[index] != nullptr);
    check(header.origin() == Program::Origin::Source, CL_INVALID_OPERATION);
    if (std::ranges::find(headers, names[index], &EmbeddedFile::name) == headers.end())
      headers.push_back({names[index], header.source()});
  }
  return headers;
}

/// There is no program yet whose log could hold the reason for a refusal.
std::shared_ptr<Binary> readBinary(const Context &context, const unsigned char *bytes,
                                   size_t length) try {
  check(bytes && length > 0);
  return std::make_shared<Binary>(std::string_view(reinterpret_cast<const char *>(bytes), length));
} catch (const ContainerError &error) {
  const std::string message = std::string("cannot load a program binary: ") + error.what();
  reportError(message);
  context.refuse(CL_INVALID_BINARY, message);
}

} // namespace

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *code) {
  return boundary(code, [&] {
    Context &owner = Context::from(context);
    check(strings && count > 0);
    std::string source;
    for (cl_uint index = 0; index < count; ++index)
      source += sourcePart(strings[index], lengths ? lengths[index] : 0);
    return publish(make<Program>(owner, std::move(source)));
  });
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint deviceCount,
                                     const cl_device_id *devices, const size_t *lengths,
                                     const unsigned char **binaries, cl_int *statuses,
                                     cl_int *code) {
  return boundary(code, [&] {
    Context &owner = Context::from(context);
    checkDeviceList(deviceCount, devices);
    check(devices && lengths && binaries);
    std::shared_ptr<Binary> binary;
    cl_int failure = CL_SUCCESS;
    for (cl_uint index = 0; index < deviceCount; ++index) {
      const cl_int status =
          codeOf([&] { binary = readBinary(owner, binaries[index], lengths[index]); });
      if (statuses)
        statuses[index] = status;
      if (status != CL_SUCCESS)
        failure = status;
    }
    check(failure == CL_SUCCESS, failure);
    return publish(make<Program>(owner, std::move(binary)));
  });
}

cl_int clRetainProgram(cl_program program) { return retainHandle<Program>(program); }

cl_int clReleaseProgram(cl_program program) { return releaseHandle<Program>(program); }

cl_int clBuildProgram(cl_program program, cl_uint deviceCount, const cl_device_id *devices,
                      const char *options, BuildCallback callback, void *data) {
  return boundary([&] {
    const Ref<Program> target = Program::from(program);
    const BuildCall call(deviceCount, devices, options, callback, data);
    call.finish(program, target->build(call.options), CL_INVALID_BUILD_OPTIONS,
                CL_BUILD_PROGRAM_FAILURE);
  });
}

cl_int clCompileProgram(cl_program program, cl_uint deviceCount, const cl_device_id *devices,
                        const char *options, cl_uint headerCount, const cl_program *headers,
                        const char **headerNames, BuildCallback callback, void *data) {
  return boundary([&] {
    const Ref<Program> target = Program::from(program);
    const BuildCall call(deviceCount, devices, options, callback, data);
    const OpenClOutcome outcome = target->compile(
        call.options, embeddedHeaders(target->context(), headerCount, headers, headerNames));
    call.finish(program, outcome, CL_INVALID_COMPILER_OPTIONS, CL_COMPILE_PROGRAM_FAILURE);
  });
}

// A link that fails still returns its program, for the log.
cl_program clLinkProgram(cl_context context, cl_uint deviceCount, const cl_device_id *devices,
                         const char *options, cl_uint inputCount, const cl_program *inputs,
                         BuildCallback callback, void *data, cl_int *code) {
  cl_program linked = nullptr;
  const cl_int status = boundary([&] {
    Context &owner = Context::from(context);
    const BuildCall call(deviceCount, devices, options, callback, data);
    check(inputs && inputCount > 0);
    std::vector<Ref<Program>> programs;
    for (cl_program input : std::span(inputs, inputCount))
      programs.emplace_back(memberProgram(owner, input));

    const Ref<Program> target = make<Program>(owner);
    const OpenClOutcome outcome = target->link(call.options, programs);
    if (outcome == OpenClOutcome::BadOptions)
      owner.notify(target->state().log);
    else
      linked = publish(target);
    call.finish(linked, outcome, CL_INVALID_LINKER_OPTIONS, CL_LINK_PROGRAM_FAILURE);
  });
  setIfWanted(code, status);
  return linked;
}
