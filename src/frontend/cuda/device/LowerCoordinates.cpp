#include "frontend/cuda/device/Passes.h"
#include "ir/Operations.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr std::pair<StringLiteral, Op> coordinates[] = {
    {"threadIdx", Op::ThreadIndex},
    {"blockIdx", Op::BlockIndex},
    {"blockDim", Op::BlockSize},
    {"gridDim", Op::GridSize},
};

using MemberMaker = function_ref<Value *(IRBuilder<> &, unsigned index)>;

Value *makeCopy(Function &function, const GlobalVariable &variable, MemberMaker makeMember) {
  IRBuilder<> builder(&function.getEntryBlock().front());
  Value *copy = builder.CreateAlloca(variable.getValueType());
  builder.SetInsertPointPastAllocas(&function);
  const uint64_t bytes = function.getDataLayout().getTypeAllocSize(variable.getValueType());
  for (unsigned index = 0; index < bytes / sizeof(uint32_t); ++index)
    builder.CreateStore(makeMember(builder, index),
                        builder.CreateConstInBoundsGEP1_32(builder.getInt32Ty(), copy, index));
  return copy;
}

/// The copy ends with its function.
void rejectReturning(CudaUnit &unit, const Function &function, const Value *copy, StringRef name) {
  for (const BasicBlock &block : function)
    if (const auto *exit = dyn_cast<ReturnInst>(block.getTerminator());
        exit && function.getReturnType()->isPointerTy()) {
      SmallVector<const Value *> objects;
      getUnderlyingObjects(exit->getReturnValue(), objects);
      if (is_contained(objects, copy))
        unit.reject(unit.userPosition(*exit),
                    "returning a reference to '" + name + "' is not supported");
    }
}

/// Gives each function that names the variable a copy of its own.
void localise(CudaUnit &unit, StringRef name, MemberMaker makeMember) {
  GlobalVariable *variable = unit.module.getGlobalVariable(name);
  if (!variable || !variable->isDeclaration())
    return;
  Constant *address = ConstantExpr::getPointerBitCastOrAddrSpaceCast(
      variable, PointerType::getUnqual(variable->getContext()));
  convertUsersOfConstantsToInstructions(address);

  MapVector<Function *, Value *> copies;
  for (Use &use : make_early_inc_range(address->uses()))
    if (auto *user = dyn_cast<Instruction>(use.getUser())) {
      Value *&copy = copies[user->getFunction()];
      if (!copy)
        copy = makeCopy(*user->getFunction(), *variable, makeMember);
      use.set(copy);
    }
  for (const auto &[function, copy] : copies)
    rejectReturning(unit, *function, copy, name);
  variable->removeDeadConstantUsers();
  if (variable->use_empty())
    variable->eraseFromParent();
}

} // namespace

void lowerCoordinates(CudaUnit &unit) {
  for (const auto &[name, op] : coordinates)
    localise(unit, name, [op](IRBuilder<> &builder, unsigned dimension) {
      return createOperation(builder, op, builder.getInt32(dimension));
    });
  localise(unit, "warpSize",
           [&](IRBuilder<> &builder, unsigned) { return builder.getInt32(unit.job.warpSize); });
}

} // namespace crosslane
