#include "frontend/metal/Passes.h"

using namespace llvm;

namespace crosslane {
namespace {

Value *widenBfloat(IRBuilderBase &builder, Value *narrow) {
  Value *bits =
      builder.CreateZExt(builder.CreateBitCast(narrow, builder.getInt16Ty()), builder.getInt32Ty());
  return builder.CreateBitCast(builder.CreateShl(bits, 16), builder.getFloatTy());
}

/// To nearest, and to even from a tie.
Value *narrowToBfloat(IRBuilderBase &builder, Value *wide) {
  constexpr uint32_t quietBit = 1 << 22;
  Value *bits = builder.CreateBitCast(wide, builder.getInt32Ty());
  Value *bias = builder.CreateAdd(builder.CreateAnd(builder.CreateLShr(bits, 16), 1),
                                  builder.getInt32(0x7fff));
  Value *rounded =
      builder.CreateSelect(builder.CreateFCmpUNO(wide, wide), builder.CreateOr(bits, quietBit),
                           builder.CreateAdd(bits, bias));
  return builder.CreateBitCast(
      builder.CreateTrunc(builder.CreateLShr(rounded, 16), builder.getInt16Ty()),
      builder.getBFloatTy());
}

bool isBfloat(const Value *value) { return value->getType()->isBFloatTy(); }

/// The same instruction on floats; null if it only moves its operands.
Value *computeInFloat(Instruction &instruction) {
  const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction);
  const bool computes = isa<BinaryOperator, UnaryOperator, FCmpInst>(instruction) ||
                        (isa<CastInst>(instruction) && !isa<BitCastInst>(instruction)) ||
                        (intrinsic && intrinsic->getIntrinsicID() == Intrinsic::fmuladd);
  if (!computes || (!isBfloat(&instruction) && none_of(instruction.operand_values(), isBfloat)))
    return nullptr;
  IRBuilder<> builder(&instruction);
  SmallVector<Value *, 3> operands;
  for (Value *operand : instruction.operand_values())
    operands.push_back(isBfloat(operand) ? widenBfloat(builder, operand) : operand);
  Type *type = isBfloat(&instruction) ? builder.getFloatTy() : instruction.getType();
  Value *result = nullptr;
  if (intrinsic)
    result = builder.CreateIntrinsic(type, Intrinsic::fmuladd, ArrayRef(operands).take_front(3));
  else if (const auto *comparison = dyn_cast<FCmpInst>(&instruction))
    result = builder.CreateFCmp(comparison->getPredicate(), operands[0], operands[1]);
  else if (isa<FPExtInst, FPTruncInst>(instruction))
    result = builder.CreateFPCast(operands[0], type);
  else if (const auto *cast = dyn_cast<CastInst>(&instruction))
    result = builder.CreateCast(cast->getOpcode(), operands[0], type);
  else
    result = builder.CreateNAryOp(instruction.getOpcode(), operands);
  return isBfloat(&instruction) ? narrowToBfloat(builder, result) : result;
}

} // namespace

void wrapShifts(DeviceUnit &unit) {
  rewriteEach<BinaryOperator>(unit.module, [](BinaryOperator &shift) -> Value * {
    // Clang reaches bit-fields through integers of any width, by constant shifts.
    if (shift.isShift() && isPowerOf2_32(shift.getType()->getScalarSizeInBits())) {
      IRBuilder<> builder(&shift);
      shift.setOperand(
          1, builder.CreateAnd(shift.getOperand(1), shift.getType()->getScalarSizeInBits() - 1));
    }
    return nullptr;
  });
}

void expandBfloatConversions(DeviceUnit &unit) {
  rewriteEach<Instruction>(unit.module, computeInFloat);
}

} // namespace crosslane
