#include "backend/vector/analysis/ShapeRules.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace crosslane {
namespace {

KnownBits knownOfBinary(unsigned opcode, const KnownBits &left, const KnownBits &right) {
  const bool dividesConstants = left.isConstant() && right.isConstant() && !right.isZero();
  switch (opcode) {
  case Instruction::Add:
    return KnownBits::add(left, right);
  case Instruction::Sub:
    return KnownBits::sub(left, right);
  case Instruction::Mul:
    return KnownBits::mul(left, right);
  case Instruction::Shl:
    return KnownBits::shl(left, right);
  case Instruction::LShr:
    return KnownBits::lshr(left, right);
  case Instruction::AShr:
    return KnownBits::ashr(left, right);
  case Instruction::And:
    return left & right;
  case Instruction::Or:
    return left | right;
  case Instruction::Xor:
    return left ^ right;
  case Instruction::UDiv:
    return dividesConstants ? KnownBits::makeConstant(left.One.udiv(right.One))
                            : KnownBits::udiv(left, right);
  case Instruction::URem:
    return dividesConstants ? KnownBits::makeConstant(left.One.urem(right.One))
                            : KnownBits::urem(left, right);
  default:
    return {left.getBitWidth()};
  }
}

KnownBits knownOfComparison(CmpInst::Predicate predicate, const KnownBits &left,
                            const KnownBits &right) {
  const std::optional<bool> holds = ICmpInst::compare(left, right, predicate);
  return holds ? KnownBits::makeConstant(APInt(1, *holds ? 1 : 0)) : KnownBits(1);
}

KnownBits knownOfChoice(const KnownBits &condition, const KnownBits &yes, const KnownBits &no) {
  if (!condition.isConstant())
    return yes.intersectWith(no);
  return condition.isZero() ? no : yes;
}

/// Given constants, this evaluates the instruction.
KnownBits knownOfResult(const Instruction &instruction, ArrayRef<KnownBits> operands) {
  const unsigned bits = trackedBits(instruction.getType());
  if (bits == 0 ||
      any_of(operands, [](const KnownBits &known) { return known.getBitWidth() == 0; }))
    return {bits};
  if (instruction.isBinaryOp())
    return knownOfBinary(instruction.getOpcode(), operands[0], operands[1]);
  if (isa<SExtInst>(instruction))
    return operands[0].sext(bits);
  if (isa<ZExtInst, TruncInst, FreezeInst>(instruction))
    return operands[0].zextOrTrunc(bits);
  if (const auto *comparison = dyn_cast<ICmpInst>(&instruction))
    return knownOfComparison(comparison->getPredicate(), operands[0], operands[1]);
  if (isa<SelectInst>(instruction))
    return knownOfChoice(operands[0], operands[1], operands[2]);
  if (const auto *extreme = dyn_cast<MinMaxIntrinsic>(&instruction))
    return knownOfChoice(knownOfComparison(extreme->getPredicate(), operands[0], operands[1]),
                         operands[0], operands[1]);
  return {bits};
}

bool isUniformConstant(const Shape &shape) { return shape.isUniform() && shape.isConstant(); }

/// A bitwise operation acts on the low bits, where lanes differ, apart from the high ones.
bool separatesLowBits(unsigned opcode, const Shape &left, const Shape &right) {
  if (isUniformConstant(right)) {
    const APInt &constant = right.base().One;
    if (opcode == Instruction::And ? constant.getActiveBits() <= left.knownLowBits()
                                   : opcode == Instruction::Xor && constant.isAllOnes())
      return true;
  }
  const std::optional<unsigned> leftBits = left.varyingLowBits();
  const std::optional<unsigned> rightBits = right.varyingLowBits();
  return leftBits && rightBits &&
         std::max(*leftBits, *rightBits) <= std::min(left.knownLowBits(), right.knownLowBits());
}

/// Whether a bound lies between two gangs, and never within one.
bool splitsWholeGangs(CmpInst::Predicate predicate, const Shape &index, const Shape &bound) {
  const std::optional<unsigned> bits = index.varyingLowBits();
  if (!bits || !bound.isUniform() || ICmpInst::isEquality(predicate))
    return false;
  const bool boundIsAbove = ICmpInst::isLT(predicate) || ICmpInst::isGE(predicate);
  return (boundIsAbove ? bound.base().Zero : bound.base().One).countr_one() >= *bits;
}

/// Whether the result's offsets are the same whatever the unknown bits of the bases are.
bool keepsOffsetsFixed(const Instruction &instruction, ArrayRef<Shape> operands) {
  const Shape &left = operands.front();
  const Shape &right = operands.back();
  switch (const unsigned opcode = instruction.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Trunc:
  case Instruction::Freeze:
    return true;
  case Instruction::Mul:
    return isUniformConstant(left) || isUniformConstant(right);
  case Instruction::Shl:
    return isUniformConstant(right);
  case Instruction::LShr:
  case Instruction::AShr:
    return isUniformConstant(right) &&
           (left.varyingLowBits() || (right.base().One.ule(left.knownLowBits()) &&
                                      left.cannotWrap(opcode == Instruction::AShr)));
  case Instruction::UDiv:
  case Instruction::URem:
    return isUniformConstant(right) &&
           left.varyingLowBits().value_or(UINT_MAX) <= right.base().countMinTrailingZeros();
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
    return separatesLowBits(opcode, left, right);
  case Instruction::ZExt:
  case Instruction::SExt:
    return left.cannotWrap(opcode == Instruction::SExt);
  case Instruction::ICmp: {
    const auto &comparison = cast<ICmpInst>(instruction);
    return splitsWholeGangs(comparison.getPredicate(), left, right) ||
           splitsWholeGangs(comparison.getSwappedPredicate(), right, left);
  }
  default:
    return false;
  }
}

/// Evaluates each lane with the bases' unknown bits taken as 0.
Shape evaluateLanes(const Instruction &instruction, ArrayRef<Shape> operands, KnownBits base,
                    unsigned width) {
  Offsets offsets;
  APInt first;
  SmallVector<KnownBits, 3> values(operands.size());
  for (unsigned lane = 0; lane < width; ++lane) {
    for (const auto [value, operand] : zip(values, operands))
      value = KnownBits::makeConstant(operand.base().One + operand.offset(lane));
    const KnownBits result = knownOfResult(instruction, values);
    if (!result.isConstant())
      return Shape::varying();
    if (lane == 0)
      first = result.One;
    offsets.push_back((result.One - first).getSExtValue());
  }
  return Shape::affine(std::move(base), std::move(offsets));
}

Shape shapeOfAddress(const GetElementPtrInst &address, ArrayRef<Shape> operands, unsigned width) {
  Offsets offsets(width);
  for (unsigned lane = 0; lane < width; ++lane)
    offsets[lane] = operands.front().offset(lane);
  auto step = gep_type_begin(address);
  for (const Shape &index : operands.drop_front()) {
    if (!index.isUniform()) {
      if (index.base().getBitWidth() < 64 && !index.cannotWrap(true))
        return Shape::varying();
      const uint64_t stride = step.getSequentialElementStride(address.getDataLayout());
      for (unsigned lane = 0; lane < width; ++lane)
        offsets[lane] = static_cast<int64_t>(offsets[lane] + index.offset(lane) * stride);
    }
    ++step;
  }
  return Shape::affine(KnownBits(0), std::move(offsets));
}

/// Whether the instruction hands on a pointer's offsets, or those of its address as an integer.
bool movesAddress(const Instruction &instruction) {
  const auto isWhole = [](const Type *type) {
    return type->isPointerTy() || type->isIntegerTy(64);
  };
  return isa<AddrSpaceCastInst, PtrToIntInst, IntToPtrInst, FreezeInst>(instruction) &&
         isWhole(instruction.getType()) && isWhole(instruction.getOperand(0)->getType());
}

} // namespace

unsigned trackedBits(const Type *type) {
  return type->isIntegerTy() && type->getIntegerBitWidth() <= 64 ? type->getIntegerBitWidth() : 0;
}

Shape shapeOfResult(const Instruction &instruction, ArrayRef<Shape> operands) {
  if (any_of(operands, std::mem_fn(&Shape::isVarying)))
    return Shape::varying();
  KnownBits base = knownOfResult(instruction, map_to_vector(operands, std::mem_fn(&Shape::base)));
  const Shape *spread = find_if_not(operands, std::mem_fn(&Shape::isUniform));
  if (spread == operands.end())
    return Shape::affine(std::move(base));
  const unsigned width = spread->offsets().size();
  if (const auto *address = dyn_cast<GetElementPtrInst>(&instruction))
    return address->getType()->isVectorTy() ? Shape::varying()
                                            : shapeOfAddress(*address, operands, width);
  const bool choosesBase = isa<SelectInst>(instruction) && operands[0].isUniform() &&
                           operands[1].offsets() == operands[2].offsets();
  if (choosesBase || movesAddress(instruction))
    return Shape::affine(std::move(base), Offsets(spread->offsets()));
  const auto isTracked = [](const Shape &shape) { return shape.base().getBitWidth() != 0; };
  if (base.getBitWidth() != 0 && all_of(operands, isTracked) &&
      (all_of(operands, std::mem_fn(&Shape::isConstant)) ||
       keepsOffsetsFixed(instruction, operands)))
    return evaluateLanes(instruction, operands, std::move(base), width);
  return Shape::varying();
}

} // namespace crosslane
