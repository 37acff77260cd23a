#include "cli/building/CachedBuild.h"
#include "cli/building/Compile.h"
#include "cli/building/Link.h"
#include "cli/building/OpenClKernels.h"
#include "cli/building/Outputs.h"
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
  protectSources(output, {}, {program});
  writeFile(output, program.output);
}

} // namespace

void buildProgram(BuildRequest request, const BuildOutput &output) {
  const Linked kind = kindOf(output);
  if (!hasHostFiles(request))
    return writeProgramBinary(request, kind, output.path);
  if (kind != Linked::Executable)
    request.common.hostFlags.emplace_back("-fPIC");
  const BuildPlan plan = planBuild(request);
  const auto objects = compileAll(plan.jobs, compileCached);
  protectSources(output.path, plan, objects);
  link(plan, objects, kind, output.path);
}

} // namespace crosslane::cli
