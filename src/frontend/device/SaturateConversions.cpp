#include "frontend/device/Passes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace crosslane {
namespace {

Intrinsic::ID saturatingFormOf(const Instruction &instruction) {
  if (isa<FPToSIInst>(instruction))
    return Intrinsic::fptosi_sat;
  if (isa<FPToUIInst>(instruction))
    return Intrinsic::fptoui_sat;
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  const Intrinsic::ID id = call ? call->getIntrinsicID() : Intrinsic::not_intrinsic;
  return id == Intrinsic::fptosi_sat || id == Intrinsic::fptoui_sat ? id : Intrinsic::not_intrinsic;
}

Value *saturate(Instruction &conversion) {
  const Intrinsic::ID form = saturatingFormOf(conversion);
  if (form == Intrinsic::not_intrinsic)
    return nullptr;

  IRBuilder<> builder(&conversion);
  Value *source = conversion.getOperand(0);
  const unsigned bits = std::max(conversion.getType()->getScalarSizeInBits(), 32U);
  Type *wide = conversion.getType()->getWithNewBitWidth(bits);
  Value *result = builder.CreateIntrinsic(wide, form, source);
  if (bits == 64 || source->getType()->getScalarType()->isDoubleTy())
    result = builder.CreateSelect(builder.CreateFCmpUNO(source, source),
                                  ConstantInt::get(wide, APInt::getSignMask(bits)), result);
  return builder.CreateTrunc(result, conversion.getType());
}

} // namespace

void saturateConversions(DeviceUnit &unit) { rewriteEach<Instruction>(unit.module, saturate); }

} // namespace crosslane
