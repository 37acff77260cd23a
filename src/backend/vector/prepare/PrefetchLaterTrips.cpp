#include "backend/cpu/Access.h"
#include "backend/cpu/Target.h"
#include "backend/vector/prepare/Passes.h"
#include "backend/vector/prepare/Strides.h"
#include "ir/Operations.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

using namespace llvm;

namespace crosslane {
namespace {

/// Enough to cover the memory's latency with a block of a few hundred threads.
constexpr uint64_t tripsAhead = 2;

void prefetchIn(const Loop &loop, Evolution &evolution) {
  SCEVExpander expander(evolution.scalars, "stride");
  Instruction *before = loop.getLoopPreheader()->getTerminator();
  for (BasicBlock *block : loop.blocks()) {
    DenseSet<std::pair<const Value *, int64_t>> covered;
    for (Instruction &access : *block) {
      const SCEV *stride = strideOf(access, loop, evolution.scalars);
      if (!stride || isStreamed(access) || !expander.isSafeToExpandAt(stride, before))
        continue;
      Value *pointer = getLoadStorePointerOperand(&access);
      int64_t offset = 0;
      const Value *base = GetPointerBaseWithConstantOffset(pointer, offset, access.getDataLayout());
      if (any_of(objectsOf(pointer), isBlockVariable) ||
          !covered.insert({base, offset / cacheLine}).second)
        continue;
      IRBuilder<> builder(&access);
      Value *ahead = builder.CreateMul(expander.expandCodeFor(stride, nullptr, before),
                                       builder.getInt64(tripsAhead));
      createOperation(
          builder, Op::Prefetch,
          builder.CreatePtrAdd(builder.CreateAddrSpaceCast(pointer, builder.getPtrTy()), ahead));
    }
  }
}

} // namespace

void prefetchLaterTrips(Kernel &kernel) {
  Evolution evolution(*kernel.function);
  for (const Loop *loop : evolution.loops.getLoopsInPreorder())
    if (hasBarrier(*loop) || stridesByGrid(*loop, evolution.scalars))
      prefetchIn(*loop, evolution);
}

} // namespace crosslane
