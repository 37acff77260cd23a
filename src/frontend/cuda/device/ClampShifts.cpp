#include "frontend/cuda/device/Passes.h"

#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace crosslane {
namespace {

Value *clamp(BinaryOperator &shift) {
  if (!shift.isShift())
    return nullptr;
  Type *type = shift.getType();
  const unsigned width = type->getScalarSizeInBits();
  Value *count = shift.getOperand(1);
  if (const auto *constant = dyn_cast<ConstantInt>(count);
      constant && constant->getValue().ult(width))
    return nullptr;

  IRBuilder<> builder(&shift);
  Value *value = shift.getOperand(0);
  if (shift.getOpcode() == Instruction::AShr)
    return builder.CreateAShr(
        value,
        builder.CreateBinaryIntrinsic(Intrinsic::umin, count, ConstantInt::get(type, width - 1)));
  Value *inRange = builder.CreateICmpULT(count, ConstantInt::get(type, width));
  return builder.CreateSelect(inRange, builder.CreateBinOp(shift.getOpcode(), value, count),
                              Constant::getNullValue(type));
}

} // namespace

void clampShifts(CudaUnit &unit) { rewriteEach<BinaryOperator>(unit.module, clamp); }

} // namespace crosslane
