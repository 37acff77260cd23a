#include "backend/cpu/WaitLoops.h"

#include "backend/cpu/Access.h"
#include "ir/Operations.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/PostDominators.h>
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

void addOperands(Instructions &slice, Instruction &instruction, const Loop &loop) {
  for (Value *operand : instruction.operand_values())
    if (!loop.isLoopInvariant(operand))
      slice.insert(cast<Instruction>(operand));
}

/// The blocks that a trip of the loop may pass on its way to this one.
SetVector<BasicBlock *> blocksBefore(BasicBlock *block, const Loop &loop) {
  SetVector<BasicBlock *> before;
  if (block != loop.getHeader())
    before.insert_range(predecessors(block));
  for (size_t index = 0; index < before.size(); ++index)
    if (before[index] != loop.getHeader())
      before.insert_range(predecessors(before[index]));
  return before;
}

/// All that decides whether the loop goes on: values, and the branches that choose among values
/// or decide whether a test is reached.
Instructions exitSlice(const Loop &loop, const DominatorTree &dominators) {
  const PostDominatorTree postDominators(*loop.getHeader()->getParent());
  Instructions slice;
  for (BasicBlock *block : loop.blocks())
    if (loop.isLoopExiting(block))
      slice.insert(block->getTerminator());
  for (size_t index = 0; index < slice.size(); ++index) {
    Instruction *source = slice[index];
    BasicBlock *block = source->getParent();
    addOperands(slice, *source, loop);
    if (!isa<PHINode>(source) && !source->isTerminator())
      continue;
    for (BasicBlock *earlier : blocksBefore(block, loop))
      if (isa<PHINode>(source)
              ? dominators.dominates(dominators[block]->getIDom()->getBlock(), earlier)
              : !postDominators.dominates(block, earlier))
        slice.insert(earlier->getTerminator());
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
  for (size_t index = 0; index < sources.size(); ++index)
    addOperands(sources, *sources[index], loop);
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
  for (Instruction *read : exitSlice(loop, evolution.dominators))
    if (watches(*read) && !changesByItself(*read, loop, body, evolution))
      return read;
  return nullptr;
}

Instruction *findIdleRead(const Loop &loop, Evolution &evolution) {
  if (any_of(bodyOf(loop), [](const Instruction *instruction) {
        return instruction->mayWriteToMemory() && !isa<FenceInst>(instruction) &&
               !isOperation(instruction, Op::Sleep) && !isOperation(instruction, Op::Suspend) &&
               !isOperation(instruction, Op::Hint) && !isOperation(instruction, Op::CheckIndex);
      }))
    return nullptr;
  const Instructions slice = exitSlice(loop, evolution.dominators);
  const auto *read = find_if(slice, IsaPred<LoadInst>);
  const bool hasState = any_of(loop.getHeader()->phis(),
                               [&](const PHINode &phi) { return is_contained(slice, &phi); });
  return read != slice.end() && !hasState ? *read : nullptr;
}

} // namespace crosslane
