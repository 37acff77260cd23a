#include "frontend/cuda/Declarations.h"
#include "frontend/cuda/host/HostPasses.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace crosslane {
namespace {

SetVector<GlobalVariable *> variablesPointingAt(ArrayRef<Constant *> shadows) {
  SetVector<GlobalVariable *> variables;
  SetVector<Constant *> parts(shadows.begin(), shadows.end());
  for (size_t next = 0; next < parts.size(); ++next)
    for (User *user : parts[next]->users()) {
      if (auto *variable = dyn_cast<GlobalVariable>(user))
        variables.insert(variable);
      else if (auto *part = dyn_cast<Constant>(user))
        parts.insert(part);
    }
  variables.remove_if(
      [](GlobalVariable *variable) { return variable->getName().starts_with("llvm."); });
  return variables;
}

/// The address is not known until the program runs, so an initialiser that holds it becomes code.
void initialiseAtStart(Module &module, ArrayRef<GlobalVariable *> variables) {
  if (variables.empty())
    return;
  IRBuilder<> builder(module.getContext());
  Function *constructor =
      Function::Create(FunctionType::get(builder.getVoidTy(), false), GlobalValue::InternalLinkage,
                       "managed.pointers", module);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", constructor));
  for (GlobalVariable *variable : variables) {
    builder.CreateAlignedStore(variable->getInitializer(), variable, variable->getAlign());
    variable->setInitializer(Constant::getNullValue(variable->getValueType()));
    variable->setConstant(false);
  }
  builder.CreateRetVoid();
  appendToGlobalCtors(module, constructor, registrationPriority + 1);
}

Function *declareAddressQuery(Module &module) {
  Type *pointer = PointerType::getUnqual(module.getContext());
  auto *query = cast<Function>(
      module.getOrInsertFunction("__crosslaneManagedAddress", pointer, pointer).getCallee());
  // So that a loop over the variable asks once.
  query->setMemoryEffects(MemoryEffects::inaccessibleMemOnly(ModRefInfo::Ref));
  query->setDoesNotThrow();
  query->setWillReturn();
  query->setSpeculatable();
  return query;
}

void redirect(Constant &shadow, Function &query) {
  const SetVector<User *> users(shadow.user_begin(), shadow.user_end());
  for (User *user : users) {
    auto *instruction = dyn_cast<Instruction>(user);
    if (!instruction || instruction->getFunction()->getName() == registrationFunction)
      continue;
    Instruction *before = isa<PHINode>(instruction)
                              ? instruction->getFunction()->getEntryBlock().getTerminator()
                              : instruction;
    instruction->replaceUsesOfWith(&shadow, IRBuilder<>(before).CreateCall(&query, &shadow));
  }
}

} // namespace

void redirectManagedVariables(GeneratedUnit &unit) {
  Module &module = unit.module();
  SmallVector<Constant *> shadows;
  for (GlobalVariable &variable : module.globals())
    if (describe(unit, variable.getName()).managed)
      shadows.push_back(&variable);
  if (shadows.empty())
    return;

  initialiseAtStart(module, variablesPointingAt(shadows).getArrayRef());
  convertUsersOfConstantsToInstructions(shadows);
  Function *query = declareAddressQuery(module);
  for (Constant *shadow : shadows)
    redirect(*shadow, *query);
}

} // namespace crosslane
