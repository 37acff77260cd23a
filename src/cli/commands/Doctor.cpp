#include "cli/building/Compile.h"
#include "cli/building/Link.h"
#include "cli/commands/Commands.h"
#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "compiler/Compiler.h"
#include "runtime/Devices.h"
#include "support/Cache.h"
#include "support/InstructionSets.h"
#include "support/Prefix.h"

namespace crosslane::cli {
namespace {

constexpr std::string_view installCompiler = "on Debian or Ubuntu, run: sudo apt install g++";

constexpr std::string_view trialProgram = R"(
__global__ void count(int *total) { atomicAdd(total, threadIdx.x); }

int main() {
  int *total = nullptr;
  if (cudaMallocManaged(&total, sizeof *total) != cudaSuccess)
    return 1;
  *total = 0;
  count<<<2, 64>>>(total);
  return cudaDeviceSynchronize() == cudaSuccess && *total == 64 * 63 ? 0 : 1;
}
)";

std::string checkInstallation() {
  const Path parts[] = {cpuMathLibraryPath(),
                        resourceDirectory() / "clang",
                        toolkitDirectory() / "bin/nvcc",
                        toolkitDirectory() / "bin/hipcc",
                        toolkitDirectory() / "include/cuda_runtime.h",
                        toolkitDirectory() / "include/hip/hip_runtime.h",
                        toolkitDirectory() / "lib64/libcudart.so",
                        toolkitDirectory() / "lib64/libamdhip64.so",
                        toolkitDirectory() / "lib64/libomp.so"};
  for (const auto &part : parts)
    if (!isPresent(part))
      fail("{} is missing", part.string());
  loadCompiler();
  return prefixDirectory();
}

std::string checkLinker() { return findLinker(""); }

std::string checkStandardLibrary() {
  const SourceBuild build = compileAfresh(
      {.path = "/dev/null", .language = Language::Cxx, .flags = {"-include", "cstdlib"}});
  if (!build.succeeded)
    fail("the C++ library's headers do not compile:\n{}", build.diagnostics);
  return "the headers compile";
}

std::string checkCache() {
  const Path directory = cacheDirectory();
  if (directory.empty())
    fail("there is no folder for it, so every run compiles anew");
  const Cache cache;
  const CacheKey key = CacheKey().add("doctor");
  if (!cache.store(key, "trial") || !cache.load(key))
    fail("{} cannot be written, so every run compiles anew", directory.string());
  return directory;
}

std::string checkDevice() {
  const DeviceEntry &entry = chosenDevice();
  return fmt::format("{}: {}, {}", entry.id, entry.open().traits().name,
                     hostInstructionSets().front().name);
}

std::string checkProgram() {
  const TemporaryDirectory scratch;
  const Path source = scratch.path() / "trial.cu";
  const Path program = scratch.path() / "trial";
  writeFile(source, trialProgram);
  const BuildPlan plan = planBuild({.inputs = {{source}}});
  link(plan, compileAll(plan.jobs, compileAfresh), Linked::Executable, program);
  const auto [status, output] = runCaptured({program});
  if (status != 0)
    fail("a small CUDA program ended with status {}\n{}", status, output);
  return "a small CUDA program builds and gives the right answer";
}

struct Check {
  std::string_view subject;
  /// Gives what it found, or throws what is wrong.
  std::string (*run)();
  std::string_view remedy;
};

constexpr Check checks[] = {
    {"installation", checkInstallation, "install Crosslane again: ./dev install PREFIX"},
    {"linker", checkLinker, installCompiler},
    {"C++ library", checkStandardLibrary, installCompiler},
    {"cache", checkCache, "name a writable folder: export CROSSLANE_CACHE_DIR=FOLDER"},
    {"device", checkDevice, "correct or unset the variable; `env | grep CROSSLANE_` shows them"},
    {"trial run", checkProgram,
     "mend any problem above; failing that, report this output as a bug"},
};

} // namespace

bool diagnoseInstallation() {
  bool allIsWell = true;
  for (const auto &check : checks) {
    try {
      fmt::print("ok       {:<14}{}\n", check.subject, check.run());
    } catch (const std::exception &problem) {
      fmt::print("PROBLEM  {:<14}{}\n{:<23}{}\n", check.subject, problem.what(), "", check.remedy);
      allIsWell = false;
    }
  }
  return allIsWell;
}

} // namespace crosslane::cli
