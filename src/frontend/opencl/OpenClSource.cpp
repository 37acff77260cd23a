#include "frontend/device/Passes.h"
#include "frontend/opencl/Leniency.h"
#include "frontend/opencl/OpenCl.h"
#include "frontend/opencl/OpenClArguments.h"
#include "frontend/opencl/OpenClDialect.h"
#include "frontend/opencl/Passes.h"
#include "frontend/opencl/Prelude.h"
#include "frontend/opencl/builtins/LinkBuiltins.h"
#include "ir/Operations.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace crosslane {
namespace {

void defineBuiltins(OpenClUnit &unit) {
  const BuiltinModes modes{.relaxedMath = unit.options.unsafeMath,
                           .finiteMath = unit.options.finiteMath};
  if (Error error = linkBuiltins(unit.module, modes))
    unit.reject({}, toString(std::move(error)));
}

const FrontEndStep<OpenClUnit> pipeline[] = {
    {"kernels", makeEntryPoints},
    {"initialisers", listInitialisers},
    {"prune", keepWhatRuns}, // Early: what no kernel reaches may use anything.
    {"tidy", dropTargetDetails},
    {"printf", lowerPrintf},
    {"traps", lowerTraps},
    {"components", narrowVectorStores},
    {"math", lowerMath},
    {"conversions", saturateConversions},
    {"divisions", guardDivisions},
    {"builtins", defineBuiltins}, // They need none of the steps above.
    {"declarations", normaliseOperations},
    {"reject", rejectUnsupported},
    {"undefined", rejectUndefinedSymbols},
    {"signature", describeResources}, // Last: built-ins have local memory of their own.
};

std::string buildContainer(GeneratedUnit &generated, const BuildOptions &options,
                           bool relocatable) {
  OpenClUnit unit(generated, options,
                  {.dialect = "opencl",
                   .flushDenormals = options.flushDenormals,
                   .fastMath = options.unsafeMath,
                   .allowsMisalignment = true,
                   .relocatable = relocatable});
  runSteps(pipeline, unit);
  std::string container = unit.seal();
  for (const Problem &problem : unit.problems)
    generated.report(problem);
  return container;
}

OpenClBuild compile(const OpenClSourceJob &job, const BuildOptions &options) {
  OpenClDialect dialect;
  const std::string prelude = preludeFor(options);
  ClangJob clangJob{
      .arguments = openClArguments(options, !job.headers.empty()),
      .path = job.source.name,
      .observer = &dialect,
      .embeddedFiles = {{job.source.name, job.source.text}, {std::string(preludePath), prelude}},
      .skipsDriver = true};
  // Of two headers with one name, the first counts.
  for (const EmbeddedFile &header : job.headers)
    clangJob.embeddedFiles.emplace(header.name, header.text);

  SourceBuild build = buildSource(clangJob, [&](GeneratedUnit &unit) {
    return buildContainer(unit, options, job.compileOnly);
  });
  std::erase_if(build.dependencies, [](const std::string &path) {
    return path.starts_with(clangHeaderDirectory().string());
  });
  return {.outcome = build.succeeded ? OpenClOutcome::Succeeded : OpenClOutcome::Failed,
          .container = std::move(build.output),
          .log = std::move(build.diagnostics),
          .dependencies = std::move(build.dependencies),
          .absentPaths = std::move(build.absentPaths)};
}

} // namespace

OpenClBuild compileOpenCl(const OpenClSourceJob &job) {
  Expected<BuildOptions> options = parseBuildOptions(job.options, BuildStage::Compiling);
  if (!options)
    return {.outcome = OpenClOutcome::BadOptions, .log = errorLine(options.takeError())};

  OpenClBuild build = compile(job, *options);
  if (build.outcome == OpenClOutcome::Failed)
    if (const std::optional<BuildOptions> lenient = lenientOptions(*options, build.log))
      if (OpenClBuild second = compile(job, *lenient); second.outcome == OpenClOutcome::Succeeded)
        return second;
  return build;
}

} // namespace crosslane
