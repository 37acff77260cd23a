#include "cli/drivers/Mnclc.h"

#include "cli/building/MnclListing.h"
#include "cli/building/Mncore.h"
#include "cli/building/Outputs.h"
#include "cli/system/Failure.h"

#include <CLI/CLI.hpp>

namespace crosslane::cli {
namespace {

struct MnclcCall {
  MnclJob job;
  std::string output;
  bool dumps = false;
};

void addOptions(CLI::App &app, MnclcCall &call) {
  app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  app.set_version_flag("--version", "mnclc (Crosslane) " CROSSLANE_VERSION);
  app.add_option("SOURCE", call.job.path, "In C; or in C++, if its suffix says so")->required();
  app.add_option("-e,--entry", call.job.entry, "The kernel; by default the one with NO_MANGLING")
      ->type_name("NAME");
  app.add_option("-o,--output", call.output, "Where the binary goes; without it none is written")
      ->type_name("FILE");
  const auto passOn = [&](const char *name, const char *type, const char *help) {
    const auto pass = [&call, name](const std::string &value) {
      call.job.arguments.push_back(name + value);
    };
    app.add_option_function<std::string>(name, pass, help)->type_name(type)->trigger_on_parse();
  };
  passOn("-I", "FOLDER", "Searches for headers there");
  passOn("-D", "NAME[=VALUE]", "Defines a macro");
  passOn("-U", "NAME", "Undefines a macro");
  passOn("-W", "WARNING", "As for Clang");
  app.add_flag_callback(
      "--fma-disabled", [&] { call.job.fuseMultiplyAdd = false; },
      "Rounds a product before it is added to");
  app.add_flag("--dump", call.dumps, "Prints the kernel's arguments, memory and VSM");
  app.add_option("-t,--target", "The only one is mncore2")
      ->type_name("NAME")
      ->check(CLI::IsMember({"mncore2", "2"}, CLI::ignore_case).description(""));

  const std::string idle = "Accepted; they change nothing here";
  app.add_option("-O")->check(CLI::IsMember({"0", "1", "2", "3", "s", "size"}))->group(idle);
  for (const char *name : {"--no-unroll", "--allow_pe_args", "--mnir"})
    app.add_flag(name)->group(idle);
  for (const char *name : {"--dump-mnir", "--dump-mnbc"})
    app.add_flag_callback(
           name,
           [name] {
             fail("{} is not supported, as Crosslane has no MNIR; --dump prints the VSM", name);
           })
        ->group("");
  app.footer("With CODEGEN_DUMP_VSM=1 it lists the VSM on stderr, with the source's lines.");
}

} // namespace

int runMnclc(Words arguments) {
  CLI::App app("Compiles an MNCL kernel for Crosslane's model of MN-Core 2.", "mnclc");
  MnclcCall call;
  addOptions(app, call);
  std::ranges::reverse(arguments);
  try {
    app.parse(arguments);
  } catch (const CLI::Success &request) {
    return app.exit(request);
  } catch (const CLI::ParseError &error) {
    failUsage("{}; see `mnclc --help`", error.what());
  }
  const SourceBuild build = compileMncl(call.job);
  if (call.dumps) {
    printSummary(call.job.path, readMnclBinary(build.output));
    printListing(stdout, readMnclBinary(build.output));
  }
  if (call.output.empty()) {
    report("note",
           fmt::format("'{}' compiles, but no file was written; name one with -o", call.job.path));
    return 0;
  }
  protectSources(call.output, build.dependencies);
  writeFile(call.output, build.output);
  return 0;
}

} // namespace crosslane::cli
