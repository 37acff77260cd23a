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

Instruction *Gang::copy(const Instruction &instruction,
                        function_ref<Value *(Value *)> replacement) const {
  Instruction *result = instruction.clone();
  auto *call = dyn_cast<CallInst>(result);
  for (Use &operand : call ? call->args() : result->operands())
    operand.set(replacement(operand));
  return builder.Insert(result, instruction.getName());
}

} // namespace crosslane
