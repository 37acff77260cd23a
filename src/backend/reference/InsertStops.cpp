#include "backend/cpu/Access.h"
#include "backend/cpu/BlockOrder.h"
#include "backend/cpu/Callers.h"
#include "backend/cpu/Services.h"
#include "backend/instrument/Passes.h"
#include "backend/reference/Reference.h"
#include "ir/Operations.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace crosslane {
namespace {

std::optional<abi::Collective> collectiveOf(const Instruction &instruction) {
  constexpr std::pair<Op, abi::Collective> collectives[] = {
      {Op::WarpActive, abi::Collective::Active},
      {Op::WarpSync, abi::Collective::Sync},
      {Op::WarpBallot, abi::Collective::Ballot},
      {Op::WarpShuffle, abi::Collective::Shuffle},
  };
  for (const auto &[op, collective] : collectives)
    if (isOperation(&instruction, op))
      return collective;
  return std::nullopt;
}

bool alwaysSteps(const Instruction &instruction) {
  return instruction.isVolatile() || isa<FenceInst>(instruction) || isWatchedAccess(instruction);
}

/// A loop that holds one of these may be waiting for another thread.
bool suggestsWaiting(Instruction &instruction) {
  return isPoll(instruction) || isa<FenceInst>(instruction) || isOperation(&instruction, Op::Sleep);
}

class StopInserter {
public:
  explicit StopInserter(Module &module)
      : hasShared(usesSharedMemory(module)), polling(module, suggestsWaiting),
        stopping(module, [this](Instruction &instruction) { return stops(instruction); }) {}

  void run(Function &function) {
    if (!stopping.contains(function))
      return;
    const BlockOrder order(function);
    // Decided first, since the calls that are added would hide what the loops hold.
    DenseMap<const Loop *, StringRef> tripServices;
    for (const Loop *loop : order.loops().getLoopsInPreorder())
      if (stopping.occursIn(loop->blocks()))
        tripServices[loop] = polling.occursIn(loop->blocks()) ? "thread.poll" : "thread.step";
    for (const BlockOrder::Node &node : order.nodes()) {
      if (node.block)
        for (Instruction *instruction : to_vector(make_pointer_range(*node.block)))
          instrument(*instruction);
      else if (const StringRef service = tripServices.lookup(node.loop); !service.empty())
        endTrip(*node.loop, service);
    }
  }

private:
  SmallVector<Value *, 2> maybeSharedPointers(Instruction &instruction) const {
    SmallVector<Value *, 2> pointers;
    for (const Access &access : accessesOf(instruction))
      if (hasShared && any_of(objectsOf(access.pointer), mayBeShared))
        pointers.push_back(access.pointer);
    return pointers;
  }

  bool stops(Instruction &instruction) const {
    return isCollective(&instruction) || isBarrier(&instruction) || alwaysSteps(instruction) ||
           suggestsWaiting(instruction) || !maybeSharedPointers(instruction).empty();
  }

  Value *nextPosition(IRBuilderBase &builder) { return builder.getInt32(++position); }

  void instrument(Instruction &instruction) {
    IRBuilder<> builder(&instruction);
    Type *none = builder.getVoidTy();
    if (isCollective(&instruction) || isBarrier(&instruction)) {
      lowerMeeting(builder, cast<CallInst>(instruction));
      return;
    }
    if (stopping.isCalledBy(instruction)) {
      callService(builder, "thread.enter", none, nextPosition(builder));
      builder.SetInsertPoint(instruction.getParent(), std::next(instruction.getIterator()));
      callService(builder, "thread.leave", none);
      return;
    }
    if (alwaysSteps(instruction))
      callService(builder, "thread.step", none, nextPosition(builder));
    else
      for (Value *pointer : maybeSharedPointers(instruction))
        callService(builder, "thread.access", none,
                    {nextPosition(builder), builder.CreatePtrToInt(pointer, builder.getInt64Ty())});
    if (isPoll(instruction))
      reportRead(builder, instruction);
  }

  void lowerMeeting(IRBuilderBase &builder, CallInst &call) {
    const auto operand = [&](unsigned index, Type *type) {
      return index < call.arg_size() ? call.getArgOperand(index) : Constant::getNullValue(type);
    };
    Type *word = builder.getInt32Ty();
    Type *mask = builder.getInt64Ty();
    const std::optional<abi::Collective> collective = collectiveOf(call);
    Value *result = !collective
                        ? callService(builder, "thread.barrier", word, operand(0, word))
                        : callService(builder, "thread.collective", mask,
                                      {nextPosition(builder),
                                       builder.getInt32(static_cast<uint32_t>(*collective)),
                                       operand(0, mask), operand(1, word), operand(2, word)});
    if (!call.use_empty())
      call.replaceAllUsesWith(builder.CreateTrunc(result, call.getType()));
    call.eraseFromParent();
  }

  static void reportRead(IRBuilderBase &builder, Instruction &read) {
    builder.SetInsertPoint(read.getParent(), std::next(read.getIterator()));
    Type *digest = builder.getInt64Ty();
    Value *seen = builder.CreatePtrToInt(accessesOf(read).front().pointer, digest);
    Value *value = isa<AtomicCmpXchgInst>(read) ? builder.CreateExtractValue(&read, 0) : &read;
    if (value->getType()->isSingleValueType()) {
      Type *bits = builder.getIntNTy(read.getDataLayout().getTypeSizeInBits(value->getType()));
      value = builder.CreateZExtOrTrunc(builder.CreateBitOrPointerCast(value, bits), digest);
      seen = builder.CreateAdd(builder.CreateShl(seen, 16), value);
    }
    callService(builder, "thread.observe", builder.getVoidTy(), seen);
  }

  void endTrip(const Loop &loop, StringRef service) {
    BasicBlock *latch = loop.getLoopLatch();
    if (latch->getTerminator()->getNumSuccessors() > 1)
      latch = SplitEdge(latch, loop.getHeader());
    IRBuilder<> builder(latch->getTerminator());
    callService(builder, service, builder.getVoidTy(), nextPosition(builder));
  }

  const bool hasShared;
  const Callers polling;
  const Callers stopping;
  uint32_t position = 0;
};

} // namespace

void insertStops(Kernel &kernel) {
  StopInserter inserter(kernel.module);
  for (Function &function : kernel.module)
    inserter.run(function);
}

} // namespace crosslane
