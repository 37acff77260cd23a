#include "frontend/tensix/Passes.h"

using namespace llvm;

namespace crosslane::tensix {
namespace {

/// By 0, the quotient has all bits set and the remainder is the dividend. Overflow wraps.
void define(BinaryOperator &division) {
  IRBuilder<> builder(&division);
  const Instruction::BinaryOps opcode = division.getOpcode();
  Value *dividend = builder.CreateFreeze(division.getOperand(0));
  Value *divisor = builder.CreateFreeze(division.getOperand(1));
  Type *type = division.getType();
  Constant *allBits = Constant::getAllOnesValue(type);
  Value *isZero = builder.CreateIsNull(divisor);
  Value *traps = isZero;
  if (opcode == Instruction::SDiv || opcode == Instruction::SRem) {
    Constant *least = ConstantInt::get(type, APInt::getSignedMinValue(type->getScalarSizeInBits()));
    traps = builder.CreateOr(traps, builder.CreateAnd(builder.CreateICmpEQ(dividend, least),
                                                      builder.CreateICmpEQ(divisor, allBits)));
  }
  Value *result = builder.CreateBinOp(
      opcode, dividend, builder.CreateSelect(traps, ConstantInt::get(type, 1), divisor));
  const bool isQuotient = opcode == Instruction::SDiv || opcode == Instruction::UDiv;
  division.replaceAllUsesWith(
      builder.CreateSelect(isZero, isQuotient ? allBits : dividend, result));
  division.eraseFromParent();
}

} // namespace

void defineDivisions(Unit &unit) {
  for (Function &function : unit.module)
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (instruction.isIntDivRem())
        define(cast<BinaryOperator>(instruction));
}

} // namespace crosslane::tensix
