#include "cli/drivers/Xcrun.h"

#include "cli/drivers/HostTools.h"
#include "cli/drivers/MetalDriver.h"
#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "support/Prefix.h"

#include <algorithm>

namespace crosslane::cli {
namespace {

/// The release of macOS that brought Metal 3.2. Build scripts compare it.
constexpr std::string_view sdkVersion = "15.0";

constexpr std::string_view help = R"(Usage: xcrun [--sdk NAME] TOOL [ARGUMENTS]
Crosslane's xcrun. Its programs run on the CPU or an NVIDIA GPU.

  metal, metallib      compile and link shaders
  swiftc, swift        your Swift compiler, with the module Metal
  clang++, clang       your C++ or C compiler, with metal-cpp's headers and -framework
  any other tool       the one in PATH

  -f, --find TOOL      prints the tool's path
  --show-sdk-path, --show-sdk-version, --version
)";

struct Tool {
  std::string_view name;
  int (*run)(const Words &arguments);
};

/// Each has a link in the toolkit's `libexec`, which is off PATH so that it shadows nothing.
constexpr Tool tools[] = {{"metal", runMetal}, {"metallib", runMetallib}, {"swiftc", runSwiftc},
                          {"swift", runSwift}, {"clang", runClang},       {"clang++", runClangCxx}};

/// These tune how Apple's xcrun searches and reports, and running is the default.
constexpr std::string_view idleOptions[] = {"r",       "run", "l",        "log", "v",
                                            "verbose", "n",   "no-cache", "k",   "kill-cache"};

constexpr std::string_view platforms[] = {"macosx", "iphoneos", "iphonesimulator",  "appletvos",
                                          "xros",   "watchos",  "appletvsimulator", "xrsimulator"};

/// Every platform has the same tools here. A version may follow its name.
void requireKnownSdk(const std::string &sdk) {
  const auto isPlatform = [&](std::string_view platform) { return sdk.starts_with(platform); };
  if (std::ranges::none_of(platforms, isPlatform) && !isSameFile(sdk, toolkitDirectory()))
    fail("unknown SDK '{}'; choose macosx", sdk);
}

std::optional<std::string> answerTo(std::string_view option) {
  if (option == "version")
    return fmt::format("Crosslane {} xcrun, which is not Apple's\n", CROSSLANE_VERSION);
  if (option == "help" || option == "h")
    return std::string(help);
  if (option == "show-sdk-path")
    return toolkitDirectory().native() + '\n';
  if (option == "show-sdk-version")
    return fmt::format("{}\n", sdkVersion);
  return std::nullopt;
}

Path findTool(const std::string &name) {
  if (std::ranges::count(tools, name, &Tool::name) != 0)
    return toolkitDirectory() / "libexec" / name;
  if (const auto program = findProgram(name))
    return *program;
  fail("the tool '{}' is not one of Crosslane's, and is not in PATH", name);
}

} // namespace

std::optional<int> runXcrunTool(std::string_view name, const Words &arguments) {
  const auto *tool = std::ranges::find(tools, name, &Tool::name);
  return tool == std::end(tools) ? std::nullopt : std::optional(tool->run(arguments));
}

int runXcrun(const Words &arguments) {
  bool onlyFinds = false;
  auto word = arguments.begin();
  for (; word != arguments.end() && word->starts_with('-'); ++word) {
    const std::string option = word->substr(word->starts_with("--") ? 2 : 1);
    if (const auto answer = answerTo(option)) {
      fmt::print("{}", *answer);
      return 0;
    }
    if (option == "sdk" || option == "toolchain") {
      if (++word == arguments.end())
        fail("option '{}' needs a value", word[-1]);
      if (option == "sdk")
        requireKnownSdk(*word);
    } else if (option == "f" || option == "find") {
      onlyFinds = true;
    } else if (std::ranges::count(idleOptions, option) == 0) {
      fail("unknown option '{}'", *word);
    }
  }
  if (word == arguments.end())
    fail("no tool is named; see --help");
  if (onlyFinds) {
    fmt::print("{}\n", findTool(*word).native());
    return 0;
  }
  if (const auto status = runXcrunTool(*word, {word + 1, arguments.end()}))
    return *status;
  becomeCommandAs(findTool(*word), {word, arguments.end()});
}

} // namespace crosslane::cli
