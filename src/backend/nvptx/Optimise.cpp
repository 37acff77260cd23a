// LLVM's own pipeline, but with loops unrolled about as far as nvcc does. The thresholds for that
// are options of the whole process, which also builds for the CPU, so each loop is marked instead.
#include "backend/nvptx/Passes.h"
#include "ir/Analyses.h"

#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Transforms/Scalar/LoopPassManager.h>
#include <llvm/Transforms/Scalar/LoopUnrollPass.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace crosslane::ptx {
namespace {

constexpr uint64_t wholeLoopInstructions = 2400;
constexpr uint64_t partialLoopInstructions = 400;
constexpr unsigned mostCopies = 4;
/// Each copy's addresses take registers, and in a loop that stores, its loads cannot start early.
constexpr unsigned mostAccessesWithStores = 12;

uint64_t sizeOf(const Loop &loop) {
  uint64_t size = 0;
  for (const BasicBlock *block : loop.blocks())
    size += block->size();
  return size;
}

bool isUndecided(const Loop &loop) {
  return loop.isInnermost() && hasUnrollTransformation(&loop) == TM_Unspecified;
}

uint64_t copiesFor(const Loop &loop) {
  uint64_t accesses = 0;
  bool stores = false;
  for (const BasicBlock *block : loop.blocks())
    for (const Instruction &instruction : *block) {
      accesses += isa<LoadInst, StoreInst>(instruction) ? 1 : 0;
      stores |= isa<StoreInst>(instruction);
    }
  const uint64_t most = std::min<uint64_t>(partialLoopInstructions / sizeOf(loop), mostCopies);
  return bit_floor(stores ? std::min(most, mostAccessesWithStores / accesses) : most);
}

/// The trips that are left over go in pairs, so that their loads overlap too.
void unrollWithRemainder(Loop &loop, unsigned copies) {
  LLVMContext &context = loop.getHeader()->getContext();
  const auto node = [&](StringRef name, Metadata *value) {
    return MDNode::get(context, {MDString::get(context, name), value});
  };
  const auto count = [&](unsigned value) {
    return node("llvm.loop.unroll.count",
                ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), value)));
  };
  SmallVector<MDNode *> marks = {count(copies)};
  if (copies > 2)
    marks.push_back(node("llvm.loop.unroll.followup_remainder", count(2)));
  loop.setLoopID(makePostTransformationMetadata(context, loop.getLoopID(), {}, marks));
}

struct UnrollShortLoops : PassInfoMixin<UnrollShortLoops> {
  static PreservedAnalyses run(Loop &loop, LoopAnalysisManager & /*manager*/,
                               LoopStandardAnalysisResults &results, LPMUpdater & /*updater*/) {
    const uint64_t trips = results.SE.getSmallConstantTripCount(&loop);
    if (trips != 0 && isUndecided(loop) && trips * sizeOf(loop) <= wholeLoopInstructions)
      addStringMetadataToLoop(&loop, "llvm.loop.unroll.count", trips);
    return PreservedAnalyses::all();
  }
};

struct UnrollLongLoops : PassInfoMixin<UnrollLongLoops> {
  static PreservedAnalyses run(Function &function, FunctionAnalysisManager &manager) {
    ScalarEvolution &evolution = manager.getResult<ScalarEvolutionAnalysis>(function);
    for (Loop *loop : manager.getResult<LoopAnalysis>(function).getLoopsInPreorder()) {
      const uint64_t copies = copiesFor(*loop);
      if (copies > 1 && isUndecided(*loop) && loop->getExitingBlock() &&
          evolution.hasLoopInvariantBackedgeTakenCount(loop))
        unrollWithRemainder(*loop, copies);
    }
    return PreservedAnalyses::all();
  }
};

} // namespace

void optimise(Program &program) {
  PipelineTuningOptions tuning;
  tuning.LoopVectorization = tuning.LoopInterleaving = false;
  Analyses analyses(&program.target, tuning);
  PassBuilder &builder = analyses.builder;
  builder.registerLateLoopOptimizationsEPCallback(
      [](LoopPassManager &passes, OptimizationLevel) { passes.addPass(UnrollShortLoops()); });
  builder.registerVectorizerStartEPCallback(
      [](FunctionPassManager &passes, OptimizationLevel) { passes.addPass(UnrollLongLoops()); });
  builder.registerVectorizerEndEPCallback([](FunctionPassManager &passes, OptimizationLevel) {
    passes.addPass(LoopUnrollPass(LoopUnrollOptions(3, /*OnlyWhenForced=*/true)));
  });
  builder.buildPerModuleDefaultPipeline(OptimizationLevel::O3)
      .run(program.module, analyses.modules);
}

} // namespace crosslane::ptx
