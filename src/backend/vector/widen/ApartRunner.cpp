#include "backend/Replace.h"
#include "backend/cpu/Services.h"
#include "backend/vector/widen/BlockRunner.h"
#include "backend/vector/widen/Mailbox.h"

using namespace llvm;

namespace crosslane {
namespace {

class ApartRunner : public BlockRunner {
public:
  ApartRunner(const Code &code, const Regions &regions, const Schedule &schedule)
      : BlockRunner(code, regions, schedule), statesOffset(layout.add(width * sizeof(uint32_t))),
        found(newVariable(builder.getInt1Ty(), "found")),
        rounds(newVariable(builder.getInt32Ty(), "rounds")), mailbox(code, layout) {}

  void emit() override {
    forEachGang([&] {
      storeStates(builder.CreateSelect(existingLanes(), every(0), every(threadState::finished)));
      mailbox.clear(inScratch(0));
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
    const std::optional<Op> op = operationOf(&instruction);
    if (op == Op::AwaitsSuspended)
      gang.define(&instruction, awaitsSuspended(gang, cast<CallInst>(instruction)));
    else if (op == Op::Post)
      mailbox.post(gang, cast<CallInst>(instruction), inScratch(0));
    else if (op == Op::AwaitsMeeting)
      gang.define(&instruction, mailbox.collect(gang, cast<CallInst>(instruction),
                                                bitsOf(lanesUpToRank(0)), inScratch(0)));
    else if (op == Op::MeetingResult)
      gang.define(&instruction, mailbox.result(inScratch(0)));
    else
      return BlockRunner::widen(gang, instruction);
    return true;
  }

private:
  /// Those that are running or ready count as rank 0: they may be on their way to a suspension.
  Value *lanesUpToRank(uint32_t rank) const {
    return builder.CreateICmpULT(loadStates(), every((rank + 1) << threadState::rankShift));
  }

  Value *awaitsSuspended(Gang &gang, CallInst &call) const {
    Value *others =
        builder.CreateAnd(lanesUpToRank(constantOperand(call, 1)), builder.CreateNot(gang.mask));
    Value *bits = builder.CreateZExt(bitsOf(others), builder.getInt64Ty());
    Value *named = call.getArgOperand(0);
    Value *awaited = builder.CreateIsNotNull(
        builder.CreateAnd(gang.isUniform(named) ? bits : splat(bits), gang.baseOrLanes(named)));
    return builder.CreateZExt(awaited, awaited->getType()->getWithNewBitWidth(32));
  }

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
  const Mailbox mailbox;
};

} // namespace

std::unique_ptr<BlockRunner> createApartRunner(const Code &code, const Regions &regions,
                                               const Schedule &schedule) {
  return std::make_unique<ApartRunner>(code, regions, schedule);
}

} // namespace crosslane
