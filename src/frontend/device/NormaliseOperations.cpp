#include "frontend/device/Passes.h"
#include "ir/Operations.h"

using namespace llvm;

namespace crosslane {
namespace {

bool isDirectCall(const Use &use) {
  const auto *call = dyn_cast<CallInst>(use.getUser());
  return call && call->isCallee(&use);
}

void wrapEscapingUses(Function &operation) {
  if (all_of(operation.uses(), isDirectCall))
    return;
  Function *wrapper = Function::Create(operation.getFunctionType(), GlobalValue::LinkOnceODRLinkage,
                                       "call." + operation.getName(), operation.getParent());
  wrapper->setConvergent();
  wrapper->setDoesNotThrow();
  operation.replaceUsesWithIf(wrapper, [](const Use &use) { return !isDirectCall(use); });

  IRBuilder<> builder(BasicBlock::Create(operation.getContext(), "", wrapper));
  const SmallVector<Value *> operands(make_pointer_range(wrapper->args()));
  Value *result = builder.CreateCall(&operation, operands);
  builder.CreateRet(result->getType()->isVoidTy() ? nullptr : result);
}

void setMathAttributes(Function &function) {
  function.setAttributes({});
  function.setDoesNotThrow();
  function.setWillReturn();
  if (any_of(function.args(),
             [](const Argument &value) { return value.getType()->isPointerTy(); })) {
    function.setOnlyAccessesArgMemory();
  } else {
    function.setDoesNotAccessMemory();
    function.setSpeculatable();
  }
}

} // namespace

void lowerTraps(DeviceUnit &unit) {
  rewriteEach<IntrinsicInst>(unit.module, [](IntrinsicInst &call) -> Value * {
    IRBuilder<> builder(&call);
    return call.getIntrinsicID() == Intrinsic::trap ? createOperation(builder, Op::Trap) : nullptr;
  });
}

void normaliseOperations(DeviceUnit &unit) {
  for (Function &function : make_early_inc_range(unit.module)) {
    // The passes before this one leave the builtins that they replaced.
    if (function.isDeclaration() && function.use_empty()) {
      function.eraseFromParent();
      continue;
    }
    const std::optional<Op> op = operationNamed(function.getName());
    if (op)
      declareOperation(unit.module, *op);
    else if (function.getName().starts_with(mathPrefix))
      setMathAttributes(function);
    else
      continue;
    function.setSubprogram(nullptr);
    wrapEscapingUses(function);
    for (User *call : function.users())
      cast<CallInst>(call)->setAttributes({});
  }
}

} // namespace crosslane
