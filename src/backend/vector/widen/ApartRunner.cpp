#include "backend/cpu/Replace.h"
#include "backend/cpu/Services.h"
#include "backend/vector/widen/BlockRunner.h"

using namespace llvm;

namespace crosslane {
namespace {

class ApartRunner : public BlockRunner {
public:
  ApartRunner(const Code &code, const Regions &regions, const Schedule &schedule)
      : BlockRunner(code, regions, schedule), statesOffset(layout.add(width * sizeof(uint32_t))),
        found(newVariable(builder.getInt1Ty(), "found")),
        rounds(newVariable(builder.getInt32Ty(), "rounds")) {}

  void emit() override {
    forEachGang([&] {
      storeStates(builder.CreateSelect(existingLanes(), every(0), every(threadState::finished)));
    });
    write(rounds, builder.getInt32(0));
    BasicBlock *round = newBlock("round");
    BasicBlock *wait = newBlock("wait");
    BasicBlock *release = newBlock("release");
    BasicBlock *finished = newBlock("finished");
    builder.CreateBr(round);

    builder.SetInsertPoint(round);
    builder.CreateCondBr(inAnyGang([&] { return takeTurn(); }), wait, release);

    builder.SetInsertPoint(wait);
    write(rounds, builder.CreateAdd(read(rounds), builder.getInt32(1)));
    callService(builder, "waiting", builder.getVoidTy(), read(rounds));
    builder.CreateBr(round);

    builder.SetInsertPoint(release);
    passBarrier();
    builder.CreateCondBr(inAnyGang([&] { return releaseLanes(); }), round, finished);
    builder.SetInsertPoint(finished);
  }

  bool widen(Gang &gang, Instruction &instruction) override {
    if (!isOperation(&instruction, Op::AwaitsSuspended))
      return BlockRunner::widen(gang, instruction);
    const uint32_t rank = constantOperand(cast<CallInst>(instruction), 1);
    Value *earlier =
        builder.CreateICmpULT(loadStates(), every((rank + 1) << threadState::rankShift));
    // Running lanes that are not here may be on their way to a suspension.
    Value *suspended = builder.CreateZExt(
        bitsOf(builder.CreateAnd(earlier, builder.CreateNot(gang.mask))), builder.getInt64Ty());
    Value *named = instruction.getOperand(0);
    Value *awaited = builder.CreateIsNotNull(builder.CreateAnd(
        gang.isUniform(named) ? suspended : splat(suspended), gang.baseOrLanes(named)));
    gang.define(&instruction,
                builder.CreateZExt(awaited, awaited->getType()->getWithNewBitWidth(32)));
    return true;
  }

private:
  Value *every(uint32_t state) const { return splat(builder.getInt32(state)); }

  Value *loadStates() const {
    return builder.CreateAlignedLoad(wideType(builder.getInt32Ty(), width), inScratch(statesOffset),
                                     Align(4));
  }

  void storeStates(Value *states) const {
    builder.CreateAlignedStore(states, inScratch(statesOffset), Align(4));
  }

  /// Runs the body for every gang. Whether any lane of any of the masks that it gives is on.
  Value *inAnyGang(Result body) {
    write(found, builder.getFalse());
    forEachGang([&] {
      Value *lanes = body();
      write(found, builder.CreateOr(read(found), any(lanes)));
    });
    return read(found);
  }

  /// Gives the lanes that are still suspended.
  Value *takeTurn() {
    for (const auto [index, region] : enumerate(regions.all)) {
      Value *states = loadStates();
      Value *due = builder.CreateICmpEQ(states, every(region.state & ~threadState::atBarrier));
      when(any(due), [&] {
        storeStates(builder.CreateSelect(due, every(threadState::running), states));
        runRegion(index, due);
        Value *after = loadStates();
        storeStates(builder.CreateSelect(builder.CreateICmpEQ(after, every(threadState::running)),
                                         every(threadState::finished), after));
      });
    }
    return builder.CreateIsNotNeg(loadStates());
  }

  /// Gives the lanes that were at a barrier.
  Value *releaseLanes() {
    Value *states = loadStates();
    Value *live = builder.CreateICmpNE(states, every(threadState::finished));
    storeStates(builder.CreateSelect(
        live, builder.CreateAnd(states, every(~threadState::atBarrier)), states));
    return live;
  }

  void resumeAt(Gang &gang, Value *state) override {
    storeStates(builder.CreateSelect(gang.mask, gang.lanes(state), loadStates()));
  }

  const uint64_t statesOffset;
  AllocaInst *found;
  AllocaInst *rounds;
};

} // namespace

std::unique_ptr<BlockRunner> createApartRunner(const Code &code, const Regions &regions,
                                               const Schedule &schedule) {
  return std::make_unique<ApartRunner>(code, regions, schedule);
}

} // namespace crosslane
