#include "backend/vector/prepare/WaitLoops.h"

#include "backend/cpu/Access.h"
#include "ir/Operations.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>

using namespace llvm;

namespace crosslane {
namespace {

using Instructions = SetVector<Instruction *>;

/// A loop that gives up this soon cannot be counting on another thread.
constexpr unsigned maxTripsOfShortLoop = 128;

Instructions bodyOf(const Loop &loop) {
  Instructions body;
  for (BasicBlock *block : loop.blocks())
    body.insert_range(make_pointer_range(*block));
  return body;
}

/// Adds all that the instructions are computed from within the loop.
void addSources(Instructions &slice, const Loop &loop) {
  for (size_t index = 0; index < slice.size(); ++index)
    for (Value *operand : slice[index]->operand_values())
      if (!loop.isLoopInvariant(operand))
        slice.insert(cast<Instruction>(operand));
}

/// All that decides whether the loop goes on.
Instructions exitSlice(const Loop &loop) {
  Instructions slice;
  for (BasicBlock *block : loop.blocks())
    if (loop.isLoopExiting(block))
      slice.insert(block->getTerminator());
  addSources(slice, loop);
  // A merged value, or an exit that some trips skip, may depend on any branch.
  const bool dependsOnPaths = any_of(slice, [&](const Instruction *source) {
    return source->getParent() != loop.getHeader() &&
           (isa<PHINode>(source) || source->isTerminator());
  });
  if (dependsOnPaths) {
    for (BasicBlock *block : loop.blocks())
      slice.insert(block->getTerminator());
    addSources(slice, loop);
  }
  return slice;
}

bool touches(Instruction &instruction, const Value *pointer) {
  return any_of(accessesOf(instruction),
                [&](const Access &access) { return access.pointer == pointer; });
}

/// A swap that expects what was last seen fails only when another thread has got on.
bool retriesWithFreshValue(Instruction &instruction, const Value *pointer, const Loop &loop) {
  auto *swap = dyn_cast<AtomicCmpXchgInst>(&instruction);
  if (!swap || swap->getPointerOperand() != pointer ||
      loop.isLoopInvariant(swap->getCompareOperand()))
    return false;
  Instructions sources;
  sources.insert(cast<Instruction>(swap->getCompareOperand()));
  addSources(sources, loop);
  return any_of(sources, [&](Instruction *source) { return touches(*source, pointer); });
}

/// A counter that hands out work gives a new value on each trip.
bool drawsTicket(Instruction &read, const Instructions &body) {
  auto *update = dyn_cast<AtomicRMWInst>(&read);
  if (!update || !is_contained({AtomicRMWInst::Add, AtomicRMWInst::Sub, AtomicRMWInst::UIncWrap},
                               update->getOperation()))
    return false;
  const auto *amount = dyn_cast<ConstantInt>(update->getValOperand());
  return amount && !amount->isZero() && none_of(body, [&](Instruction *other) {
           return other != update && touches(*other, update->getPointerOperand());
         });
}

bool changesByItself(Instruction &read, const Loop &loop, const Instructions &body,
                     Evolution &evolution) {
  Value *pointer = accessesOf(read).front().pointer;
  const auto runsEveryTrip = [&](const Instruction *instruction) {
    return evolution.dominators.dominates(instruction->getParent(), loop.getLoopLatch());
  };
  const auto *walk = dyn_cast<SCEVAddRecExpr>(evolution.scalars.getSCEV(pointer));
  return (walk && walk->getLoop() == &loop) || drawsTicket(read, body) ||
         any_of(body, [&](Instruction *other) {
           return runsEveryTrip(other) && (retriesWithFreshValue(*other, pointer, loop) ||
                                           (isa<StoreInst>(other) && touches(*other, pointer)));
         });
}

} // namespace

Instruction *findAwaitedRead(const Loop &loop, Evolution &evolution) {
  const Instructions body = bodyOf(loop);
  // A barrier on every trip gives the block's other threads their turn.
  if (any_of(body, [&](const Instruction *instruction) {
        return isBarrier(instruction) &&
               evolution.dominators.dominates(instruction->getParent(), loop.getLoopLatch());
      }))
    return nullptr;
  const bool rereadsPlainly = any_of(body, [](const Instruction *instruction) {
    return isa<FenceInst>(instruction) || isOperation(instruction, Op::Sleep);
  });
  const auto watches = [&](const Instruction &read) {
    return isPoll(read) || (rereadsPlainly && isa<LoadInst>(read) &&
                            !read.hasMetadata(LLVMContext::MD_invariant_load));
  };
  if (none_of(make_pointee_range(body), watches) ||
      evolution.scalars.getSmallConstantMaxTripCount(&loop) - 1 < maxTripsOfShortLoop)
    return nullptr;
  for (Instruction *read : exitSlice(loop))
    if (watches(*read) && !changesByItself(*read, loop, body, evolution))
      return read;
  return nullptr;
}

} // namespace crosslane
