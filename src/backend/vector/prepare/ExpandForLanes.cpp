#include "backend/cpu/Access.h"
#include "backend/cpu/LlvmPasses.h"
#include "backend/cpu/SplitVectors.h"
#include "backend/vector/prepare/ExpandCopies.h"
#include "backend/vector/prepare/Passes.h"
#include "ir/Operations.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

using namespace llvm;

namespace crosslane {
namespace {

/// LLVM would convert a vector one lane at a time.
Value *expandSaturating(IRBuilderBase &builder, IntrinsicInst &conversion, bool isSigned) {
  Value *value = conversion.getArgOperand(0);
  if (value->getType()->getScalarSizeInBits() < 32)
    value = builder.CreateFPExt(value, builder.getFloatTy());
  Type *type = conversion.getType();
  const unsigned bits = type->getIntegerBitWidth();
  const double limit = std::ldexp(1.0, static_cast<int>(isSigned ? bits - 1 : bits));
  const auto real = [&](double number) { return ConstantFP::get(value->getType(), number); };
  Value *lowest = real(isSigned ? -limit : 0);
  Value *raised = builder.CreateSelect(builder.CreateFCmpOGT(value, lowest), value, lowest);
  Value *result = builder.CreateSelect(
      builder.CreateFCmpOGE(value, real(limit)),
      builder.getInt(isSigned ? APInt::getSignedMaxValue(bits) : APInt::getMaxValue(bits)),
      isSigned ? builder.CreateFPToSI(raised, type) : builder.CreateFPToUI(raised, type));
  return isSigned ? builder.CreateSelect(builder.CreateFCmpUNO(value, value),
                                         builder.getIntN(bits, 0), result)
                  : result;
}

Value *replacementFor(Instruction &instruction) {
  IRBuilder<> builder(&instruction);
  // Shapes pass through a sum, whatever is known of the bits.
  if (const auto *sum = dyn_cast<PossiblyDisjointInst>(&instruction); sum && sum->isDisjoint())
    return builder.CreateAdd(sum->getOperand(0), sum->getOperand(1), "", true, true);
  auto *call = dyn_cast<IntrinsicInst>(&instruction);
  if (call && call->getType()->isIntegerTy() &&
      is_contained({Intrinsic::fptosi_sat, Intrinsic::fptoui_sat}, call->getIntrinsicID()))
    return expandSaturating(builder, *call, call->getIntrinsicID() == Intrinsic::fptosi_sat);
  return nullptr;
}

void expand(Instruction &instruction) {
  if (isOperation(&instruction, Op::Lockstep) || isa<LifetimeIntrinsic, AssumeInst>(instruction)) {
    instruction.eraseFromParent();
  } else if (auto *copy = dyn_cast<MemIntrinsic>(&instruction)) {
    expandCopy(*copy);
  } else if (Value *replacement = replacementFor(instruction)) {
    instruction.replaceAllUsesWith(replacement);
    instruction.eraseFromParent();
  }
}

} // namespace

void expandForLanes(Kernel &kernel) {
  Function &function = *kernel.function;
  // A copy may become a loop, and variables must stay in the first block.
  BasicBlock &entry = function.getEntryBlock();
  for (Instruction &instruction : make_early_inc_range(drop_begin(entry)))
    if (isa<AllocaInst>(instruction))
      instruction.moveBefore(entry.begin());
  for (Instruction *instruction : to_vector(make_pointer_range(instructions(function))))
    expand(*instruction);
  splitVectors(kernel);
  runPasses(kernel, function, "dce");
  for (Instruction &instruction : instructions(function))
    if (auto *load = dyn_cast<LoadInst>(&instruction);
        load && isInArgumentBuffer(load->getPointerOperand()))
      load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(load->getContext(), {}));
}

} // namespace crosslane
