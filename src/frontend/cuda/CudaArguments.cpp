#include "frontend/cuda/CudaArguments.h"

#include "support/Prefix.h"

namespace crosslane {
namespace {

std::string define(const std::string &macro, uint32_t value = 1) {
  return "-D" + macro + "=" + std::to_string(value);
}

Arguments preinclude(const char *header) {
  return {"-include", (toolkitDirectory() / "include" / header).string()};
}

Arguments cudaMacros(const SourceJob &job) {
  Arguments macros = {
      define("__CUDACC__"),
      define("__CUDACC_VER_MAJOR__", 12),
      define("__CUDACC_VER_MINOR__", 8),
      define("__CUDACC_VER_BUILD__", 0),
      define("__CUDA_API_VER_MAJOR__", 12),
      define("__CUDA_API_VER_MINOR__", 8),
      define("__CUDA_ARCH_LIST__", job.cudaArch),
      define("__CUDACC_EXTENDED_LAMBDA__"),
      define("__CUDACC_RELAXED_CONSTEXPR__"),
  };
  if (job.language == Language::Cuda)
    macros.push_back(define("__NVCC__"));
  if (job.relocatable)
    macros.push_back(define("__CUDACC_RDC__"));
  return macros;
}

Arguments hipMacros(const SourceJob &job) {
  return {
      define("__HIP__"),
      define("__HIPCC__"),
      define("__HIP_PLATFORM_AMD__"),
      define("__AMDGCN_WAVEFRONT_SIZE", job.warpSize),
      define("__AMDGCN_WAVEFRONT_SIZE__", job.warpSize),
  };
}

Arguments languageArguments(const SourceJob &job, Vendors vendors) {
  Arguments arguments = {"--driver-mode=g++", "-x", "cuda",
                         // No installed toolkit may change the output.
                         "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent",
                         // Launches call cudaLaunchKernel only from SDK 9.2 on.
                         "-Xclang", "-target-sdk-version=12.8",
                         // The IR is the same for every architecture; only the macros differ.
                         "--cuda-gpu-arch=sm_80", "--cuda-feature=+ptx80", "-U__CUDA_ARCH__",
                         "-U__CUDA_ARCH_LIST__",
                         // Clang ignores a kernel's `inline`, and nvcc does not mention it.
                         "-Wno-invalid-constexpr", "-Wno-cuda-compat"};
  if (vendors.cuda)
    append(arguments, cudaMacros(job));
  if (vendors.hip)
    append(arguments, hipMacros(job));
  if (job.fastMath)
    arguments.push_back(define("__CROSSLANE_FAST_MATH__"));
  return arguments;
}

Arguments withRuntimeHeaders(const SourceJob &job, Vendors vendors) {
  Arguments arguments = languageArguments(job, vendors);
  if (vendors.hip)
    append(arguments, preinclude("hip/hip_runtime.h"));
  if (vendors.cuda)
    append(arguments, preinclude("cuda_runtime.h"));
  return arguments;
}

/// The device pass parses host code too, so it needs the macros that the host's flags imply.
Arguments hostViewArguments(const SourceJob &job) {
  Arguments arguments;
  for (const std::string &flag : job.hostFlags) {
    if (flag.starts_with("-march="))
      arguments.push_back(flag);
    // From version 5.0 on, omp.h needs its pragmas to be obeyed.
    if (flag == "-fopenmp" || flag.starts_with("-fopenmp="))
      append(arguments, {define("_OPENMP", 201511), "-Wno-source-uses-openmp"});
  }
  return arguments;
}

} // namespace

Arguments hipProbeArguments(const SourceJob &job) {
  Arguments defaults = languageArguments(job, {.hip = true});
  defaults.emplace_back("--cuda-host-only");
  return hostArguments(job, defaults);
}

Arguments cudaDeviceArguments(const SourceJob &job, Vendors vendors) {
  Arguments defaults = withRuntimeHeaders(job, vendors);
  append(defaults, hostViewArguments(job));
  defaults.push_back(define("__CROSSLANE_DEVICE_PASS__"));
  if (vendors.cuda)
    defaults.push_back(define("__CUDA_ARCH__", job.cudaArch));
  if (vendors.hip)
    defaults.push_back(define("__HIP_DEVICE_COMPILE__"));

  Arguments arguments = commonArguments(job, defaults);
  append(arguments,
         {"--cuda-device-only",
          // No optimiser runs here; at -O0 Clang would forbid the back ends to run one.
          "-O2", "-g", "--cuda-noopt-device-debug",
          job.fuseMultiplyAdd ? "-ffp-contract=on" : "-ffp-contract=off",
          // Kernels pun types freely.
          "-fno-strict-aliasing",
          // Or a constant that is out of range would be gone before we could saturate it.
          "-fno-strict-float-cast-overflow",
          // Device `new` gives null when the heap is full.
          "-fcheck-new",
          // Lanes pass unset variables to shuffles.
          "-Xclang", "-no-enable-noundef-analysis"});
  return arguments;
}

Arguments cudaHostArguments(const SourceJob &job, Vendors vendors) {
  Arguments defaults = withRuntimeHeaders(job, vendors);
  // nvcc does not optimise host code unless asked, so programs get away with these.
  append(defaults, {"-fwrapv", "-fno-strict-aliasing"});
  // Clang writes registration code only if it has a file to embed. The container replaces it.
  append(defaults,
         {"--cuda-host-only", "-Xclang", "-fcuda-include-gpubinary", "-Xclang", "/dev/null"});
  if (job.relocatable)
    append(defaults, preinclude("crosslane/device/relocatable_unit.h"));
  return hostArguments(job, defaults);
}

} // namespace crosslane
