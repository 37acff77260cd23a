#pragma once

#include "frontend/Sources.h"

namespace crosslane {

/// Builds the kernels of one source for AVX2, whatever this machine has. Nothing is run.
class Kernels : public Sources {
protected:
  void load(std::string_view source) { container = containerOf("kernels.cu", source); }

  CpuKernelBuild build(std::string_view name, std::array<uint32_t, 3> block = {256, 1, 1}) const {
    CpuKernelJob job{.units = {container}, .variant = variant, .output = CpuOutput::Assembly};
    job.variant.blockShape = block;
    for (const KernelSignature &kernel : readContainer(container).signature.kernels)
      if (kernel.displayName == name)
        job.kernel = kernel.name;
    return loadCompiler().buildCpuKernel(job);
  }

  /// The lines that the back end calls slow, and why.
  std::string remarksOn(std::string_view name, std::array<uint32_t, 3> block = {256, 1, 1}) const {
    const CpuKernelBuild built = build(name, block);
    std::string text = built.error + built.fallbackReason;
    for (const Remark &remark : built.remarks)
      text += std::to_string(remark.where.line) + ": " + remark.text + "\n";
    return text;
  }

  CpuVariant variant{.argumentAlignment = 16, .instructionSet = "avx2"};
  std::string container;
};

} // namespace crosslane
