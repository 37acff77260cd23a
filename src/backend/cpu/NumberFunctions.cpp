#include "backend/cpu/NumberFunctions.h"

#include "ir/Operations.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace crosslane {
namespace {

/// A pointer to a member function uses its low bit for "virtual".
constexpr uint64_t numberStride = 16;

using Numbers = MapVector<Function *, ConstantInt *>;

bool takesAddress(const Use &use) {
  const auto *call = dyn_cast<CallBase>(use.getUser());
  return !call || !call->isCallee(&use);
}

void dispatch(CallInst &call, const Numbers &numbers) {
  BasicBlock *head = call.getParent();
  Function *caller = head->getParent();
  BasicBlock *tail = head->splitBasicBlock(&call);
  head->getTerminator()->eraseFromParent();
  IRBuilder<> builder(&call);
  PHINode *result = call.use_empty() ? nullptr : builder.CreatePHI(call.getType(), 2);

  BasicBlock *invalid = BasicBlock::Create(call.getContext(), "no.callee", caller, tail);
  builder.SetInsertPoint(invalid);
  createOperation(builder, Op::Trap);
  builder.CreateUnreachable();
  builder.SetInsertPoint(head);
  SwitchInst *choice = builder.CreateSwitch(
      builder.CreatePtrToInt(call.getCalledOperand(), builder.getInt64Ty()), invalid);
  for (const auto &[callee, number] : numbers) {
    if (callee->getFunctionType() != call.getFunctionType() ||
        callee->getCallingConv() != call.getCallingConv())
      continue;
    builder.SetInsertPoint(BasicBlock::Create(call.getContext(), "callee", caller, tail));
    choice->addCase(number, builder.GetInsertBlock());
    auto *direct = builder.Insert(cast<CallInst>(call.clone()));
    direct->setCalledFunction(callee);
    builder.CreateBr(tail);
    if (result)
      result->addIncoming(direct, builder.GetInsertBlock());
  }
  if (result) {
    call.replaceAllUsesWith(result);
    if (result->getNumIncomingValues() == 0) {
      result->replaceAllUsesWith(PoisonValue::get(result->getType()));
      result->eraseFromParent();
    }
  }
  call.eraseFromParent();
}

} // namespace

void numberFunctions(Module &module) {
  Numbers numbers;
  SmallVector<CallInst *> indirectCalls;
  for (Function &function : module) {
    if (any_of(function.uses(), takesAddress)) {
      ConstantInt *number = ConstantInt::get(Type::getInt64Ty(module.getContext()),
                                             (numbers.size() + 1) * numberStride);
      numbers.insert({&function, number});
    }
    for (Instruction &instruction : instructions(function))
      if (auto *call = dyn_cast<CallInst>(&instruction); call && call->isIndirectCall())
        indirectCalls.push_back(call);
  }
  for (const auto &[function, number] : numbers)
    function->replaceUsesWithIf(ConstantExpr::getIntToPtr(number, function->getType()),
                                takesAddress);
  for (CallInst *call : indirectCalls)
    dispatch(*call, numbers);
}

} // namespace crosslane
