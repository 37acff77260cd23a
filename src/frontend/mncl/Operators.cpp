#include "backend/mncore/Conversions.h"
#include "frontend/mncl/Evaluator.h"

#include <fmt/core.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace crosslane::mncl {
namespace {

Sign signIf(bool isSigned) { return isSigned ? Sign::Signed : Sign::Unsigned; }

/// The ALU has no lanes of one byte, or of three.
Lanes widened(const Lanes &x, Sign sign) {
  return resize(x, std::max(std::bit_ceil(x.width), 2U), sign);
}

[[noreturn]] void rejectOperation(unsigned opcode) {
  throw Rejection{
      fmt::format("the operation '{}' is not supported", Instruction::getOpcodeName(opcode))};
}

Lanes integerArithmetic(unsigned opcode, const Lanes &x, const Lanes &y, Sign sign) {
  switch (opcode) {
  case Instruction::Add:
    return x + y;
  case Instruction::Sub:
    return x - y;
  case Instruction::Mul:
    return x * y;
  case Instruction::SDiv:
  case Instruction::UDiv:
    return divide(x, y, sign).quotient;
  case Instruction::SRem:
  case Instruction::URem:
    return divide(x, y, sign).remainder;
  case Instruction::Shl:
    return x << y;
  default:
    return shiftRight(x, y, sign);
  }
}

Lanes floatArithmetic(unsigned opcode, const Lanes &x, const Lanes &y) {
  switch (opcode) {
  case Instruction::FAdd:
    return addFloats(x, y);
  case Instruction::FSub:
    return addFloats(x, negateFloats(y));
  case Instruction::FMul:
    return multiplyFloats(x, y);
  case Instruction::FDiv:
    return divideFloats(x, y);
  default:
    rejectOperation(opcode);
  }
}

Lanes arithmetic(unsigned opcode, bool isFloat, const Lanes &x, const Lanes &y) {
  if (Instruction::isBitwiseLogicOp(opcode))
    return opcode == Instruction::And ? x & y : opcode == Instruction::Or ? x | y : x ^ y;
  if (isFloat) {
    const unsigned width = std::max(x.width, wordBytes);
    return convertFloats(floatArithmetic(opcode, convertFloats(x, width), convertFloats(y, width)),
                         x.width);
  }
  const Sign sign = signIf(is_contained({Instruction::SDiv, Instruction::SRem, Instruction::AShr},
                                        static_cast<Instruction::BinaryOps>(opcode)));
  return resize(integerArithmetic(opcode, widened(x, sign), widened(y, sign), sign), x.width, sign);
}

/// `order` has a bit for each of equal, greater and less that is to give true.
Lanes compare(unsigned order, const Lanes &x, const Lanes &y, auto isAtLeast) {
  switch (order) {
  case CmpInst::FCMP_FALSE:
    return x.like(0);
  case CmpInst::FCMP_OEQ:
    return isAtLeast(x, y) & isAtLeast(y, x);
  case CmpInst::FCMP_OGT:
    return ~isAtLeast(y, x);
  case CmpInst::FCMP_OGE:
    return isAtLeast(x, y);
  case CmpInst::FCMP_OLT:
    return ~isAtLeast(x, y);
  case CmpInst::FCMP_OLE:
    return isAtLeast(y, x);
  case CmpInst::FCMP_ONE:
    return ~(isAtLeast(x, y) & isAtLeast(y, x));
  default:
    return x.like(UINT64_MAX);
  }
}

Lanes compare(const CmpInst &comparison, const Lanes &x, const Lanes &y) {
  const CmpInst::Predicate predicate = comparison.getPredicate();
  // No float is a NaN, so every pair is ordered.
  if (comparison.isFPPredicate())
    return compare(CmpInst::getOrderedPredicate(predicate), x, y, isFloatAtLeast);
  const Sign sign = signIf(comparison.isSigned());
  const Lanes left = widened(x, sign);
  const Lanes right = widened(y, sign);
  if (comparison.isEquality())
    return predicate == CmpInst::ICMP_EQ ? isEqual(left, right) : ~isEqual(left, right);
  const bool isGreater = ICmpInst::isGT(predicate) || ICmpInst::isGE(predicate);
  return compare((isGreater ? CmpInst::FCMP_OGT : CmpInst::FCMP_OLT) |
                     (comparison.isNonStrictPredicate() ? CmpInst::FCMP_OEQ : 0),
                 left, right, [&](const Lanes &first, const Lanes &second) {
                   return isAtLeast(first, second, sign);
                 });
}

Lanes convert(unsigned opcode, Type *from, Type *to, Lanes x, unsigned width) {
  const Sign sign = signIf(opcode == Instruction::SExt || opcode == Instruction::SIToFP ||
                           opcode == Instruction::FPToSI);
  if (opcode == Instruction::BitCast && (from->isIntOrIntVectorTy(1) || to->isIntOrIntVectorTy(1)))
    throw Rejection{"a vector of bool is not supported"};
  if (from->isIntOrIntVectorTy(1))
    x = sign == Sign::Signed ? resizeMask(x, width) : resizeMask(x, width) & 1;
  switch (opcode) {
  case Instruction::BitCast:
    return x.as(width);
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return convertFloats(x, width);
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return floatsToIntegers(x, width, sign);
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return integersToFloats(x, width, sign);
  default:
    if (!to->isIntOrIntVectorTy(1))
      return resize(x, width, sign);
    x = widened(x, sign);
    return isNegative(x << (x.bits() - 1));
  }
}

} // namespace

Lanes evaluateOperator(Evaluator &evaluator, const Operator &operation) {
  const unsigned opcode = operation.getOpcode();
  const auto operand = [&](unsigned index) {
    return evaluator.valueOf(operation.getOperand(index));
  };
  Type *type = operation.getType();
  if (Instruction::isBinaryOp(opcode))
    return arithmetic(opcode, type->isFPOrFPVectorTy(), operand(0), operand(1));
  if (Instruction::isCast(opcode))
    return convert(opcode, operation.getOperand(0)->getType(), type, operand(0),
                   evaluator.widthOf(type));
  if (const auto *comparison = dyn_cast<CmpInst>(&operation)) {
    const auto [x, y] = alike(operand(0), operand(1));
    return compare(*comparison, x, y);
  }
  if (opcode == Instruction::FNeg)
    return negateFloats(operand(0));
  if (opcode != Instruction::Select)
    rejectOperation(opcode);
  return evaluator.choose(operand(0), operand(1), operand(2), *type);
}

} // namespace crosslane::mncl
