#include "api/opencl/programs/Program.h"

#include "api/opencl/programs/CachedCompiler.h"
#include "api/opencl/programs/SourceName.h"

namespace crosslane::opencl {

const std::shared_ptr<Binary> &BuildState::executable() const {
  check(status != CL_BUILD_IN_PROGRESS && binary &&
            binary->type() == CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
        CL_INVALID_PROGRAM_EXECUTABLE);
  return binary;
}

BuildState Program::state() const {
  const std::scoped_lock lock(mutex);
  return latest;
}

bool Program::describesArguments() const {
  const std::scoped_lock lock(mutex);
  return madeFrom != Origin::Source ||
         latest.options.find("-cl-kernel-arg-info") != std::string::npos;
}

void Program::begin(const std::string &options) {
  const std::scoped_lock lock(mutex);
  check(latest.status != CL_BUILD_IN_PROGRESS && attachedKernels == 0, CL_INVALID_OPERATION);
  latest.options = options;
  latest.status = CL_BUILD_IN_PROGRESS;
}

void Program::end(BuildState result) {
  const std::scoped_lock lock(mutex);
  std::swap(latest, result);
}

OpenClOutcome Program::replaceBinary(const std::string &options,
                                     const std::function<OpenClBuild()> &make) {
  BuildState result{.status = CL_BUILD_ERROR, .options = options};
  begin(options);
  try {
    OpenClBuild build = make();
    result.log = std::move(build.log);
    if (build.outcome == OpenClOutcome::Succeeded) {
      result.binary = std::make_shared<Binary>(build.container);
      result.status = CL_BUILD_SUCCESS;
    }
    end(std::move(result));
    return build.outcome;
  } catch (...) {
    end({.status = CL_BUILD_ERROR});
    throw;
  }
}

OpenClOutcome Program::compileSource(const std::string &options, std::vector<EmbeddedFile> headers,
                                     bool compileOnly) {
  check(madeFrom == Origin::Source, CL_INVALID_OPERATION);
  return replaceBinary(options, [&] {
    const std::string name = publishSource(text);
    OpenClBuild build = compileCached({{name, text}, std::move(headers), options, compileOnly});
    hideSourceName(build.log, name);
    return build;
  });
}

OpenClOutcome Program::build(const std::string &options) {
  if (madeFrom != Origin::Binary)
    return compileSource(options, {}, /*compileOnly=*/false);
  const std::shared_ptr<Binary> binary = state().binary;
  if (!binary || binary->type() != CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
    context().refuse(CL_INVALID_BINARY, "the binary is not an executable; use clLinkProgram");
  return replaceBinary(options, [&] {
    return OpenClBuild{.outcome = OpenClOutcome::Succeeded, .container = binary->bytes()};
  });
}

OpenClOutcome Program::compile(const std::string &options, std::vector<EmbeddedFile> headers) {
  return compileSource(options, std::move(headers), /*compileOnly=*/true);
}

OpenClOutcome Program::link(const std::string &options, std::span<const Ref<Program>> inputs) {
  std::vector<std::shared_ptr<Binary>> binaries;
  OpenClLinkJob job{.options = options};
  for (const Ref<Program> &input : inputs) {
    const BuildState given = input->state();
    if (given.status == CL_BUILD_IN_PROGRESS || !given.binary ||
        !given.binary->signature().relocatable)
      context().refuse(CL_INVALID_OPERATION, "only compiled objects and libraries can be linked");
    job.units.emplace_back(binaries.emplace_back(given.binary)->bytes());
  }
  return replaceBinary(options, [&] { return linkCached(job); });
}

Binary &Program::attachKernel() {
  const std::scoped_lock lock(mutex);
  Binary &executable = *latest.executable();
  ++attachedKernels;
  return executable;
}

void Program::detachKernel() {
  const std::scoped_lock lock(mutex);
  --attachedKernels;
}

void checkDeviceList(cl_uint count, const cl_device_id *devices) {
  check((count == 0) == (devices == nullptr));
  for (cl_device_id device : std::span(devices, count))
    DeviceObject::from(device);
}

} // namespace crosslane::opencl
