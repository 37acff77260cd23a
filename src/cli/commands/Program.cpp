#include "cli/commands/Program.h"

#include "cli/building/CachedBuild.h"
#include "cli/building/Compile.h"
#include "cli/building/Link.h"
#include "cli/building/Mncore.h"
#include "cli/building/NamedLibraries.h"
#include "cli/building/SwiftHost.h"
#include "cli/commands/Commands.h"
#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "icd/Vendors.h"

#include <algorithm>

namespace crosslane::cli {
namespace {

/// Nobody can set up a library path for a program that has no file, so it gets its own.
void rememberLibraryFolders(BuildPlan &plan) {
  Words flags;
  for (const auto &argument : plan.linkArguments) {
    const bool isFolder = argument.starts_with("-L");
    if (!isFolder && Path(argument).filename().native().find(".so") == std::string::npos)
      continue;
    const Path folder =
        isFolder ? absolute(Path(argument.substr(2))) : absolute(Path(argument)).parent_path();
    // A real SDK's folder would hide our runtime.
    if (!isPresent(folder / "libcudart.so") && !isPresent(folder / "libamdhip64.so"))
      flags.push_back(forLinker("-rpath=" + folder.native()));
  }
  append(plan.linkArguments, flags);
}

/// A program that can only ask for a GPU would find no device, unless its user says otherwise.
void presentDeviceAsWanted(const DeviceTypes &named) {
  constexpr const char *variable = "CROSSLANE_OPENCL_TYPE";
  if (named.gpu && !named.cpu && !environmentValue(variable))
    setenv(variable, "gpu", 1);
}

/// Samples open their kernels by a bare name. If that would fail here and work beside a file that
/// the command line names, the program starts there.
void enterFolderOfKernels(const BuildRequest &request, const BuildPlan &plan,
                          std::string &program) {
  if (std::ranges::any_of(plan.namedKernelFiles, isPresent))
    return;
  for (const Path file : request.kernelFiles)
    for (const auto &named : plan.namedKernelFiles)
      if (isSameFile(file.parent_path() / named, file)) {
        report("note", fmt::format("running in '{}', where the program will find '{}'",
                                   file.parent_path().native(), named));
        program = absolute(Path(program));
        current_path(file.parent_path());
        return;
      }
}

std::vector<Path> inputsOf(const BuildRequest &request, const BuildPlan &plan,
                           const std::vector<SourceBuild> &objects) {
  Words files = request.kernelFiles;
  append(files, request.shaderFiles);
  append(files, request.swiftFiles);
  append(files, plan.namedKernelFiles);
  for (const auto &input : request.inputs)
    if (input.kind == Input::Kind::File)
      files.push_back(input.text);
  for (const auto &object : objects)
    append(files, object.dependencies);
  std::vector<Path> paths;
  for (const Path file : files)
    paths.push_back(absolute(file));
  return paths;
}

void provideShaders(Program &program, const BuildRequest &request, const MetalUse &host) {
  for (const Path file : provideLibraries(request, host, ""))
    program.inputs.push_back(absolute(file));
}

Program buildFromSwift(const BuildRequest &request) {
  Program program{.command = {Path(request.swiftFiles.front()).replace_extension()},
                  .image = buildSwiftHost(request),
                  .inputs = inputsOf(request, {}, {})};
  provideShaders(program, request, scanSwiftFiles(request));
  return program;
}

Program buildFromSources(const BuildRequest &request) {
  BuildPlan plan = planBuild(request);
  rememberLibraryFolders(plan);
  const auto objects = compileAll(plan.jobs, compileCached);
  // Samples look for their data files beside argv[0].
  Program program{.command = {Path(request.inputs.front().text).replace_extension()},
                  .image = linkCached(plan, objects),
                  .inputs = inputsOf(request, plan, objects)};
  provideShaders(program, request, plan.metal);
  for (const Path file : provideMnclBinaries(request, plan.mncl, ""))
    program.inputs.push_back(absolute(file));
  if (plan.usesOpenCl) {
    icd::offerPlatform();
    presentDeviceAsWanted(plan.deviceTypes);
    enterFolderOfKernels(request, plan, program.command.front());
  }
  return program;
}

Program prepareFiles(const BuildRequest &request) {
  if (!hasHostFiles(request) && !request.mncoreFiles.empty()) {
    if (!request.kernelFiles.empty() || !request.shaderFiles.empty())
      fail("OpenCL kernels and Metal shaders need a host program, and cannot run beside MN-Core's");
    Program program;
    program.command = commandWithoutHost(request, program.inputs);
    return program;
  }
  if (!hasHostFiles(request))
    fail("'{}' holds only kernels; name the host program too, or see them with `crosslane inspect`",
         (request.kernelFiles.empty() ? request.shaderFiles : request.kernelFiles).front());
  if (!request.swiftFiles.empty())
    return buildFromSwift(request);
  if (request.inputs.size() == 1 && request.shaderFiles.empty() && !request.inputs.front().language)
    if (Words command = readyCommand(request.inputs.front().text); !command.empty())
      return {.command = std::move(command), .inputs = inputsOf(request, {}, {})};
  return buildFromSources(request);
}

} // namespace

Words readyCommand(const Path &file) {
  const Path path = file.is_absolute() ? file : "." / file;
  if (file.extension() == ".py" && isPresent(file))
    return {"python3", path};
  if (!hasSourceSuffix(file) && !hasLinkableSuffix(file) && findProgram(path))
    return {path};
  return {};
}

Program prepareProgram(const ProgramRequest &request) {
  if (request.build && !hasHostFiles(*request.build) && !request.build->mncoreFiles.empty() &&
      !request.words.empty())
    fail("a kernel without a host program takes no arguments");
  Program program = request.build ? prepareFiles(*request.build) : Program{};
  append(program.command, request.words);
  if (program.image.empty())
    enterEnvironment();
  return program;
}

Path placeExecutable(const Program &program, const Path &folder) {
  Path named = program.command.front();
  if (program.image.empty())
    return named;
  const Path path = folder / "bin" / named.filename();
  create_directory(path.parent_path());
  writeFile(path, program.image);
  permissions(path, std::filesystem::perms::owner_all);
  return path;
}

} // namespace crosslane::cli
