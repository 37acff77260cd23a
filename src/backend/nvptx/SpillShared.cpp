#include "backend/nvptx/Passes.h"
#include "ir/Operations.h"

#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace crosslane::ptx {
namespace {

/// Whether they fit.
bool spill(Function &kernel, uint64_t room) {
  Module &module = *kernel.getParent();
  GlobalVariable *region = dynamicShared(module);
  const auto isInKernel = [&](const Use &use) {
    const auto *user = dyn_cast<Instruction>(use.getUser());
    return user && user->getFunction() == &kernel;
  };
  const auto at = [&](uint64_t offset) {
    return ConstantExpr::getGetElementPtr(
        Type::getInt8Ty(kernel.getContext()), region,
        ConstantInt::get(Type::getInt64Ty(kernel.getContext()), offset));
  };
  SmallVector<Constant *> variables;
  for (GlobalVariable &variable : module.globals())
    if (variable.getAddressSpace() == SharedSpace)
      variables.push_back(&variable);
  convertUsersOfConstantsToInstructions(variables, &kernel);
  region->replaceUsesWithIf(at(room), isInKernel);
  uint64_t end = 0;
  for (GlobalVariable *variable : map_range(variables, CastTo<GlobalVariable>)) {
    if (variable == region || none_of(variable->uses(), isInKernel))
      continue;
    end = alignTo(end, module.getDataLayout().getPreferredAlign(variable));
    variable->replaceUsesWithIf(at(end), isInKernel);
    end += module.getDataLayout().getTypeAllocSize(variable->getValueType());
  }
  return end <= room;
}

} // namespace

void spillShared(Program &program) {
  for (const Entry &entry : program.entries)
    if (const uint32_t room = spilledSharedBytes(entry.signature);
        room != 0 && !spill(*entry.function, room))
      program.refusal = "the shared variables of '" + entry.signature.displayName +
                        "' need too much padding; align them less";
}

} // namespace crosslane::ptx
