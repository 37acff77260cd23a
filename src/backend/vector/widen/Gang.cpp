#include "backend/vector/widen/Gang.h"

using namespace llvm;

namespace crosslane {

Value *Gang::base(Value *value) const {
  assert(!shapes[value].isVarying());
  return isa<Instruction, Argument>(value) ? values.at(value) : value;
}

Value *Gang::lanes(Value *value) const {
  const Shape shape = shapes[value];
  if (shape.isVarying())
    return values.at(value);
  if (!shape.isUniform())
    return spread(base(value), shape.offsets());
  Values vectors;
  for (Value *leaf : splitScalars(builder, base(value)))
    vectors.push_back(splat(leaf));
  return joinWide(builder, vectors);
}

Value *Gang::baseOrLanes(Value *value) const {
  return isUniform(value) ? base(value) : lanes(value);
}

Value *Gang::ofLastLane(Value *value) const {
  if (isUniform(value))
    return base(value);
  // LLVM may move this to where the mask is empty, and would then read past the vector.
  Value *bits = builder.CreateOr(builder.CreateFreeze(bitsOf(mask)), 1);
  Value *lane =
      builder.CreateSub(ConstantInt::get(bits->getType(), width - 1),
                        builder.CreateBinaryIntrinsic(Intrinsic::ctlz, bits, builder.getTrue()));
  Values scalars;
  for (Value *vector : splitWide(builder, lanes(value)))
    scalars.push_back(builder.CreateExtractElement(vector, lane));
  return joinScalars(builder, value->getType(), scalars);
}

Instruction *Gang::copy(const Instruction &instruction,
                        function_ref<Value *(Value *)> replacement) const {
  Instruction *result = instruction.clone();
  auto *call = dyn_cast<CallInst>(result);
  for (Use &operand : call ? call->args() : result->operands())
    operand.set(replacement(operand));
  return builder.Insert(result, instruction.getName());
}

} // namespace crosslane
