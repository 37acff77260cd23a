#include "backend/cpu/LlvmPasses.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Passes/PassBuilder.h>

using namespace llvm;

namespace crosslane {
namespace {

struct Analyses {
  explicit Analyses(Kernel &kernel) : builder(&kernel.target) {
    // Device code has no C library for a pass to call.
    TargetLibraryInfoImpl library(kernel.module.getTargetTriple());
    library.disableAllFunctions();
    functions.registerPass([&] { return TargetLibraryAnalysis(library); });
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(callGraphs);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, callGraphs, modules);
  }

  PassBuilder builder;
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager callGraphs;
  ModuleAnalysisManager modules;
};

} // namespace

void runPasses(Kernel &kernel, StringRef passes) {
  Analyses analyses(kernel);
  ModulePassManager manager;
  cantFail(analyses.builder.parsePassPipeline(manager, passes));
  manager.run(kernel.module, analyses.modules);
}

void runPasses(Kernel &kernel, Function &function, StringRef passes) {
  Analyses analyses(kernel);
  FunctionPassManager manager;
  cantFail(analyses.builder.parsePassPipeline(manager, passes));
  manager.run(function, analyses.functions);
}

} // namespace crosslane
