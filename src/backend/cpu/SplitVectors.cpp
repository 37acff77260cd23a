#include "backend/cpu/SplitVectors.h"

#include "backend/cpu/LlvmPasses.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace crosslane {
namespace {

unsigned countComponents(const Type *type) {
  const auto *vector = dyn_cast<FixedVectorType>(type);
  return vector ? vector->getNumElements() : 1;
}

/// The bits of the value from `first` on, as the given scalar type.
Value *bitsAt(IRBuilderBase &builder, Value *value, unsigned first, Type *type) {
  const unsigned step = value->getType()->getScalarSizeInBits();
  const unsigned length = type->getScalarSizeInBits();
  Type *result = builder.getIntNTy(length);
  Value *bits = nullptr;
  for (unsigned index = first / step; index * step < first + length; ++index) {
    Value *part = builder.CreateBitCast(
        value->getType()->isVectorTy() ? builder.CreateExtractElement(value, index) : value,
        builder.getIntNTy(step));
    const unsigned start = index * step;
    if (start < first)
      part = builder.CreateLShr(part, first - start);
    part = builder.CreateZExtOrTrunc(part, result);
    if (start > first)
      part = builder.CreateShl(part, start - first);
    bits = bits ? builder.CreateOr(part, bits) : part;
  }
  return builder.CreateBitCast(bits, type);
}

Value *castByShifts(BitCastInst &cast) {
  IRBuilder<> builder(&cast);
  Type *component = cast.getType()->getScalarType();
  if (!cast.getType()->isVectorTy())
    return bitsAt(builder, cast.getOperand(0), 0, component);
  Value *result = PoisonValue::get(cast.getType());
  for (unsigned index = 0; index < countComponents(cast.getType()); ++index)
    result = builder.CreateInsertElement(
        result,
        bitsAt(builder, cast.getOperand(0), index * component->getScalarSizeInBits(), component),
        index);
  return result;
}

bool hasVectors(const Instruction &instruction) {
  const auto isVector = [](const Value *value) { return value->getType()->isVectorTy(); };
  return isVector(&instruction) || any_of(instruction.operand_values(), isVector);
}

} // namespace

void splitVectors(Kernel &kernel) { splitVectorsIn(kernel, *kernel.function); }

void splitVectorsIn(Kernel &kernel, Function &function) {
  if (none_of(instructions(function), hasVectors))
    return;
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    if (auto *cast = dyn_cast<BitCastInst>(&instruction); cast && hasVectors(*cast)) {
      cast->replaceAllUsesWith(castByShifts(*cast));
      cast->eraseFromParent();
    }
  }
  runPasses(kernel, function, "scalarizer<load-store>,dce");
}

} // namespace crosslane
