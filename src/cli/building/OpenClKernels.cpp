#include "cli/building/OpenClKernels.h"

#include "cli/system/Failure.h"
#include "compiler/Compiler.h"

#include <cstdio>

namespace crosslane::cli {
namespace {

/// A word of build options, and the space after it.
std::string quoteOption(std::string_view word) {
  std::string quoted = "\"";
  for (const char letter : word)
    quoted += letter == '"' ? R"(\")" : std::string(1, letter);
  return quoted + "\" ";
}

std::string buildOptions(const BuildRequest &request, const Path &file) {
  Words options = request.common.flags;
  if (isOpenClStandard(request.standard))
    options.push_back("-cl-std=" + request.standard);
  else if (file.extension() == ".clcpp")
    options.emplace_back("-cl-std=CLC++2021");
  if (request.common.fastMath)
    options.emplace_back("-cl-fast-relaxed-math");
  append(options, {"-I", absolute(file).parent_path()});
  std::string text;
  for (const auto &option : options)
    text += quoteOption(option);
  return text + request.openClOptions;
}

OpenClBuild requireBuilt(OpenClBuild build, const std::string &failure) {
  std::fputs(build.log.c_str(), stderr);
  if (build.outcome != OpenClOutcome::Succeeded)
    throw Failure(failure);
  return build;
}

OpenClBuild compile(const BuildRequest &request, const std::string &file, bool compileOnly) {
  const OpenClSourceJob job{.source = {file, readSource(file)},
                            .options = buildOptions(request, file),
                            .compileOnly = compileOnly};
  return requireBuilt(loadCompiler().compileOpenCl(job), fmt::format("'{}' did not compile", file));
}

} // namespace

SourceBuild buildOpenClProgram(const BuildRequest &request, const Words &files, ProgramKind kind) {
  const bool needsLinking = files.size() > 1;
  SourceBuild program{.succeeded = true, .dependencies = files};
  Words units;
  for (const auto &file : files) {
    OpenClBuild unit = compile(request, file, needsLinking || kind == ProgramKind::Object);
    append(program.dependencies, unit.dependencies);
    units.push_back(std::move(unit.container));
  }
  const OpenClLinkJob job{.units = {units.begin(), units.end()},
                          .options = kind == ProgramKind::Object ? "-create-library" : ""};
  program.output = needsLinking
                       ? requireBuilt(loadCompiler().linkOpenCl(job), "linking failed").container
                       : units.front();
  return program;
}

} // namespace crosslane::cli
