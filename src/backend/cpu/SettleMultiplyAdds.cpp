#include "backend/cpu/Passes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace crosslane {
namespace {

void settleMultiplyAdd(IntrinsicInst &call, bool fuse) {
  IRBuilder<> builder(&call);
  Value *left = call.getArgOperand(0);
  Value *right = call.getArgOperand(1);
  Value *addend = call.getArgOperand(2);
  call.replaceAllUsesWith(fuse ? builder.CreateFMA(left, right, addend)
                               : builder.CreateFAdd(builder.CreateFMul(left, right), addend));
  call.eraseFromParent();
}

} // namespace

void settleMultiplyAdds(Kernel &kernel) {
  for (Function &function : kernel.module)
    if (function.getIntrinsicID() == Intrinsic::fmuladd)
      for (User *user : make_early_inc_range(function.users()))
        settleMultiplyAdd(*cast<IntrinsicInst>(user), kernel.instructionSet.hasFusedMultiplyAdd);
}

} // namespace crosslane
