#include "ir/DebugVariables.h"

using namespace llvm;

namespace crosslane {

DIType *describeCoordinates(DIBuilder &builder) {
  constexpr uint64_t bits = 32;
  DIType *word = builder.createBasicType("unsigned int", bits, dwarf::DW_ATE_unsigned);
  SmallVector<Metadata *> members;
  for (const StringRef axis : {"x", "y", "z"})
    members.push_back(builder.createMemberType(nullptr, axis, nullptr, 0, bits, 0,
                                               members.size() * bits, DINode::FlagZero, word));
  return builder.createStructType(nullptr, "uint3", nullptr, 0, members.size() * bits, 0,
                                  DINode::FlagZero, nullptr, builder.getOrCreateArray(members));
}

DIGlobalVariableExpression *describeVariable(DICompileUnit &source, StringRef name, DIType *type,
                                             ArrayRef<uint64_t> location) {
  LLVMContext &context = source.getContext();
  auto *variable = DIGlobalVariable::getDistinct(
      context, &source, name, /*LinkageName=*/"", /*File=*/nullptr, /*Line=*/0, type,
      /*IsLocalToUnit=*/true, /*IsDefinition=*/true, nullptr, nullptr, 0, nullptr);
  auto *described =
      DIGlobalVariableExpression::get(context, variable, DIExpression::get(context, location));
  SmallVector<Metadata *> globals = {described};
  for (DIGlobalVariableExpression *other : source.getGlobalVariables())
    if (other->getVariable()->getName() != name || other->getVariable()->getScope() != &source)
      globals.push_back(other);
  source.replaceGlobalVariables(MDTuple::get(context, globals));
  return described;
}

} // namespace crosslane
