#include "cli/commands/CommandLine.h"

#include "cli/commands/Check.h"
#include "cli/commands/Commands.h"
#include "cli/commands/Debug.h"
#include "cli/commands/Profile.h"
#include "cli/commands/Program.h"
#include "cli/commands/SourceOptions.h"
#include "cli/launching/Launch.h"
#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "support/Prefix.h"
#include "tools/findings/Finding.h"

#include <CLI/CLI.hpp>

namespace crosslane::cli {
namespace {

int runCommand(CLI::App &app, const Words &arguments) {
  std::string device;
  addDeviceOption(app, device);
  SourceOptions options(app);
  options.addLinkOptions();
  app.footer("Arguments after -- go to the program.");
  const auto mark = std::ranges::find(arguments, "--");
  const BuildRequest request = options.read({arguments.begin(), mark});
  selectDevice(device);
  runProgram(request, {mark == arguments.end() ? mark : mark + 1, arguments.end()});
}

int checkCommand(CLI::App &app, const Words &arguments) {
  CheckOptions options;
  app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  app.add_option("--json", options.json, "Also writes the findings as JSON")->type_name("FILE");
  app.add_option("--sarif", options.sarif, "Also writes the findings as SARIF, for code review")
      ->type_name("FILE");
  app.add_option("--html", options.html, "Also writes a page that shows them on the source")
      ->type_name("FILE");
  app.add_option("--suppress", options.suppressionFiles, "Hides what its KIND:PATTERN lines match")
      ->type_name("FILE")
      ->allow_extra_args(false)
      ->take_all();
  app.add_option("--ignore", options.ignoredKinds, "Hides all findings of the kind")
      ->type_name("KIND")
      ->check(CLI::IsMember(Words(findings::kind::all.begin(), findings::kind::all.end())))
      ->delimiter(',')
      ->allow_extra_args(false)
      ->take_all();
  app.add_flag("--nan", options.nan, "Reports where kernels make NaN or infinity of finite values");
  app.add_option("--deadlock-timeout", options.deadlockSeconds,
                 "How long a kernel may wait in vain before that is a deadlock")
      ->type_name("SECONDS")
      ->check(CLI::Range(1, 86400));
  const ProgramRequest request = readProgramOrCommand(app, arguments);
  return checkProgram(request, options);
}

int profileCommand(CLI::App &app, const Words &arguments) {
  ProfileOptions options;
  profile::CountSettings &counting = options.counting;
  app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  app.add_option("--json", options.json, "Also writes every figure as JSON")->type_name("FILE");
  app.add_option("--html", options.html, "Also writes a page with the timeline and the source")
      ->type_name("FILE");
  auto *trace = app.add_option("--trace", options.trace, "Also writes the timeline for Perfetto")
                    ->type_name("FILE");
  auto *timeOnly =
      app.add_flag("--time-only", options.timeOnly, "Runs the program once, and counts nothing");
  app.add_flag("--count-only", options.countOnly, "Runs the program once, and times nothing")
      ->excludes(timeOnly, trace);
  app.add_option("--sample", counting.sampleThreads, "Samples larger launches; 0 counts everything")
      ->type_name("THREADS")
      ->check(CLI::NonNegativeNumber)
      ->capture_default_str();
  app.add_option("--cache-size", counting.cacheBytes, "Of the modelled cache, as in 48K")
      ->transform(CLI::AsSizeValue(false))
      ->type_name("BYTES")
      ->capture_default_str();
  app.add_option("--cache-ways", counting.cacheWays)->capture_default_str();
  app.add_option("--cache-line", counting.lineBytes)->type_name("BYTES")->capture_default_str();
  const ProgramRequest request = readProgramOrCommand(app, arguments);
  return profileProgram(request, options);
}

int launchCommand(CLI::App &app, const Words &arguments) {
  LaunchRequest request;
  std::string device;
  bool isChecked = false;
  bool isProfiled = false;
  app.add_option("FILE", request.file, "CUDA, HIP, OpenCL, Metal or MNCL")->required();
  app.add_option("KERNEL", request.kernel, "Its name, or a template's instance")->required();
  app.add_option("ARGUMENT", request.arguments,
                 "One for each parameter, in order or as NAME=VALUE");
  app.add_option("--grid", request.grid, "The blocks, as in 64 or 8x8")->type_name("SIZE");
  app.add_option("--block", request.block, "The threads of each")->type_name("SIZE");
  app.add_option("--shared", request.sharedBytes, "Dynamic shared memory")->type_name("BYTES");
  app.add_option("-x,--language", request.language, "cuda, hip, opencl, metal or mncl")
      ->type_name("NAME");
  for (const auto &[flag, help] :
       {std::pair("-D", "Defines a macro"), {"-I", "Adds a folder of headers"}})
    app.add_option_function<std::string>(
           flag,
           [&request, flag](const std::string &value) { request.flags.push_back(flag + value); },
           help)
        ->trigger_on_parse();
  addDeviceOption(app, device);
  auto *check = app.add_flag("--check", isChecked, "Runs it under `crosslane check`");
  app.add_flag("--profile", isProfiled, "Runs it under `crosslane profile`")->excludes(check);
  app.footer("An argument is a number, or for an array one of:\n"
             "  IN.npy               read, and not saved\n"
             "  IN.npy:OUT.npy       read, and saved afterwards\n"
             "  zeros:64x64:OUT.npy  zeros of the parameter's type; :OUT.npy may be left out");
  parse(app, arguments);
  selectDevice(device);
  if (!isChecked && !isProfiled) {
    launchKernel(request);
    return 0;
  }
  ProgramRequest self{.words = {prefixDirectory() / "bin/crosslane", "launch"}};
  std::ranges::copy_if(arguments, std::back_inserter(self.words), [](const std::string &word) {
    return word != "--check" && word != "--profile";
  });
  return isChecked ? checkProgram(self, {}) : profileProgram(self, {});
}

int renderCommand(CLI::App &app, const Words &arguments) {
  std::string folder;
  Words inputs;
  app.add_option("FOLDER", folder, "The folder of a checked run")->required();
  app.add_option("FILE", inputs, "The program's sources, as the user named them");
  parse(app, arguments);
  renderLog(folder, inputs);
  return 0;
}

int buildCommand(CLI::App &app, const Words &arguments) {
  BuildOutput output;
  app.add_option("-o,--output", output.path, "Its suffix (.o, .a, .so) tells what to make")
      ->type_name("FILE")
      ->required();
  app.add_flag("-c", output.object, "Makes an object");
  app.add_flag("--shared", output.sharedLibrary, "Makes a shared library");
  SourceOptions options(app);
  options.addLinkOptions();
  const BuildRequest request = options.read(arguments);
  buildProgram(request, output);
  return 0;
}

/// Adds an option of gdb's own. They reach it in the order that they were given.
void addGdbOption(CLI::App &app, Words &forGdb, const std::string &names, const char *type,
                  const char *help) {
  const auto pass = [&forGdb, name = names.substr(0, names.find(','))](const std::string &value) {
    append(forGdb, {name, value});
  };
  app.add_option_function<std::string>(names, pass, help)->type_name(type)->trigger_on_parse();
}

int debugCommand(CLI::App &app, const Words &arguments) {
  DebugOptions options;
  Words &forGdb = options.forGdb;
  app.add_flag("--no-check", options.unchecked, "Does not look for findings, or stop at them");
  addGdbOption(app, forGdb, "--ex", "COMMAND", "Has gdb run the command");
  addGdbOption(app, forGdb, "--iex", "COMMAND", "The same, before gdb loads the program");
  addGdbOption(app, forGdb, "--command", "FILE", "Has gdb run the file's commands, as its -x does");
  addGdbOption(app, forGdb, "--interpreter,--i", "NAME", "mi, mi2 or mi3, for an IDE");
  for (const auto &[name, help] : {std::pair{"--batch", "Ends gdb after those commands"},
                                   {"--nx", "Reads no .gdbinit"},
                                   {"--tui", "Shows the source above the commands"}})
    app.add_flag_callback(name, [&forGdb, name] { forGdb.emplace_back(name); }, help);
  app.add_option_function<std::string>(
         "--gdb", [&](const std::string &word) { forGdb.push_back(word); },
         "Passes any other word to gdb, as in --gdb=--tty=/dev/pts/3")
      ->type_name("WORD")
      ->trigger_on_parse();
  app.add_flag("--args")->description("As in gdb: a command and its arguments follow");

  setenv("CROSSLANE_DEVICE", debuggedDevice, 1);
  Words withDefaults = {"-g", "-O0"};
  append(withDefaults, arguments);
  debugProgram(readProgramOrCommand(app, withDefaults), options);
}

/// Takes a name, an executable and its arguments.
int execAsCommand(CLI::App & /*app*/, const Words &arguments) {
  if (arguments.size() < 2)
    throw CLI::RequiredError("A name and an executable");
  Words words = arguments;
  words.erase(words.begin() + 1);
  becomeCommandAs(arguments[1], words);
}

int execCommand(CLI::App &app, const Words &arguments) {
  std::string device;
  addDeviceOption(app, device);
  app.prefix_command()->footer("The command and its arguments follow the options.");
  parse(app, arguments);
  Words command = app.remaining();
  if (!command.empty() && command.front() == "--")
    command.erase(command.begin());
  if (command.empty())
    throw CLI::RequiredError("A command");
  selectDevice(device);
  executeInEnvironment(command);
}

int inspectCommand(CLI::App &app, const Words &arguments) {
  InspectOptions inspection;
  std::string device;
  auto *kernelIr = app.add_flag("--ir", inspection.kernelIr, "Prints the kernel IR");
  auto *assembly =
      app.add_flag("--asm", inspection.assembly, "Prints the CPU's assembly")->excludes(kernelIr);
  app.add_flag("--ptx", inspection.ptx, "Prints the PTX for an NVIDIA GPU")
      ->excludes(kernelIr, assembly);
  app.add_option("--kernel", inspection.kernel, "Only kernels whose name contains the text");
  app.add_option("--block", inspection.block, "Builds for this block shape, as a launch does")
      ->type_name("X[,Y[,Z]]")
      ->delimiter(',')
      ->allow_extra_args(false);
  addDeviceOption(app, device);
  const BuildRequest request = SourceOptions(app).read(arguments);
  selectDevice(device);
  return inspect(request, inspection) ? 0 : 1;
}

template <void (*print)()> int printCommand(CLI::App &app, const Words &arguments) {
  parse(app, arguments);
  print();
  return 0;
}

int doctorCommand(CLI::App &app, const Words &arguments) {
  parse(app, arguments);
  return diagnoseInstallation() ? 0 : 1;
}

struct Command {
  const char *name;
  int (*perform)(CLI::App &app, const Words &arguments);
  const char *summary;
};

constexpr Command commands[] = {
    {"run", runCommand, "Builds a program if it has changed, and runs it"},
    {"check", checkCommand, "Runs a program or a command, and names the lines of its kernel bugs"},
    {"profile", profileCommand, "Runs a program, and shows where its kernels lose their time"},
    {"launch", launchCommand, "Runs one kernel with no host program, on .npy files"},
    {"debug", debugCommand, "Steps through a program's kernels in gdb"},
    {"build", buildCommand, "Makes an executable, a library, an object, or a binary of kernels"},
    {"exec", execCommand,
     "Runs a command, such as make, with Crosslane as its nvcc, hipcc, xcrun and OpenCL"},
    {"env", printCommand<printEnvironment>, "Prints the environment of `exec`, for a shell's eval"},
    {"inspect", inspectCommand, "Shows the kernels of a source or a binary, and how they will run"},
    {"devices", printCommand<listDevices>, "Lists where kernels can run"},
    {"doctor", doctorCommand, "Checks the installation, and says how to mend it"},
    // Those with two underscores serve our own tools, and are not listed.
    {"__render", renderCommand, "Prints the checker's log entries on stdin as findings"},
    {"__exec-as", execAsCommand, "Runs an executable under another name"},
};

void printOverview(std::FILE *stream) {
  fmt::print(stream,
             "Crosslane builds and runs unmodified CUDA, HIP, OpenCL, Metal, TT-Metalium and "
             "MN-Core programs\non the CPU, and the first four on an NVIDIA GPU too.\n\n"
             "Usage: crosslane COMMAND [ARGUMENTS]\n\n");
  for (const auto &command : commands)
    if (!std::string_view(command.name).starts_with("__"))
      fmt::print(stream, "  {:<9}{}\n", command.name, command.summary);
  fmt::print(stream, "\nStart with `crosslane run hello.cu`. `crosslane COMMAND --help` lists a "
                     "command's options,\nand `crosslane --version` prints the version.\n");
}

int perform(const std::string &name, const Words &arguments) {
  const auto *command = std::ranges::find(commands, name, &Command::name);
  if (command == std::end(commands))
    failUsage("unknown command '{}'; see `crosslane --help`", name);
  CLI::App app(command->summary, "crosslane " + name);
  try {
    return command->perform(app, arguments);
  } catch (const CLI::CallForHelp &) {
    fmt::print("{}", app.help());
    return 0;
  } catch (const CLI::ParseError &error) {
    failUsage("{}; see `crosslane {} --help`", error.what(), name);
  }
}

} // namespace

int runCommandLine(const Words &arguments) {
  if (arguments.empty()) {
    printOverview(stderr);
    return usageStatus;
  }
  const std::string &first = arguments.front();
  if (first == "--help" || first == "-h" || first == "help")
    printOverview(stdout);
  else if (first == "--version")
    fmt::print("crosslane {}\n", CROSSLANE_VERSION);
  else
    return perform(first, {arguments.begin() + 1, arguments.end()});
  return 0;
}

} // namespace crosslane::cli
