#include "frontend/device/GuardDivisions.h"

#include "frontend/device/Passes.h"

#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace crosslane {

Value *guardDivision(BinaryOperator &division) {
  if (!division.isIntDivRem())
    return nullptr;
  const Instruction::BinaryOps opcode = division.getOpcode();
  const bool isSigned = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  Value *dividend = division.getOperand(0);
  Value *divisor = division.getOperand(1);
  if (const auto *constant = dyn_cast<ConstantInt>(divisor);
      constant && !constant->isZero() && !(isSigned && constant->isMinusOne()))
    return nullptr;

  IRBuilder<> builder(&division);
  Constant *allOnes = Constant::getAllOnesValue(division.getType());
  Value *byZero = builder.CreateIsNull(divisor);
  Value *byMinusOne = isSigned ? builder.CreateICmpEQ(divisor, allOnes) : nullptr;
  Value *couldTrap = isSigned ? builder.CreateOr(byZero, byMinusOne) : byZero;
  Value *safe = builder.CreateSelect(couldTrap, ConstantInt::get(division.getType(), 1), divisor);
  Value *result = builder.CreateBinOp(opcode, dividend, safe);
  if (opcode == Instruction::SDiv)
    result = builder.CreateSelect(byMinusOne, builder.CreateNeg(dividend), result);
  const bool isQuotient = opcode == Instruction::SDiv || opcode == Instruction::UDiv;
  return builder.CreateSelect(byZero, isQuotient ? allOnes : dividend, result);
}

void guardDivisions(DeviceUnit &unit) { rewriteEach<BinaryOperator>(unit.module, guardDivision); }

} // namespace crosslane
