#include "backend/LoadReachable.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace crosslane {
namespace {

/// Whether the value holds a function's address, or leads to a variable that does.
bool leadsToFunction(const Value *value, SmallPtrSetImpl<const Value *> &seen) {
  const auto *constant = dyn_cast<Constant>(value);
  if (!constant || isa<ConstantData>(constant) || !seen.insert(constant).second)
    return false;
  return isa<Function>(constant) || any_of(constant->operands(), [&](const Value *operand) {
           return leadsToFunction(operand, seen);
         });
}

} // namespace

Error loadReachable(Module &module, StringRef kernel) {
  Function *root = module.getFunction(kernel);
  if (!root)
    return module.materializeAll();
  SmallPtrSet<const Value *, 32> seen;
  for (SmallVector<Function *> pending = {root}; !pending.empty();) {
    Function *function = pending.pop_back_val();
    if (!function->isMaterializable())
      continue;
    if (Error error = function->materialize())
      return error;
    for (Instruction &instruction : instructions(*function)) {
      auto *call = dyn_cast<CallBase>(&instruction);
      if (call && call->getCalledFunction())
        pending.push_back(call->getCalledFunction());
      else if (call && !call->isInlineAsm())
        return module.materializeAll();
      if (any_of(call ? call->args() : instruction.operands(),
                 [&](const Value *operand) { return leadsToFunction(operand, seen); }))
        return module.materializeAll();
    }
  }
  for (Function &function : module)
    if (function.isMaterializable()) {
      function.deleteBody();
      function.setComdat(nullptr);
      function.replaceNonMetadataUsesWith(Constant::getNullValue(function.getType()));
    }
  return module.materializeAll();
}

} // namespace crosslane
