#include "backend/vector/prepare/Passes.h"
#include "backend/vector/widen/Widen.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr std::pair<AtomicRMWInst::BinOp, Intrinsic::ID> reductions[] = {
    {AtomicRMWInst::Add, Intrinsic::vector_reduce_add},
    {AtomicRMWInst::Sub, Intrinsic::vector_reduce_add},
    {AtomicRMWInst::And, Intrinsic::vector_reduce_and},
    {AtomicRMWInst::Or, Intrinsic::vector_reduce_or},
    {AtomicRMWInst::Xor, Intrinsic::vector_reduce_xor},
    {AtomicRMWInst::Min, Intrinsic::vector_reduce_smin},
    {AtomicRMWInst::Max, Intrinsic::vector_reduce_smax},
    {AtomicRMWInst::UMin, Intrinsic::vector_reduce_umin},
    {AtomicRMWInst::UMax, Intrinsic::vector_reduce_umax},
};

/// A block lives on one core, so its own memory needs no lock.
Value *unlockIfLocal(IRBuilderBase &builder, Instruction &atomic) {
  if (!isBlockLocal(atomic))
    return &atomic;
  Value *result = nullptr;
  if (auto *update = dyn_cast<AtomicRMWInst>(&atomic)) {
    result = builder.CreateLoad(update->getType(), update->getPointerOperand());
    builder.CreateStore(
        buildAtomicRMWValue(update->getOperation(), builder, result, update->getValOperand()),
        update->getPointerOperand());
  } else {
    auto &swap = cast<AtomicCmpXchgInst>(atomic);
    const auto [seen, swapped] =
        buildCmpXchgValue(builder, swap.getPointerOperand(), swap.getCompareOperand(),
                          swap.getNewValOperand(), swap.getAlign());
    result = joinScalars(builder, swap.getType(), {seen, swapped});
  }
  atomic.eraseFromParent();
  return result;
}

/// The sum of each lane and those before it.
Value *runningSums(Gang &gang, Value *values) {
  Value *zeros = Constant::getNullValue(values->getType());
  for (unsigned distance = 1; distance < gang.width; distance *= 2)
    values = gang.builder.CreateAdd(
        values, gang.builder.CreateShuffleVector(
                    zeros, values, createSequentialMask(gang.width - distance, gang.width, 0)));
  return values;
}

/// One update for the whole gang. A used result is rebuilt by a prefix sum.
Value *combineIntegers(Gang &gang, AtomicRMWInst &update, Intrinsic::ID reduction) {
  IRBuilderBase &builder = gang.builder;
  Value *values =
      builder.CreateSelect(gang.mask, gang.lanes(update.getValOperand()),
                           gang.splat(getReductionIdentity(reduction, update.getType(), {})));
  Value *total = builder.CreateUnaryIntrinsic(reduction, values);
  Value *before = unlockIfLocal(builder, *gang.copy(update, [&](Value *operand) {
    return operand == update.getPointerOperand() ? gang.base(operand) : total;
  }));
  if (update.use_empty())
    return nullptr;
  return buildAtomicRMWValue(update.getOperation(), builder, gang.splat(before),
                             builder.CreateSub(runningSums(gang, values), values));
}

/// The sum rounds as it would had the active lanes come one by one.
Value *addInOrder(Gang &gang, Value *start, Value *values) {
  IRBuilderBase &builder = gang.builder;
  if (gang.allOn())
    return builder.CreateFAddReduce(start, values);
  AllocaInst *table = gang.newVariable(values->getType(), "lanes");
  AllocaInst *sum = gang.newVariable(start->getType(), "sum");
  gang.write(table, values);
  gang.write(sum, start);
  gang.forEachLane(gang.mask, [&](Value *lane) {
    Value *value =
        builder.CreateLoad(start->getType(), builder.CreateGEP(start->getType(), table, lane));
    gang.write(sum, builder.CreateFAdd(gang.read(sum), value));
  });
  return gang.read(sum);
}

void combineFloatSums(Gang &gang, AtomicRMWInst &update) {
  IRBuilderBase &builder = gang.builder;
  Type *type = update.getType();
  Value *pointer = gang.base(update.getPointerOperand());
  Value *values = gang.lanes(update.getValOperand());
  if (isBlockLocal(update)) {
    builder.CreateStore(addInOrder(gang, builder.CreateLoad(type, pointer), values), pointer);
    return;
  }
  BasicBlock *attempt = gang.newBlock("attempt");
  BasicBlock *done = gang.newBlock("added");
  builder.CreateBr(attempt);
  builder.SetInsertPoint(attempt);
  Type *bits = builder.getIntNTy(type->getPrimitiveSizeInBits());
  LoadInst *seen = builder.CreateLoad(bits, pointer);
  seen->setAtomic(AtomicOrdering::Monotonic);
  Value *sum = addInOrder(gang, builder.CreateBitCast(seen, type), values);
  Value *swap = builder.CreateAtomicCmpXchg(pointer, seen, builder.CreateBitCast(sum, bits),
                                            update.getAlign(), update.getOrdering(),
                                            AtomicOrdering::Monotonic);
  builder.CreateCondBr(builder.CreateExtractValue(swap, 1), done, attempt);
  builder.SetInsertPoint(done);
}

} // namespace

Value *widenAtomic(Gang &gang, Instruction &atomic) {
  auto *update = dyn_cast<AtomicRMWInst>(&atomic);
  if (update && gang.isUniform(update->getPointerOperand())) {
    for (const auto &[operation, reduction] : reductions)
      if (update->getOperation() == operation &&
          (update->use_empty() || reduction == Intrinsic::vector_reduce_add))
        return combineIntegers(gang, *update, reduction);
    if (update->getOperation() == AtomicRMWInst::FAdd && update->use_empty() &&
        (update->getType()->isFloatTy() || update->getType()->isDoubleTy())) {
      combineFloatSums(gang, *update);
      return nullptr;
    }
  }
  gang.kernel.remark(atomic, "an atomic operation runs one thread at a time");
  return forEachThread(
      gang, atomic, [&](Instruction &copy, Value *) { return unlockIfLocal(gang.builder, copy); });
}

} // namespace crosslane
