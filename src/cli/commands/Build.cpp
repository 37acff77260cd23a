#include "cli/building/CachedBuild.h"
#include "cli/building/Compile.h"
#include "cli/building/Link.h"
#include "cli/building/Mncore.h"
#include "cli/building/NamedLibraries.h"
#include "cli/building/OpenClKernels.h"
#include "cli/building/Outputs.h"
#include "cli/building/Shaders.h"
#include "cli/building/SwiftHost.h"
#include "cli/commands/Commands.h"
#include "cli/system/Failure.h"

namespace crosslane::cli {
namespace {

Linked kindOf(const BuildOutput &output) {
  const Path suffix = Path(output.path).extension();
  if (output.object || suffix == ".o")
    return Linked::Object;
  if (output.sharedLibrary || suffix == ".so")
    return Linked::SharedLibrary;
  return suffix == ".a" ? Linked::Archive : Linked::Executable;
}

void writeProgramBinary(const BuildRequest &request, Linked kind, const std::string &output) {
  if (kind == Linked::SharedLibrary)
    fail("OpenCL kernels alone make a program binary, not a shared library");
  const SourceBuild program = buildOpenClProgram(
      request, request.kernelFiles,
      kind == Linked::Executable ? ProgramKind::Executable : ProgramKind::Object);
  protectSources(output, program.dependencies);
  writeFile(output, program.output);
}

void writeShaderLibrary(const BuildRequest &request, Linked kind, const std::string &output) {
  if (!request.kernelFiles.empty())
    fail("OpenCL kernels and Metal shaders cannot share one binary");
  if (kind == Linked::SharedLibrary || kind == Linked::Archive)
    fail("Metal shaders alone make a .metallib, not a library of host code");
  const SourceBuild library = buildShaderLibrary(request, request.shaderFiles);
  protectSources(output, library.dependencies);
  writeFile(output, library.output);
}

void writeMnclKernel(const BuildRequest &request, Linked kind, const std::string &output) {
  if (!request.kernelFiles.empty() || !request.shaderFiles.empty())
    fail("an MNCL kernel cannot share a binary with OpenCL kernels or Metal shaders");
  if (kind != Linked::Executable || request.mncoreFiles.size() > 1)
    fail("MNCL alone makes a binary of one source's kernel, and no object or library");
  const SourceBuild binary = buildMnclBinary(request, request.mncoreFiles.front());
  protectSources(output, binary.dependencies);
  writeFile(output, binary.output);
}

/// The libraries that the host opens go beside it.
void provideShaders(const BuildRequest &request, const MetalUse &host, const std::string &output) {
  protectInputs(output, request.shaderFiles);
  if (!request.shaderFiles.empty() && hasShaderLibrarySuffix(output))
    fail("'{}' would be a host program; to make a Metal library, name only shaders", output);
  protectInputs(output, provideLibraries(request, host, Path(output).parent_path()));
}

void writeSwiftProgram(const BuildRequest &request, Linked kind, const std::string &output) {
  if (kind != Linked::Executable)
    fail("`crosslane build` makes only executables of Swift; for more, use `xcrun swiftc`");
  const std::string image = buildSwiftHost(request);
  protectInputs(output, request.swiftFiles);
  protectSources(output, planBuild(request).linkArguments);
  provideShaders(request, scanSwiftFiles(request), output);
  writeExecutable(output, image);
}

} // namespace

void buildProgram(BuildRequest request, const BuildOutput &output) {
  const Linked kind = kindOf(output);
  if (!request.swiftFiles.empty())
    return writeSwiftProgram(request, kind, output.path);
  if (!hasHostFiles(request) && !request.mncoreFiles.empty())
    return writeMnclKernel(request, kind, output.path);
  if (!hasHostFiles(request) && !request.shaderFiles.empty())
    return writeShaderLibrary(request, kind, output.path);
  if (!hasHostFiles(request))
    return writeProgramBinary(request, kind, output.path);
  if (kind != Linked::Executable)
    request.common.hostFlags.emplace_back("-fPIC");
  const BuildPlan plan = planBuild(request);
  const auto objects = compileAll(plan.jobs, compileCached);
  protectSources(output.path, filesReadBy(plan, objects));
  provideShaders(request, plan.metal, output.path);
  const Words kernelsRead =
      provideMnclBinaries(request, plan.mncl, Path(output.path).parent_path());
  protectInputs(output.path, kernelsRead);
  link(plan, objects, kind, output.path);
}

} // namespace crosslane::cli
