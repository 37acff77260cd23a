#include "backend/vector/widen/BlockRunner.h"

#include "backend/cpu/Services.h"
#include "ir/Operations.h"

using namespace llvm;

namespace crosslane {
namespace {

Value *countThreads(const Code &code) {
  IRBuilderBase &builder = code.builder;
  Value *threads = builder.getInt32(1);
  for (const auto [dimension, size] : enumerate(code.kernel.variant.blockShape))
    threads = builder.CreateMul(
        threads, size != 0 ? static_cast<Value *>(builder.getInt32(size))
                           : createOperation(builder, Op::BlockSize, builder.getInt32(dimension)));
  return threads;
}

} // namespace

BlockRunner::BlockRunner(const Code &code, const Regions &regions, const Schedule &schedule)
    : Code(code), regions(regions), schedule(schedule), layout(kernel.privateBytes * width),
      slots(code, regions, schedule, layout),
      arguments(loadBuffer(builder, offsetof(abi::BlockContext, arguments),
                           kernel.signature.argumentBytes)),
      blockScratch(loadBuffer(builder, offsetof(abi::BlockContext, scratch))),
      threads(countThreads(code)), votes(newVariable(builder.getInt32Ty(), "votes")),
      votesAtLastBarrier(newVariable(builder.getInt32Ty(), "counted")),
      laterGangsRun(newVariable(builder.getInt1Ty(), "more")) {
  write(votes, builder.getInt32(0));
}

bool BlockRunner::widen(Gang &gang, Instruction &instruction) {
  const std::optional<Op> op = operationOf(&instruction);
  if (op == Op::ThreadLinear) {
    gang.define(&instruction, gangStart);
  } else if (op == Op::PrivateBase) {
    gang.define(&instruction, gangScratch);
  } else if (op == Op::VoteCount) {
    gang.define(&instruction, read(votesAtLastBarrier));
  } else if (op == Op::Vote) {
    Value *ayes =
        restrict(gang.mask, builder.CreateIsNotNull(gang.lanes(instruction.getOperand(0))));
    Value *count = builder.CreateUnaryIntrinsic(Intrinsic::ctpop, bitsOf(ayes));
    write(votes,
          builder.CreateAdd(read(votes), builder.CreateZExtOrTrunc(count, builder.getInt32Ty())));
  } else if (op == Op::ResumeAt) {
    resumeAt(gang, instruction.getOperand(0));
  } else {
    return slots.widen(gang, instruction, gangScratch);
  }
  return true;
}

Value *BlockRunner::existingLanes() const {
  if (kernel.blockThreads() != 0 && kernel.blockThreads() % width == 0)
    return Constant::getAllOnesValue(maskType());
  return builder.CreateICmpSLT(laneNumbers(), splat(builder.CreateSub(threads, gangStart)));
}

Value *BlockRunner::inScratch(uint64_t offset) const {
  return scratchAt(builder, gangScratch, offset);
}

Value *BlockRunner::countGangs() const {
  return builder.CreateUDiv(builder.CreateAdd(threads, builder.getInt32(width - 1)),
                            builder.getInt32(width));
}

void BlockRunner::enterGang(Value *index) {
  // With no cuts a gang leaves nothing behind, and the next finds its memory in the cache.
  const uint64_t stride = regions.all.size() > 1 ? layout.size() : 0;
  gangStart = builder.CreateMul(index, builder.getInt32(width), "first", true, true);
  gangScratch = builder.CreateInBoundsPtrAdd(
      blockScratch,
      builder.CreateMul(builder.CreateZExt(index, builder.getInt64Ty()), builder.getInt64(stride)));
}

void BlockRunner::forEachGang(Body body) {
  repeatWhile(countGangs(), [&](Value *index) {
    enterGang(index);
    write(laterGangsRun, builder.getTrue());
    body();
    return read(laterGangsRun);
  });
}

void BlockRunner::noLanePasses(const BasicBlock &guard) {
  if (schedule.lastGuards.contains(&guard))
    write(laterGangsRun, builder.getFalse());
}

void BlockRunner::runRegion(unsigned index, Value *mask) {
  Gang gang(*this, *schedule.shapes[index], mask);
  gang.define(regions.all[index].function->getArg(0), arguments);
  widenControlFlow(gang, *this);
}

void BlockRunner::passBarrier() {
  slots.publish(*this);
  write(votesAtLastBarrier, read(votes));
  write(votes, builder.getInt32(0));
}

} // namespace crosslane
