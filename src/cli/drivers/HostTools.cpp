#include "cli/drivers/HostTools.h"

#include "cli/building/Languages.h"
#include "cli/building/Link.h"
#include "cli/building/Outputs.h"
#include "cli/building/SwiftCompiler.h"
#include "cli/drivers/AppleFlags.h"
#include "cli/system/Child.h"
#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "support/Prefix.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace crosslane::cli {
namespace {

bool isQuestion(const Words &words) {
  constexpr std::string_view questions[] = {"--version", "-version", "--help",
                                            "-help",     "-h",       "-print-target-info"};
  return std::ranges::find_first_of(words, questions) != words.end();
}

/// swiftc itself would replace a source.
void protectSwiftSources(const Words &words) {
  for (size_t at = 0; at + 1 < words.size(); ++at)
    if (words[at] == "-o")
      protectSources(words[at + 1], {});
}

/// The compiler is a child, as the module's folder must be removed after it.
Ending compileSwift(const Words &arguments) {
  const SwiftCompiler compiler = findSwiftCompiler();
  Words command = {compiler.program};
  append(command, removeAppleFlags(arguments).words);
  if (isQuestion(command))
    becomeCommand(command);
  protectSwiftSources(command);
  const SwiftMetalModule module(compiler);
  append(command, module.flags());
  return Child(compiler.program, command, holdSignals()).waitForEnd();
}

Path findCompiler(const Words &names) {
  for (const auto &name : names)
    if (const auto program = findForeignProgram(name))
      return *program;
  fail("none of {} is in PATH; on Debian or Ubuntu, run: sudo apt install g++",
       fmt::join(names, ", "));
}

[[noreturn]] void becomeCompiler(const Words &names, const Words &arguments) {
  const PortableFlags portable = removeAppleFlags(arguments);
  for (const Path file : portable.words)
    if (file.extension() == ".m" || file.extension() == ".mm")
      fail("'{}' is Objective-C, which is not supported; Metal hosts are C++ or Swift",
           file.native());
  // Ours come first, ahead of any copy of Apple's metal-cpp that the flags name.
  Words command = {findCompiler(names), "-I", toolkitDirectory() / "include"};
  append(command, portable.words);
  constexpr std::string_view earlyStops[] = {"-c", "-S", "-E", "-M", "-MM", "-fsyntax-only"};
  if (portable.linksMetal && std::ranges::find_first_of(command, earlyStops) == command.end()) {
    const std::string libraries = toolkitDirectory() / "lib64";
    append(command, {"-L" + libraries, forLinker("-rpath=" + libraries), "-lcrosslane-metal"});
  }
  becomeCommand(command);
}

} // namespace

int runSwiftc(const Words &arguments) { return statusOrDie(compileSwift(arguments)); }

int runSwift(const Words &arguments) {
  const auto script = std::ranges::find_if(arguments, hasSwiftSuffix);
  if (script == arguments.end() && isQuestion(arguments))
    return runSwiftc(arguments);
  if (script == arguments.end())
    fail("`xcrun swift` runs a .swift file; the REPL and packages are not supported");
  sigset_t signalMask;
  pthread_sigmask(SIG_SETMASK, nullptr, &signalMask);
  Ending ending;
  std::string image;
  {
    const TemporaryDirectory scratch;
    Words compilation(arguments.begin(), script + 1);
    append(compilation, {"-o", scratch.path() / "main"});
    ending = compileSwift(compilation);
    image = tryReadFile(scratch.path() / "main").value_or("");
  }
  if (ending.signal != 0 || ending.status != 0)
    return statusOrDie(ending);
  pthread_sigmask(SIG_SETMASK, &signalMask, nullptr);
  becomeImage(image, {script, arguments.end()});
}

int runClang(const Words &arguments) { becomeCompiler({"clang", "cc", "gcc"}, arguments); }

int runClangCxx(const Words &arguments) { becomeCompiler({"clang++", "c++", "g++"}, arguments); }

} // namespace crosslane::cli
