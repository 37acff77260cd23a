#include "backend/vector/Vector.h"

#include "backend/Pipeline.h"
#include "backend/Replace.h"
#include "backend/cpu/LlvmPasses.h"
#include "backend/cpu/Passes.h"
#include "backend/cpu/SplitVectors.h"
#include "backend/instrument/Passes.h"
#include "backend/vector/prepare/Passes.h"
#include "backend/vector/widen/Passes.h"

#include <llvm/IR/DebugInfo.h>

using namespace llvm;

namespace crosslane {
namespace {

void keepOnlyLines(Kernel &kernel) { stripNonLineTableDebugInfo(kernel.module); }

void revealPointers(Kernel &kernel) {
  replaceOperation(kernel.module, Op::Opaque,
                   [](IRBuilderBase &, CallInst &call) { return call.getArgOperand(0); });
}

/// The code is now that of one ordinary thread, so any of LLVM's passes may run.
void optimiseVectorCode(Kernel &kernel) {
  runPasses(
      kernel,
      "always-inline,function(sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,"
      "loop-mssa(loop-rotate,licm,simple-loop-unswitch),loop(indvars),"
      "loop-unroll<O3;no-partial;no-runtime;no-peeling>,"
      "gvn<no-pre;no-load-pre>,dse,adce,instcombine<no-verify-fixpoint>,simplifycfg,sink,"
      "loop-mssa(licm)),globaldce");
  revealPointers(kernel);
}

/// The watcher takes most of the time, so more would only make the build slow.
void tidyVectorCode(Kernel &kernel) {
  runPasses(kernel, "always-inline,function(sroa,early-cse,instcombine<no-verify-fixpoint>,"
                    "simplifycfg,adce),globaldce");
  revealPointers(kernel);
}

constexpr Step vectorPipeline[] = {
    {"isolate", isolateKernel},
    {"lines", keepOnlyLines},
    {"specialise", lowerIndices},        // Early: sizes become constants.
    {"inline", inlineDeviceCalls},       // Exposes every barrier, and where pointers lead.
    {"check-alignment", checkAlignment}, // Before accesses are merged or split.
    {"wrap-shared", wrapSharedIndices},
    {"pin", pinSharedAccesses},           // Before any pass that assumes one thread.
    {"multiply-add", settleMultiplyAdds}, // Before constants are folded.
    {"split-vectors", splitVectors},      // Before LLVM makes whole-vector idioms of them.
    {"simplify", simplifyThread},
    {"unroll", unrollForRegisters},
    {"choices", splitPointerChoices}, // After unrolling, which makes offsets constant.
    {"separate", separateBuffers},
    {"canonicalise-nans", canonicaliseNaNs},
    {"link-math", adoptLibraries},
    {"inline-math", inlineMath},
    {"expand", expandForLanes}, // After the last pass that would undo it.
    {"lanes", lowerLaneIndex},  // Late: LLVM would trade it for an index that is not constant.
    {"structure", structureControlFlow},
    {"lists", outlineListWalks},
    {"rows", mergeRowWalks},
    {"width", chooseWidth},
    {"inductions", splitInductions},
    {"waits", suspendWaits},
    {"meetings", awaitAtCollectives},
    {"mark-streams", markStreamedStores},
    {"prefetch", prefetchLaterTrips},
    {"loop-order", orderGridStrideLoops}, // Needs to see the waits.
    {"fields", mergeFields},
    {"runs", planRuns},
    {"axes", compareAxes},
    {"private", layOutPrivate},
    {"shared", layOutShared},
    {"widen", widenKernel},
    {"lower", lowerOperations},
    {"optimise", optimiseVectorCode},
    {"streams", streamStores}, // These three come last: the optimiser would undo them.
    {"gathers", narrowGathers},
    {"masks", widenMasks},
};

constexpr Step watchedPipeline[] = {
    {"isolate", isolateKernel},
    {"mark", markSource}, // Needs the variables' descriptions.
    {"lines", keepOnlyLines},
    {"specialise", lowerIndices},
    {"inline", inlineDeviceCalls},
    {"wrap-shared", wrapSharedIndices},
    {"multiply-add", settleMultiplyAdds},
    {"prepare", prepareForWatching},
    {"natural-loops", structureControlFlow},
    {"waits", suspendWaits},          // While it can see the accesses.
    {"instrument", instrumentKernel}, // Before any pass that would erase a bad access.
};

constexpr Step countedPipeline[] = {
    {"isolate", isolateKernel},
    {"lines", keepOnlyLines},
    {"specialise", lowerIndices},
    {"inline", inlineDeviceCalls},
    {"wrap-shared", wrapSharedIndices},
    {"pin", pinSharedAccesses},
    {"multiply-add", settleMultiplyAdds},
    {"prepare", prepareForCounting},
    {"natural-loops", structureControlFlow},
    {"waits", suspendWaits},
    {"count", countWork},
    {"check-alignment", checkAlignment}, // These two would break a `float4` into several requests.
    {"split-vectors", splitVectors},
};

/// What follows either of those two.
constexpr Step reportingPipeline[] = {
    {"canonicalise-nans", canonicaliseNaNs},
    {"link-math", adoptLibraries},
    {"inline-math", inlineMath},
    {"simplify", simplifyThread},
    {"expand", expandForLanes},
    {"lanes", lowerLaneIndex},
    {"structure", structureControlFlow},
    {"width", chooseWidth},
    {"meetings", awaitAtCollectives},
    {"private", layOutPrivate},
    {"shared", layOutShared},
    {"sites", defineSiteTable},
    {"widen", widenKernel},
    {"lower", lowerOperations},
    {"optimise", tidyVectorCode},
    {"gathers", narrowGathers},
    {"masks", widenMasks},
};

} // namespace

Error buildVectorKernel(Kernel &kernel) {
  if (kernel.variant.watching == Watching::Nothing)
    return runPipeline(kernel, vectorPipeline);
  if (Error error = kernel.variant.watching == Watching::Counts
                        ? runPipeline(kernel, countedPipeline)
                        : runPipeline(kernel, watchedPipeline))
    return error;
  return runPipeline(kernel, reportingPipeline);
}

} // namespace crosslane
