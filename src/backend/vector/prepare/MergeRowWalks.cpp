#include "backend/cpu/Access.h"
#include "backend/cpu/Evolution.h"
#include "backend/cpu/LlvmPasses.h"
#include "backend/vector/analysis/LaneSteps.h"
#include "backend/vector/prepare/Buffers.h"
#include "backend/vector/prepare/Fields.h"
#include "backend/vector/prepare/Passes.h"
#include "backend/vector/prepare/Rotate.h"
#include "backend/vector/prepare/Strides.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/LoopIterator.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr StringLiteral walkMark = "crosslane.walk";
/// A longer body hides the cost of a gather, and four copies of it are slow to compile.
constexpr size_t longestBody = 120;

using Accesses = SmallVector<Instruction *>;

/// Empty if the loop is long, or does anything to memory but plain loads and stores.
Accesses accessesIn(const Loop &loop) {
  Accesses accesses;
  size_t size = 0;
  for (BasicBlock *block : loop.blocks()) {
    for (Instruction &instruction : *block) {
      const bool isPlain = isa<LoadInst, StoreInst>(instruction) && !instruction.isVolatile() &&
                           !instruction.isAtomic();
      if (++size > longestBody || (!isPlain && instruction.mayReadOrWriteMemory()))
        return {};
      if (isPlain)
        accesses.push_back(&instruction);
    }
  }
  return accesses;
}

/// Whether the access may trade places with those of other trips.
bool mayMove(const Kernel &kernel, const Instruction &access, const Accesses &all) {
  return none_of(all, [&](const Instruction *other) {
    const bool updatesInPlace =
        getLoadStorePointerOperand(&access) == getLoadStorePointerOperand(other) &&
        getLoadStoreType(&access) == getLoadStoreType(other) &&
        access.getParent() == other->getParent() &&
        (isa<LoadInst>(access) ? access.comesBefore(other)
                               : isa<LoadInst>(other) && other->comesBefore(&access));
    return other != &access && (isa<StoreInst>(access) || isa<StoreInst>(other)) &&
           !updatesInPlace && mayOverlap(kernel, access, *other);
  });
}

bool stepsByOneElement(Instruction &access, const SCEV *stride) {
  const auto *bytes = dyn_cast_or_null<SCEVConstant>(stride);
  return bytes && bytes->getAPInt() == accessesOf(access).front().bytes;
}

/// Marks the accesses in which each thread walks along its own row. Whether there are any.
bool markWalks(Kernel &kernel) {
  bool found = false;
  Evolution evolution(*kernel.function);
  std::optional<LaneSteps> steps;
  LLVMContext &context = kernel.module.getContext();
  for (const Loop *loop : evolution.loops.getLoopsInPreorder()) {
    const Accesses accesses = loop->isInnermost() ? accessesIn(*loop) : Accesses();
    for (Instruction *access : accesses) {
      // Private arrays are laid out lane by lane, and so are never gathered.
      if (!canBeField(*access) ||
          any_of(objectsOf(getLoadStorePointerOperand(access)), IsaPred<AllocaInst>) ||
          !isInSmallObject(kernel, getLoadStorePointerOperand(access)) ||
          !evolution.dominators.dominates(access->getParent(), loop->getLoopLatch()) ||
          !stepsByOneElement(*access, strideOf(*access, *loop, evolution.scalars)))
        continue;
      if (!steps)
        steps.emplace(kernel);
      if (steps->isScattered(*access) && mayMove(kernel, *access, accesses)) {
        access->setMetadata(walkMark, MDNode::getDistinct(context, {}));
        found = true;
      }
    }
  }
  return found;
}

bool hasWalk(const Loop &loop) {
  return loop.isInnermost() && any_of(accessesIn(loop), [](const Instruction *access) {
           return access->hasMetadata(walkMark);
         });
}

/// Gives the value on a loop's first trip.
class FirstTrip : public SCEVRewriteVisitor<FirstTrip> {
public:
  FirstTrip(ScalarEvolution &scalars, const Loop &loop) : SCEVRewriteVisitor(scalars), loop(loop) {}

  const SCEV *visitAddRecExpr(const SCEVAddRecExpr *counter) const {
    return counter->getLoop() == &loop ? counter->getStart() : counter;
  }

private:
  const Loop &loop;
};

/// Spells each address as the row's start, which the loop does not change, plus a distance that is
/// the same for all threads.
void splitAddresses(const Loop &loop, ScalarEvolution &scalars) {
  SCEVExpander expander(scalars, "row");
  Instruction *before = loop.getLoopPreheader()->getTerminator();
  for (Instruction *access : accessesIn(loop)) {
    if (!access->hasMetadata(walkMark))
      continue;
    Use &pointer = access->getOperandUse(isa<StoreInst>(access) ? 1 : 0);
    const SCEV *start = FirstTrip(scalars, loop).visit(scalars.getSCEV(pointer));
    if (!expander.isSafeToExpandAt(start, before))
      continue;
    IRBuilder<> builder(access);
    const SCEV *distance =
        scalars.getAddRecExpr(scalars.getZero(builder.getInt64Ty()),
                              strideOf(*access, loop, scalars), &loop, SCEV::FlagAnyWrap);
    pointer.set(builder.CreatePtrAdd(expander.expandCodeFor(start, nullptr, before),
                                     expander.expandCodeFor(distance, nullptr, access)));
  }
}

void unrollAndMerge(Loop &loop, Evolution &evolution) {
  const TargetTransformInfo costs(loop.getHeader()->getDataLayout());
  const UnrollLoopOptions options{.Count = maxFields,
                                  .Runtime = true,
                                  .AllowExpensiveTripCount = true,
                                  .SCEVExpansionBudget = 64};
  if (UnrollLoop(&loop, options, &evolution.loops, &evolution.scalars, &evolution.dominators,
                 &evolution.assumptions, &costs, nullptr,
                 /*PreserveLCSSA=*/true) != LoopUnrollResult::PartiallyUnrolled)
    return;
  MapVector<const MDNode *, Accesses> copies;
  LoopBlocksRPO forward(&loop);
  forward.perform(&evolution.loops);
  for (BasicBlock *block : forward)
    for (Instruction &access : *block)
      if (const MDNode *walk = access.getMetadata(walkMark))
        copies[walk].push_back(&access);
  for (const Accesses &trips : make_second_range(copies)) {
    if (trips.size() != maxFields)
      continue;
    IRBuilder<> builder(isa<LoadInst>(trips.front()) ? trips.front() : trips.back());
    mergeIntoVector(builder, trips, getLoadStorePointerOperand(trips.front()));
    for (Instruction *access : trips)
      access->eraseFromParent();
  }
}

} // namespace

void mergeRowWalks(Kernel &kernel) {
  if (!markWalks(kernel))
    return;
  rotateLoops(kernel, hasWalk);
  {
    Evolution evolution(*kernel.function);
    for (Loop *loop : evolution.loops.getLoopsInPreorder()) {
      if (!hasWalk(*loop) || loop->getExitingBlock() != loop->getLoopLatch() ||
          !evolution.scalars.hasLoopInvariantBackedgeTakenCount(loop))
        continue;
      splitAddresses(*loop, evolution.scalars);
      unrollAndMerge(*loop, evolution);
    }
  }
  runPasses(kernel, *kernel.function, "adce,loop-simplify,lcssa");
}

} // namespace crosslane
