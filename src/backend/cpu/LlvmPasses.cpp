#include "backend/cpu/LlvmPasses.h"

#include "ir/Analyses.h"

using namespace llvm;

namespace crosslane {

void runPasses(Kernel &kernel, StringRef passes) {
  Analyses analyses(&kernel.target);
  ModulePassManager manager;
  cantFail(analyses.builder.parsePassPipeline(manager, passes));
  manager.run(kernel.module, analyses.modules);
}

void runPasses(Kernel &kernel, Function &function, StringRef passes) {
  Analyses analyses(&kernel.target);
  FunctionPassManager manager;
  cantFail(analyses.builder.parsePassPipeline(manager, passes));
  manager.run(function, analyses.functions);
}

} // namespace crosslane
