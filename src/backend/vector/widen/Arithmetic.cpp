#include "backend/cpu/Target.h"
#include "backend/vector/widen/Widen.h"
#include "ir/Operations.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace crosslane {
namespace {

Value *computeBase(Gang &gang, Instruction &instruction) {
  if (const Shape shape = gang.shapes[&instruction]; shape.isConstant())
    return gang.builder.getInt(shape.base().getConstant());
  Instruction *base = gang.copy(instruction, [&](Value *operand) { return gang.base(operand); });
  // What holds for the active lanes need not hold for lane 0.
  if (!all_of(instruction.operand_values(),
              [&](Value *operand) { return gang.isUniform(operand); }))
    base->dropPoisonGeneratingAnnotations();
  return base;
}

/// No processor divides vectors of integers, but a double holds any quotient of 32 bits closely
/// enough to truncate. Inactive lanes must not trap.
Value *widenDivision(Gang &gang, Instruction &division) {
  IRBuilderBase &builder = gang.builder;
  const auto opcode = static_cast<Instruction::BinaryOps>(division.getOpcode());
  Value *dividend = builder.CreateFreeze(gang.lanes(division.getOperand(0)));
  Value *divisor = gang.lanes(division.getOperand(1));
  if (isa<ConstantInt>(division.getOperand(1)))
    return builder.CreateBinOp(opcode, dividend, divisor);
  if (division.getType()->getIntegerBitWidth() > 32) {
    gang.kernel.remark(division, "a 64-bit division runs one thread at a time");
    return forEachThread(gang, division);
  }
  const bool isSigned = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  Type *reals = wideType(builder.getDoubleTy(), gang.width);
  const auto toReal = [&](Value *integers) {
    return isSigned ? builder.CreateSIToFP(integers, reals) : builder.CreateUIToFP(integers, reals);
  };
  Value *ratio = builder.CreateFDiv(toReal(dividend), toReal(divisor));
  Value *quotient = isSigned ? builder.CreateFPToSI(ratio, dividend->getType())
                             : builder.CreateFPToUI(ratio, dividend->getType());
  if (opcode == Instruction::SDiv || opcode == Instruction::UDiv)
    return quotient;
  return builder.CreateSub(dividend, builder.CreateMul(quotient, divisor));
}

Value *widenRsqrtEstimate(Gang &gang, Value *operand) {
  IRBuilderBase &builder = gang.builder;
  const unsigned lanes = gang.kernel.instructionSet.lanes;
  Value *values = gang.lanes(operand);
  SmallVector<Value *> registers;
  for (unsigned first = 0; first < gang.width; first += lanes) {
    const unsigned used = std::min(lanes, gang.width);
    registers.push_back(createRsqrtEstimate(
        builder,
        builder.CreateShuffleVector(values, createSequentialMask(first, used, lanes - used))));
  }
  Value *all = registers.size() == 1 ? registers.front() : concatenateVectors(builder, registers);
  return builder.CreateShuffleVector(all, createSequentialMask(0, gang.width, 0));
}

Value *widenIntrinsic(Gang &gang, IntrinsicInst &call) {
  const Intrinsic::ID id = call.getIntrinsicID();
  if (!isTriviallyVectorizable(id) && !isa<WithOverflowInst>(call))
    return nullptr;
  SmallVector<Value *> arguments;
  for (const Use &argument : call.args()) {
    const bool staysScalar =
        isVectorIntrinsicWithScalarOpAtArg(id, argument.getOperandNo(), nullptr);
    if (!isScalar(argument->getType()) || (staysScalar && !gang.isUniform(argument)))
      return nullptr;
    arguments.push_back(staysScalar ? gang.base(argument) : gang.lanes(argument));
  }
  return gang.builder.CreateIntrinsic(wideType(call.getType(), gang.width), id, arguments,
                                      isa<FPMathOperator>(call) ? &call : nullptr);
}

Value *widenPart(Gang &gang, Instruction &instruction, unsigned position) {
  IRBuilderBase &builder = gang.builder;
  Values vectors = splitWide(builder, gang.lanes(instruction.getOperand(0)));
  if (isa<ExtractValueInst, ExtractElementInst>(instruction))
    return joinWide(builder,
                    ArrayRef(vectors).slice(position, leafTypes(instruction.getType()).size()));
  copy(splitWide(builder, gang.lanes(instruction.getOperand(1))), vectors.begin() + position);
  return joinWide(builder, vectors);
}

/// The same instruction on vectors; null if there is none.
Value *widenLaneWise(Gang &gang, Instruction &instruction) {
  const auto hasScalarType = [](const Value *value) { return isScalar(value->getType()); };
  if (isa<SelectInst>(instruction) && hasScalarType(instruction.getOperand(0)))
    return blend(gang.builder, gang.baseOrLanes(instruction.getOperand(0)),
                 gang.lanes(instruction.getOperand(1)), gang.lanes(instruction.getOperand(2)));
  if (isa<FreezeInst>(instruction))
    return gang.builder.CreateFreeze(gang.lanes(instruction.getOperand(0)));
  if (!hasScalarType(&instruction) || !all_of(instruction.operand_values(), hasScalarType))
    return nullptr;
  if (instruction.isIntDivRem())
    return widenDivision(gang, instruction);
  const bool isAddress = isa<GetElementPtrInst>(instruction);
  Instruction *wide = gang.copy(instruction, [&](Value *operand) {
    return isAddress ? gang.forVector(gang.baseOrLanes(operand)) : gang.lanes(operand);
  });
  wide->mutateType(wideType(instruction.getType(), gang.width));
  return wide;
}

Value *widenToVectors(Gang &gang, Instruction &instruction) {
  if (isOperation(&instruction, Op::EstimateRsqrt))
    return widenRsqrtEstimate(gang, instruction.getOperand(0));
  if (auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction))
    return widenIntrinsic(gang, *intrinsic);
  if (isa<CallInst>(instruction))
    return nullptr;
  if (const std::optional<unsigned> position = partPosition(instruction))
    return widenPart(gang, instruction, *position);
  return widenLaneWise(gang, instruction);
}

} // namespace

Value *widenPure(Gang &gang, Instruction &instruction) {
  if (instruction.use_empty())
    return nullptr;
  if (!gang.shapes[&instruction].isVarying())
    return computeBase(gang, instruction);
  if (Value *wide = widenToVectors(gang, instruction))
    return wide;
  // Other calls are the math library's rare paths, or were reported when they were not inlined.
  if (!isa<CallInst>(instruction) || isa<IntrinsicInst>(instruction))
    gang.kernel.remark(instruction, "this operation runs one thread at a time");
  return forEachThread(gang, instruction);
}

} // namespace crosslane
