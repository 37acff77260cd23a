#include "backend/reference/Reference.h"

#include "backend/Pipeline.h"
#include "backend/cpu/LlvmPasses.h"
#include "backend/cpu/Passes.h"
#include "backend/cpu/Services.h"
#include "backend/instrument/Passes.h"
#include "backend/reference/Debugging.h"
#include "backend/vector/prepare/Passes.h"

using namespace llvm;

namespace crosslane {
namespace {

void inlineFunctions(Kernel &kernel) {
  // A finding can name only the calls that were inlined. What is left over, this engine can run.
  if (kernel.sites && !kernel.variant.debuggable)
    consumeError(inlineDeviceCalls(kernel));
  runPasses(kernel, "always-inline,globaldce");
}

void makeLoopsNatural(Kernel &kernel) {
  runPasses(kernel, "function(lower-constant-intrinsics,unreachableblockelim,lower-switch,"
                    "fix-irreducible,loop-simplify)");
}

void createThreadRunner(Kernel &kernel) {
  Function *entry = createEntry(kernel);
  IRBuilder<> builder(BasicBlock::Create(entry->getContext(), "", entry));
  callService(builder, "run.threads", builder.getVoidTy(),
              {entry->getArg(0), kernel.function, builder.getInt32(kernel.unit.warpSize)});
  builder.CreateRetVoid();
  kernel.function->setLinkage(GlobalValue::InternalLinkage);
  kernel.function = entry;
  kernel.descriptor.width = 1;
}

// Nothing here optimises, so that this engine can judge the other.
constexpr Step referencePipeline[] = {
    {"note-globals", noteGlobals},
    {"isolate", isolateKernel},
    {"mark", markSource},
    {"inline", inlineFunctions}, // The SDK's code takes the line of the user's call.
    {"check-alignment", checkAlignment},
    {"prepare", prepareForWatching},
    {"instrument", instrumentKernel},
    {"canonicalise-nans", canonicaliseNaNs},
    {"natural-loops", makeLoopsNatural}, // Positions need an order.
    {"stops", insertStops},
    {"link-math", adoptLibraries},
    {"shared", layOutShared},
    {"sites", defineSiteTable},
    {"indices", lowerIndices},
    {"lanes", lowerLaneIndex},
    {"entry", createThreadRunner},
    {"lower", lowerOperations},
    {"describe-variables", describeVariables},
    {"track-threads", trackThreads},
};

} // namespace

Error buildReferenceKernel(Kernel &kernel) { return runPipeline(kernel, referencePipeline); }

} // namespace crosslane
