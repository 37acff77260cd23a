#include "cli/building/Compile.h"
#include "cli/building/Link.h"
#include "cli/building/SwiftCompiler.h"
#include "cli/commands/Commands.h"
#include "cli/commands/Debug.h"
#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "compiler/Compiler.h"
#include "icd/Vendors.h"
#include "runtime/Devices.h"
#include "support/Cache.h"
#include "support/InstructionSets.h"
#include "support/Prefix.h"

#include <dlfcn.h>

namespace crosslane::cli {
namespace {

constexpr std::string_view installCompiler = "on Debian or Ubuntu, run: sudo apt install g++";
constexpr std::string_view reportBug =
    "mend any problem above; failing that, report this output as a bug";

constexpr std::string_view cudaTrial = R"(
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

constexpr std::string_view openClTrial = R"(
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  const char *source = "kernel void count(global int *total) { atomic_add(total, get_local_id(0)); }";
  cl_platform_id platform = NULL;
  char name[256] = "none";
  clGetPlatformIDs(1, &platform, NULL);
  clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
  if (strcmp(name, "Crosslane") != 0)
    return printf("the first platform is %s", name), 1;

  cl_device_id device = NULL;
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  if (clBuildProgram(program, 0, NULL, "", NULL, NULL) != CL_SUCCESS)
    return printf("its kernel did not build"), 1;

  int total = 0;
  const size_t global = 128, local = 64;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof total, &total, NULL);
  cl_kernel kernel = clCreateKernel(program, "count", NULL);
  clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof total, &total, 0, NULL, NULL);
  return total == 64 * 63 ? 0 : 1;
}
)";

std::string checkInstallation() {
  const Path parts[] = {mathLibraryPath(),
                        icd::platformLibrary(),
                        resourceDirectory() / "clang",
                        resourceDirectory() / "debug/start.py",
                        toolkitDirectory() / "bin/nvcc",
                        toolkitDirectory() / "bin/hipcc",
                        toolkitDirectory() / "bin/mnclc",
                        toolkitDirectory() / "bin/xcrun",
                        resourceDirectory() / "swift/module.modulemap",
                        toolkitDirectory() / "lib64/libcrosslane-metal.so",
                        toolkitDirectory() / "include/cuda_runtime.h",
                        toolkitDirectory() / "include/hip/hip_runtime.h",
                        toolkitDirectory() / "include/CL/cl.h",
                        toolkitDirectory() / "lib64/libmncl.so",
                        toolkitDirectory() / "lib64/libOpenCL.so",
                        toolkitDirectory() / "lib64/libOpenCL.so.1",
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
  const DeviceTraits &traits = chosenDevice().open().traits();
  return fmt::format("{}: {}, {}", traits.id, traits.name,
                     traits.gpu ? fmt::format("sm_{}", traits.gpu->capability)
                                : std::string(hostInstructionSets().front().name));
}

/// A stale one is no fault: only those who point a loader at it by hand depend on it.
std::string checkVendorFile() {
  const Path file = prefixDirectory() / "etc/OpenCL/vendors/crosslane.icd";
  if (isSameFile(icd::libraryNamedBy(file), icd::platformLibrary()))
    return file;
  return fmt::format("out of date, which matters only outside `crosslane`; to mend it: echo {} >{}",
                     quoteForShell(icd::platformLibrary().native()), quoteForShell(file.native()));
}

/// Its absence is no fault: only `debug` needs it.
std::string checkDebugger() try { return findDebugger(); } catch (const Failure &absence) {
  return absence.what();
}

/// Its absence is no fault: only Swift hosts need it.
std::string checkSwift() try {
  const SwiftCompiler compiler = findSwiftCompiler();
  for (const auto &line : split(compiler.version, "\n"))
    if (const size_t start = line.find("Swift version"); start != std::string::npos)
      return fmt::format("{}: {}", compiler.program.native(), line.substr(start));
  return compiler.program;
} catch (const Failure &absence) {
  return absence.what();
}

/// Its absence is no fault: only programs that call cuBLAS or hipBLAS need it.
std::string checkBlas() {
  if (dlopen("libopenblas.so.0", RTLD_LAZY | RTLD_LOCAL))
    return "installed";
  return "missing, which matters only for cuBLAS and hipBLAS; on Debian or Ubuntu, run: sudo apt "
         "install libopenblas0";
}

std::string tryProgram(std::string_view kind, const Path &name, std::string_view text) {
  const TemporaryDirectory scratch;
  const Path source = scratch.path() / name;
  const Path program = scratch.path() / "trial";
  writeFile(source, text);
  const BuildPlan plan = planBuild({.inputs = {{source}}});
  link(plan, compileAll(plan.jobs, compileAfresh), Linked::Executable, program);
  const auto [status, output] = runCaptured({program});
  if (status != 0)
    fail("a small {} program ended with status {}\n{}", kind, status, output);
  return fmt::format("a small {} program builds and gives the right answer", kind);
}

std::string checkCuda() { return tryProgram("CUDA", "trial.cu", cudaTrial); }

std::string checkOpenCl() {
  icd::offerPlatform();
  return tryProgram("OpenCL", "trial.c", openClTrial);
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
    {"GPU", describeGpus},
    {"vendor file", checkVendorFile},
    {"debugger", checkDebugger},
    {"Swift", checkSwift},
    {"OpenBLAS", checkBlas},
    {"trial run", checkCuda, reportBug},
    {"OpenCL run", checkOpenCl, reportBug},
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
