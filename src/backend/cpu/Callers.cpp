#include "backend/cpu/Callers.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace crosslane {

Callers::Callers(Module &module, std::function<bool(Instruction &)> kind)
    : matches(std::move(kind)) {
  for (Function &function : module)
    if (any_of(instructions(function), matches))
      functions.insert(&function);
  for (size_t index = 0; index < functions.size(); ++index)
    for (const User *user : functions[index]->users())
      if (const auto *call = dyn_cast<CallInst>(user))
        functions.insert(call->getFunction());
}

bool Callers::isCalledBy(const Instruction &instruction) const {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return call && functions.contains(call->getCalledFunction());
}

bool Callers::occursIn(iterator_range<BasicBlock *const *> blocks) const {
  return any_of(blocks, [&](BasicBlock *block) {
    return any_of(*block, [&](Instruction &instruction) {
      return matches(instruction) || isCalledBy(instruction);
    });
  });
}

} // namespace crosslane
