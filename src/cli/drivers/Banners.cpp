#include "cli/drivers/Banners.h"

#include "cli/system/Process.h"
#include "support/Prefix.h"

#include <fmt/core.h>

namespace crosslane::cli {
namespace {

constexpr std::string_view cudaRelease = "12.8";

constexpr std::string_view commonHelp = R"(
  -o FILE                  the output
  -c, -E                   compile to objects; only preprocess
  -ptx, -cubin, -fatbin    compile kernels alone, for the driver API to load
  -shared, -lib            make a shared library; an archive
  -x LANGUAGE              cu, hip, c++ or c
  -I -D -U -include -std= -O -g -l -L -W... -f... -m...      as for any C++ compiler
  -M -MM -MD -MMD -MF -MT -MP                                Makefile rules
  -Xcompiler, -Xlinker     options for host code; for the linker
  -fopenmp                 OpenMP in host code
  -arch, -gencode          choose __CUDA_ARCH__
  -rdc=true, -dc, -dlink   link device code across files
  -use_fast_math, -ftz=, -fmad=                              arithmetic in kernels
  -v                       show the steps
)";

constexpr std::string_view hipccHelp =
    R"(  --offload-arch=GPU       gfx9xx gives warps of 64 threads
  --warp-size=32|64        overrides that
  -fgpu-rdc, -ffast-math   as -rdc=true and -use_fast_math
)";

constexpr std::string_view metalHelp = R"(Usage: xcrun metal [OPTIONS] FILE...
       xcrun metallib FILE... [-o FILE]
Crosslane's Metal compiler. Its shaders run on the CPU or an NVIDIA GPU.
A FILE may be -, for stdin or stdout.

  -o FILE                  the output; by default default.metallib, or NAME.air with -c
  -c, -E, -fsyntax-only    compile without linking; only preprocess; only look for errors
  -x metal                 take every input as a source
  -std=metal3.2            the language's version
  -I -D -U -include -W... -w                 as for any C++ compiler
  -M -MM -MD -MMD -MF -MT -MP                Makefile rules
  -fno-fast-math, -fmetal-math-mode=         arithmetic, which is fast by default
)";

} // namespace

void printVersion(Personality personality) {
  if (personality == Personality::Metal)
    fmt::print("Crosslane {} metal, which is not Apple's. It compiles Metal 3.2 for compute.\n",
               CROSSLANE_VERSION);
  else if (personality == Personality::Hipcc)
    fmt::print("Crosslane {} hipcc, which is not AMD's. It stands in for:\n"
               "HIP version: {}.0\n",
               CROSSLANE_VERSION, hipRelease);
  else
    fmt::print("Crosslane {0} nvcc, which is not NVIDIA's. It stands in for:\n"
               "nvcc: NVIDIA (R) Cuda compiler driver\n"
               "Cuda compilation tools, release {1}, V{1}.0\n",
               CROSSLANE_VERSION, cudaRelease);
}

void printHelp(Personality personality) {
  if (personality == Personality::Metal) {
    fmt::print("{}", metalHelp);
    return;
  }
  const bool isHipcc = personality == Personality::Hipcc;
  fmt::print("Usage: {0} [OPTIONS] FILE...\n"
             "Crosslane's {0}. Its programs run on the CPU or an NVIDIA GPU.\n{1}{2}",
             isHipcc ? "hipcc" : "nvcc", commonHelp, isHipcc ? hipccHelp : "");
}

void printSettings() {
  fmt::print(stderr,
             "#$ TOP={0}\n#$ PATH={1}\n#$ INCLUDES=\"-I{0}/include\"\n"
             "#$ LIBRARIES={2}\n",
             toolkitDirectory().native(), environmentValue("PATH").value_or(""),
             quoteForShell("-L" + (toolkitDirectory() / "lib64").native()));
}

void printCompileSteps(const BuildPlan &plan) {
  for (const auto &job : plan.jobs) {
    Words step = {"compile", std::string(languageName(job.language)), job.path};
    if (hasKernels(job.language))
      append(step, {"-arch", fmt::format("compute_{}", job.cudaArch / 10),
                    fmt::format("--warp-size={}", job.warpSize)});
    append(step, job.flags);
    append(step, job.hostFlags);
    printStep(step);
  }
}

void printStep(const Words &command) { fmt::print(stderr, "#$ {}\n", joinForShell(command)); }

} // namespace crosslane::cli
