#include "backend/vector/prepare/Rotate.h"

#include "backend/cpu/Evolution.h"
#include "backend/cpu/LlvmPasses.h"

#include <llvm/Analysis/SimplifyQuery.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Transforms/Utils/LoopRotationUtils.h>

using namespace llvm;

namespace crosslane {

bool rotateLoops(Kernel &kernel, function_ref<bool(const Loop &)> isChosen) {
  constexpr unsigned longestTest = 32;
  runPasses(kernel, *kernel.function, "loop-simplify,lcssa");
  Evolution evolution(*kernel.function);
  const DataLayout &layout = kernel.module.getDataLayout();
  const TargetTransformInfo costs(layout);
  SmallVector<Loop *> chosen = evolution.loops.getLoopsInPreorder();
  erase_if(chosen, [&](const Loop *loop) { return !isChosen(*loop); });
  for (Loop *loop : reverse(chosen))
    LoopRotation(loop, &evolution.loops, &costs, &evolution.assumptions, &evolution.dominators,
                 nullptr, nullptr, SimplifyQuery(layout), /*RotationOnly=*/true, longestTest,
                 /*IsUtilMode=*/false);
  return !chosen.empty();
}

} // namespace crosslane
