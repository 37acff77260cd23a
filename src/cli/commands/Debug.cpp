#include "cli/commands/Debug.h"

#include "cli/commands/Commands.h"
#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "support/Prefix.h"
#include "support/SavedSource.h"
#include "tools/findings/Finding.h"

#include <algorithm>
#include <fstream>

namespace crosslane::cli {
namespace {

constexpr std::string_view installGdb = "on Debian or Ubuntu, run: sudo apt install gdb";

/// The extension removes the folder when gdb ends.
[[noreturn]] void becomeDebugger(const Path &gdb, const Path &folder,
                                 const std::vector<Path> &inputs, const DebugOptions &options) {
  std::string list;
  for (const Path &input : inputs)
    list += input.native() + '\0';
  writeFile(folder / debugInputsName, list);
  setenv("CROSSLANE_DEBUG", folder.c_str(), 1);
  setenv("CROSSLANE_DEVICE", debuggedDevice, 1);
  // One block at a time, in order, so that a run repeats.
  if (!environmentValue("CROSSLANE_THREADS"))
    setenv("CROSSLANE_THREADS", "1", 1);
  if (options.unchecked)
    unsetenv(findings::folderVariable);
  else
    setenv(findings::folderVariable, folder.c_str(), 1);

  Words command = {gdb, "-ix", resourceDirectory() / "debug/start.py"};
  append(command, options.forGdb);
  becomeCommand(command);
}

bool isScript(const Path &executable) {
  std::string start(2, '\0');
  std::ifstream(executable).read(start.data(), 2);
  return start == "#!";
}

/// gdb's arguments for debugging the program.
Words argumentsFor(const Program &program, const Path &folder) {
  const Path named = placeExecutable(program, folder);
  const std::optional<Path> executable = findProgram(named);
  if (!executable)
    throw Failure(fmt::format("cannot run '{}': there is no such program", named.native()), 127);
  Words arguments;
  // Programs look for their data beside argv[0], which gdb would make the temporary file.
  if (!program.image.empty())
    arguments = {"-iex",
                 "set exec-wrapper " + joinForShell({prefixDirectory() / "bin/crosslane",
                                                     "__exec-as", program.command.front()})};
  arguments.emplace_back("--args");
  // gdb loads only binaries, but follows one that starts the script's interpreter.
  if (isScript(*executable))
    arguments.emplace_back("env");
  arguments.push_back(*executable);
  arguments.insert(arguments.end(), program.command.begin() + 1, program.command.end());
  return arguments;
}

} // namespace

Path findDebugger() {
  const std::optional<Path> gdb = findProgram("gdb");
  if (!gdb)
    fail("debugging needs gdb, which is not in PATH; {}", installGdb);
  if (runCaptured({*gdb, "--configuration"}).output.find("--without-python\n") != std::string::npos)
    fail("debugging needs a gdb that has Python, and {} has not; {}", gdb->native(), installGdb);
  return *gdb;
}

void debugProgram(const ProgramRequest &request, const DebugOptions &options) {
  if (const auto device = environmentValue("CROSSLANE_DEVICE"); device != debuggedDevice)
    throw Failure(fmt::format("only the device '{}' can be debugged", debuggedDevice), 2);
  const Path gdb = findDebugger();
  const Program program = prepareProgram(request);
  const TemporaryDirectory folder;
  DebugOptions complete{options.unchecked, {"-quiet"}};
  append(complete.forGdb, options.forGdb);
  append(complete.forGdb, argumentsFor(program, folder.path()));
  becomeDebugger(gdb, folder.path(), program.inputs, complete);
}

void runCudaGdb(Words arguments) {
  const Path gdb = findDebugger();
  const auto programStart = std::ranges::find_if(
      arguments, [](const std::string &word) { return word == "--args" || word == "-args"; });
  const auto flag = std::find(arguments.begin(), programStart, "--no-check");
  const bool unchecked = flag != programStart;
  if (unchecked)
    arguments.erase(flag);
  // gdb answers these without reading the extension, so nothing would remove a folder.
  for (const std::string_view question : {"version", "help", "configuration"})
    if (arguments.size() == 1 && arguments.front().starts_with('-') &&
        arguments.front().ends_with(question))
      becomeCommand({gdb, arguments.front()});
  enterEnvironment();
  const TemporaryDirectory folder;
  becomeDebugger(gdb, folder.path(), {}, {unchecked, std::move(arguments)});
}

} // namespace crosslane::cli
