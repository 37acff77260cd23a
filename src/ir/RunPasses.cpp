#include "ir/RunPasses.h"

#include "ir/Analyses.h"

using namespace llvm;

namespace crosslane {

void runPasses(Module &module, StringRef passes) {
  Analyses analyses;
  ModulePassManager manager;
  cantFail(analyses.builder.parsePassPipeline(manager, passes));
  manager.run(module, analyses.modules);
}

} // namespace crosslane
