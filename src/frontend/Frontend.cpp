#include "frontend/Frontend.h"

#include "frontend/Arguments.h"
#include "frontend/Clang.h"
#include "frontend/cuda/CudaSource.h"
#include "ir/Container.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>

namespace crosslane {
namespace {

SourceBuild compileHostSource(const SourceJob &job) {
  if (job.output == SourceOutput::Container)
    return {.diagnostics = job.path + ": error: only CUDA and HIP sources have kernels\n"};

  const Arguments language = job.language == Language::C
                                 ? Arguments{"-x", "c"}
                                 : Arguments{"--driver-mode=g++", "-x", "c++"};
  const ClangJob clangJob{.arguments = hostArguments(job, language), .path = job.path};
  return job.output == SourceOutput::Preprocessed
             ? preprocess(clangJob)
             : buildSource(clangJob, [](GeneratedUnit &unit) { return unit.emitObject(); });
}

Listing listBitcode(std::string_view bitcode) {
  llvm::LLVMContext context;
  auto module = llvm::parseBitcodeFile({bitcode, "kernels"}, context);
  if (!module)
    return {.error = "cannot read the kernels' bitcode: " + toString(module.takeError())};
  // Descriptions of types and variables would be most of the text.
  llvm::stripNonLineTableDebugInfo(**module);
  Listing listing;
  llvm::raw_string_ostream(listing.text) << **module;
  return listing;
}

} // namespace

SourceBuild compileSource(const SourceJob &job) {
  const bool hasKernels = job.language == Language::Cuda || job.language == Language::Hip;
  return hasKernels ? compileCudaSource(job) : compileHostSource(job);
}

Listing listKernelIr(std::string_view container) {
  try {
    return listBitcode(readContainer(container).bitcode);
  } catch (const ContainerError &error) {
    return {.error = error.what()};
  }
}

} // namespace crosslane
