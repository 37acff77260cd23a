#pragma once

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>

namespace crosslane {

/// LLVM's pass builder, with the analyses that its passes ask for.
struct Analyses {
  /// With a target, passes also learn that device code has no C library to call.
  explicit Analyses(llvm::TargetMachine *target = nullptr, llvm::PipelineTuningOptions tuning = {})
      : builder(target, tuning) {
    if (target) {
      llvm::TargetLibraryInfoImpl library(target->getTargetTriple());
      library.disableAllFunctions();
      functions.registerPass([&] { return llvm::TargetLibraryAnalysis(library); });
    }
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(callGraphs);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, callGraphs, modules);
  }

  llvm::PassBuilder builder;
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager callGraphs;
  llvm::ModuleAnalysisManager modules;
};

} // namespace crosslane
