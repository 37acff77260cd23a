#include "backend/vector/widen/Code.h"

#include "backend/vector/LoopHint.h"
#include "ir/Operations.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/MDBuilder.h>

using namespace llvm;

namespace crosslane {

BasicBlock *Code::newBlock(const Twine &name) const {
  return BasicBlock::Create(builder.getContext(), name, kernel.function);
}

AllocaInst *Code::newVariable(Type *type, const Twine &name) const {
  BasicBlock &entry = kernel.function->getEntryBlock();
  AllocaInst *variable = IRBuilder<>(&entry, entry.begin()).CreateAlloca(type, nullptr, name);
  variable->setAlignment(std::min(variable->getAlign(), Align(kernel.instructionSet.lanes * 4)));
  return variable;
}

Value *Code::read(AllocaInst *variable) const {
  return builder.CreateAlignedLoad(variable->getAllocatedType(), variable, variable->getAlign());
}

void Code::write(AllocaInst *variable, Value *value) const {
  builder.CreateAlignedStore(value, variable, variable->getAlign());
}

void Code::when(Value *condition, Body body) const {
  BasicBlock *then = newBlock("then");
  BasicBlock *after = newBlock("after");
  builder.CreateCondBr(condition, then, after);
  builder.SetInsertPoint(then);
  body();
  builder.CreateBr(after);
  builder.SetInsertPoint(after);
}

Value *Code::either(Value *condition, Result usual, Result otherwise) const {
  if (const auto *known = dyn_cast<ConstantInt>(condition))
    return known->isOne() ? usual() : otherwise();
  BasicBlock *first = newBlock("usual");
  BasicBlock *second = newBlock("otherwise");
  BasicBlock *after = newBlock("after");
  builder.CreateCondBr(condition, first, second,
                       MDBuilder(builder.getContext()).createBranchWeights(64, 1));
  const auto emit = [&](BasicBlock *block, Result arm) {
    builder.SetInsertPoint(block);
    Value *value = arm();
    return std::pair(value, builder.CreateBr(after)->getParent());
  };
  const auto [firstValue, firstEnd] = emit(first, usual);
  const auto [secondValue, secondEnd] = emit(second, otherwise);
  builder.SetInsertPoint(after);
  if (!firstValue || !secondValue)
    return nullptr;
  PHINode *value = builder.CreatePHI(firstValue->getType(), 2);
  value->addIncoming(firstValue, firstEnd);
  value->addIncoming(secondValue, secondEnd);
  return value;
}

namespace {

/// A loop that the optimiser leaves rolled: its body is wide already.
void loopWhile(const Code &code, Value *start,
               function_ref<std::pair<Value *, Value *>(Value *)> trip) {
  IRBuilderBase &builder = code.builder;
  BasicBlock *header = code.newBlock("loop");
  BasicBlock *before = builder.CreateBr(header)->getParent();
  builder.SetInsertPoint(header);
  PHINode *state = builder.CreatePHI(start->getType(), 2);
  const auto [next, goesOn] = trip(state);
  BasicBlock *after = code.newBlock("after");
  BranchInst *backEdge = builder.CreateCondBr(goesOn, header, after);
  backEdge->setMetadata(LLVMContext::MD_loop,
                        createLoopHint(builder.getContext(), "llvm.loop.unroll.disable"));
  state->addIncoming(start, before);
  state->addIncoming(next, backEdge->getParent());
  builder.SetInsertPoint(after);
}

} // namespace

void Code::repeat(Value *count, function_ref<void(Value *)> body) const {
  repeatWhile(count, [&](Value *index) {
    body(index);
    return builder.getTrue();
  });
}

void Code::repeatWhile(Value *count, function_ref<Value *(Value *)> body) const {
  loopWhile(*this, builder.getInt32(0), [&](Value *index) {
    Value *goesOn = body(index);
    Value *next = builder.CreateAdd(index, builder.getInt32(1), "", true, true);
    return std::pair(next, builder.CreateLogicalAnd(goesOn, builder.CreateICmpULT(next, count)));
  });
}

void Code::forEachLane(Value *mask, function_ref<void(Value *)> body) const {
  if (isAllOnes(mask)) {
    repeat(builder.getInt32(width), body);
    return;
  }
  loopWhile(*this, builder.CreateZExt(bitsOf(mask), builder.getInt64Ty()), [&](Value *left) {
    Value *lane = builder.CreateBinaryIntrinsic(Intrinsic::cttz, left, builder.getTrue());
    body(builder.CreateTrunc(lane, builder.getInt32Ty()));
    Value *next = builder.CreateAnd(left, builder.CreateSub(left, builder.getInt64(1)));
    return std::pair(next, builder.CreateIsNotNull(next));
  });
}

Value *Code::forVector(Value *scalar) const {
  if (!scalar->getType()->isPointerTy() || isa<ConstantData>(scalar))
    return scalar;
  Value *flat = builder.CreateAddrSpaceCast(scalar, builder.getPtrTy());
  return builder.CreateAddrSpaceCast(createOperation(builder, Op::Opaque, flat), scalar->getType());
}

Value *Code::spread(Value *base, ArrayRef<int64_t> offsets) const {
  const bool isPointer = base->getType()->isPointerTy();
  const unsigned bits = isPointer ? 64 : base->getType()->getIntegerBitWidth();
  Constant *vector = ConstantVector::get(map_to_vector(offsets, [&](int64_t offset) -> Constant * {
    return builder.getInt(APInt(64, offset).sextOrTrunc(bits));
  }));
  return isPointer ? builder.CreatePtrAdd(forVector(base), vector)
                   : builder.CreateAdd(builder.CreateVectorSplat(offsets.size(), base), vector);
}

Value *Code::permute(Value *values, Value *sources) const {
  AllocaInst *table = newVariable(values->getType(), "table");
  write(table, values);
  Value *positions = builder.CreateAnd(builder.CreateFreeze(sources), width - 1);
  return builder.CreateMaskedGather(
      values->getType(), builder.CreateGEP(builder.getInt32Ty(), table, positions), Align(4));
}

Value *Code::laneNumbers() const {
  return builder.CreateStepVector(FixedVectorType::get(builder.getInt32Ty(), width));
}

bool Code::isAllOnes(const Value *mask) {
  const auto *constant = dyn_cast<Constant>(mask);
  return constant && constant->isAllOnesValue();
}

Value *Code::restrict(Value *mask, Value *condition) const {
  return isAllOnes(mask) ? condition : builder.CreateLogicalAnd(mask, condition);
}

Value *Code::bitsOf(Value *mask) const {
  Type *bits = builder.getIntNTy(cast<FixedVectorType>(mask->getType())->getNumElements());
  return isAllOnes(mask) ? Constant::getAllOnesValue(bits) : builder.CreateBitCast(mask, bits);
}

Value *Code::all(Value *mask) const {
  Value *bits = bitsOf(mask);
  return builder.CreateICmpEQ(bits, Constant::getAllOnesValue(bits->getType()));
}

} // namespace crosslane
