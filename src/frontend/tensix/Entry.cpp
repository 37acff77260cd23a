#include "compiler/TensixAbi.h"
#include "frontend/tensix/Passes.h"
#include "ir/RunPasses.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InlineAsm.h>

using namespace llvm;

namespace crosslane::tensix {
namespace {

/// `kernel_main()`, and `NAMESPACE::MAIN`.
constexpr const char *kernelSymbols[] = {"_Z11kernel_mainv", "_ZN5chlkc11kernel_mainEv"};

constexpr StringLiteral stringFunctions[] = {"memcpy", "memmove", "memset",
                                             "memcmp", "strlen",  "strcmp"};

bool isMath(const Function &function) {
  return !function.getName().starts_with("_Z") && !function.arg_empty() &&
         function.getArg(0)->getType()->isFloatingPointTy();
}

/// A use may be by way of variables, which may refer to themselves.
const Instruction *firstUse(const Value &value) {
  SmallSetVector<const User *, 16> users(from_range, value.users());
  for (size_t index = 0; index < users.size(); ++index) {
    if (const auto *instruction = dyn_cast<Instruction>(users[index]))
      return instruction;
    users.insert_range(users[index]->users());
  }
  return nullptr;
}

/// The user's, by letting their addresses escape. A debugger can then read and set them.
void keepVariablesInMemory(Function &function) {
  for (Instruction &slot : make_early_inc_range(instructions(function))) {
    if (!isa<AllocaInst>(slot) || findDVRDeclares(&slot).empty())
      continue;
    IRBuilder<> builder(slot.getNextNode());
    auto *type = FunctionType::get(builder.getVoidTy(), {slot.getType()}, false);
    builder.CreateCall(InlineAsm::get(type, "", "r", true), {&slot})->setDebugLoc({});
  }
}

} // namespace

void addEntry(Unit &unit) {
  Module &module = unit.module;
  IRBuilder<> builder(module.getContext());
  const auto *symbol = find_if(kernelSymbols, [&](const char *name) {
    return module.getFunction(name) && !module.getFunction(name)->isDeclaration();
  });
  if (symbol == std::end(kernelSymbols))
    return unit.reject(nullptr, "the kernel defines neither 'void kernel_main()' nor 'void MAIN'");

  for (GlobalObject &object : module.global_objects()) {
    if (object.isDeclaration() || object.hasAppendingLinkage())
      continue;
    object.setLinkage(GlobalValue::InternalLinkage);
    object.setComdat(nullptr);
    object.setSection("");
  }
  Function &kernel = *module.getFunction(*symbol);
  // An inlined call would lose its lines in a function that has none.
  kernel.addFnAttr(Attribute::NoInline);
  kernel.removeFnAttr(Attribute::AlwaysInline);
  unit.entry = Function::Create(FunctionType::get(builder.getVoidTy(), false),
                                GlobalValue::ExternalLinkage, entrySymbol, module);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", unit.entry));
  if (GlobalVariable *constructors = module.getNamedGlobal("llvm.global_ctors")) {
    for (Value *row : constructors->getInitializer()->operands())
      builder.CreateCall(cast<Function>(cast<Constant>(row)->getOperand(1)));
    constructors->eraseFromParent();
  }
  builder.CreateCall(&kernel);
  builder.CreateRetVoid();
}

void exposeCalls(Unit &unit) {
  if (unit.job.isDebugged)
    for (Function &function : unit.module)
      keepVariablesInMemory(function);
  runPasses(unit.module, "always-inline,globaldce,function(sroa)");
}

void settleLibraryCalls(Unit &unit) {
  for (GlobalObject &object : unit.module.global_objects()) {
    const StringRef name = object.getName();
    const auto *function = dyn_cast<Function>(&object);
    if (!object.isDeclaration() || name.starts_with("llvm.") || name.starts_with(callPrefix) ||
        is_contained(stringFunctions, name) || (function && isMath(*function)))
      continue;
    if (name == "printf" || name == "__assert_fail")
      object.setName(callPrefix + name.ltrim('_').str());
    else
      unit.reject(firstUse(object),
                  "'" + demangle(name) +
                      "' is not defined; a kernel has no heap, files or other sources");
  }
  // The fibers of a core see each other's writes at once.
  for (Function &function : unit.module)
    for (Instruction &instruction : instructions(function))
      if (auto *call = dyn_cast<CallInst>(&instruction); call && call->isInlineAsm())
        if (auto *code = cast<InlineAsm>(call->getCalledOperand());
            code->getAsmString().starts_with("fence"))
          call->setCalledOperand(
              InlineAsm::get(code->getFunctionType(), "mfence", code->getConstraintString(), true));
}

} // namespace crosslane::tensix
