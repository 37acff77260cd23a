#include "cli/building/CachedBuild.h"
#include "cli/building/Compile.h"
#include "cli/building/Link.h"
#include "cli/commands/Commands.h"
#include "cli/system/Process.h"

namespace crosslane::cli {
namespace {

/// The start of the command for a file that needs no building; empty for any other request.
Words readyCommand(const BuildRequest &request) {
  if (request.inputs.size() != 1 || request.inputs.front().language)
    return {};
  const Path file = request.inputs.front().text;
  const Path path = file.is_absolute() ? file : "." / file;
  if (file.extension() == ".py" && isPresent(file))
    return {"python3", path};
  if (!hasSourceSuffix(file) && !hasLinkableSuffix(file) && findProgram(path))
    return {path};
  return {};
}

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

} // namespace

void runProgram(const BuildRequest &request, const Words &arguments) {
  if (Words command = readyCommand(request); !command.empty()) {
    append(command, arguments);
    executeInEnvironment(command);
  }
  BuildPlan plan = planBuild(request);
  rememberLibraryFolders(plan);
  const std::string image = linkCached(plan, compileAll(plan.jobs, compileCached));
  // Samples look for their data files beside argv[0].
  Words command = {Path(request.inputs.front().text).replace_extension()};
  append(command, arguments);
  becomeImage(image, command);
}

} // namespace crosslane::cli
