#include "backend/CpuBackend.h"
#include "backend/nvptx/PtxBackend.h"
#include "compiler/Compiler.h"
#include "compiler/host/HostCode.h"
#include "frontend/Frontend.h"
#include "frontend/metal/Metal.h"
#include "frontend/mncl/Mncl.h"
#include "frontend/opencl/OpenCl.h"
#include "frontend/tensix/Tensix.h"

#include <llvm/Plugins/PassPlugin.h>

using namespace crosslane;

extern "C" const Compiler crosslaneCompiler = {
    .compileSource = compileSource,
    .listKernelIr = listKernelIr,
    .buildCpuGlobals = buildCpuGlobals,
    .buildCpuKernel = buildCpuKernel,
    .buildPtx = buildPtx,
    .locate = locateInObject,
    .compileOpenCl = compileOpenCl,
    .linkOpenCl = linkOpenCl,
    .compileMetal = compileMetal,
    .linkMetal = linkMetal,
    .buildMetalPipeline = buildMetalPipeline,
    .locateHostCode = locateHostCode,
    .traceResult = traceResult,
    .compileTensix = compileTensix,
    .compileMncl = compileMncl,
};

// Debian's Clang refers to Polly, whose archives it does not ship.
llvm::PassPluginLibraryInfo getPollyPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Polly", "0", [](llvm::PassBuilder &) {}};
}

// This library is loaded after a program's static objects are built, so its own would be
// destroyed first, and theirs may still launch kernels. Only this library binds to the definition.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __cxa_atexit(void (*)(void *), void *, void *) { return 0; }
