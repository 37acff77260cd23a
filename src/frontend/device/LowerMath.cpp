#include "frontend/device/Passes.h"
#include "ir/LibraryIntrinsics.h"
#include "ir/Operations.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace crosslane {
namespace {

/// Functions for which Clang has a builtin and LLVM no intrinsic. The standard library calls them.
constexpr StringLiteral libraryFunctions[] = {
    "acosh", "asinh",  "atanh", "cbrt", "erf",       "erfc",      "expm1",  "fdim",   "hypot",
    "ilogb", "lgamma", "log1p", "logb", "nextafter", "remainder", "remquo", "scalbn", "tgamma",
};

Value *callMath(IRBuilder<> &builder, StringRef name, Type *result, ArrayRef<Value *> operands) {
  const StringRef suffix = operands.front()->getType()->isDoubleTy() ? ".f64" : ".f32";
  const auto parameters = map_to_vector(operands, [](Value *value) { return value->getType(); });
  const FunctionCallee function = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      (mathPrefix + name + suffix).str(), FunctionType::get(result, parameters, false));
  return builder.CreateCall(function, operands);
}

/// For a function whose result has the first operand's type. The library has no vectors or halves.
Value *applyMath(IRBuilder<> &builder, StringRef name, ArrayRef<Value *> operands) {
  Type *type = operands.front()->getType();
  if (const auto *vector = dyn_cast<FixedVectorType>(type)) {
    Value *result = PoisonValue::get(type);
    for (unsigned index = 0; index < vector->getNumElements(); ++index) {
      const auto elements = map_to_vector(
          operands, [&](Value *operand) { return builder.CreateExtractElement(operand, index); });
      result = builder.CreateInsertElement(result, applyMath(builder, name, elements), index);
    }
    return result;
  }
  Type *wide = type->is16bitFPTy() ? builder.getFloatTy() : type;
  const auto widened = map_to_vector(operands, [&](Value *operand) {
    return operand->getType() == type ? builder.CreateFPExt(operand, wide) : operand;
  });
  return builder.CreateFPTrunc(callMath(builder, name, wide, widened), type);
}

Value *makePair(IRBuilder<> &builder, Type *type, Value *first, Value *second) {
  return builder.CreateInsertValue(builder.CreateInsertValue(PoisonValue::get(type), first, 0),
                                   second, 1);
}

/// frexp and modf give their second result through a pointer.
Value *applyWithOutput(IRBuilder<> &builder, StringRef name, IntrinsicInst &call) {
  Type *outputType = call.getType()->getStructElementType(1);
  IRBuilder<> entry(&call.getFunction()->getEntryBlock().front());
  Value *output = entry.CreateAlloca(outputType);
  Value *operand = call.getArgOperand(0);
  Value *result = callMath(builder, name, operand->getType(), {operand, output});
  return makePair(builder, call.getType(), result, builder.CreateLoad(outputType, output));
}

Value *roundToInteger(IRBuilder<> &builder, Intrinsic::ID rounding, IntrinsicInst &call) {
  return builder.CreateFPToSI(builder.CreateUnaryIntrinsic(rounding, call.getArgOperand(0)),
                              call.getType());
}

Value *lowerIntrinsic(IRBuilder<> &builder, IntrinsicInst &call) {
  const StringRef name = libraryFunctionOf(call.getIntrinsicID());
  if (name.empty())
    return nullptr;
  const SmallVector<Value *> operands(call.args());
  switch (call.getIntrinsicID()) {
  case Intrinsic::lround:
  case Intrinsic::llround:
    return roundToInteger(builder, Intrinsic::round, call);
  case Intrinsic::lrint:
  case Intrinsic::llrint:
    return roundToInteger(builder, Intrinsic::rint, call);
  case Intrinsic::nearbyint:
  case Intrinsic::roundeven:
    return builder.CreateUnaryIntrinsic(Intrinsic::rint, operands[0]);
  case Intrinsic::powi:
    return applyMath(builder, name,
                     {operands[0], builder.CreateSIToFP(operands[1], call.getType())});
  case Intrinsic::sincos: {
    Value *sine = applyMath(builder, "sin", operands);
    return makePair(builder, call.getType(), sine, applyMath(builder, "cos", operands));
  }
  case Intrinsic::frexp:
  case Intrinsic::modf:
    return applyWithOutput(builder, name, call);
  default:
    return applyMath(builder, name, operands);
  }
}

Value *lowerLibraryCall(IRBuilder<> &builder, CallInst &call) {
  const Function *callee = call.getCalledFunction();
  if (!callee || !callee->isDeclaration() || call.arg_empty())
    return nullptr;
  const Type *type = call.getArgOperand(0)->getType();
  StringRef name = callee->getName();
  const bool fitsType = type->isDoubleTy() || (type->isFloatTy() && name.consume_back("f"));
  if (!fitsType || !is_contained(libraryFunctions, name))
    return nullptr;
  return callMath(builder, name, call.getType(), SmallVector<Value *>(call.args()));
}

Value *lower(Instruction &instruction) {
  IRBuilder<> builder(&instruction);
  if (instruction.getOpcode() == Instruction::FRem)
    return applyMath(builder, "fmod", {instruction.getOperand(0), instruction.getOperand(1)});
  if (auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction))
    return lowerIntrinsic(builder, *intrinsic);
  auto *call = dyn_cast<CallInst>(&instruction);
  return call ? lowerLibraryCall(builder, *call) : nullptr;
}

/// A program may define its own `erff`. The SDK's declaration gave that the operation's name.
void renameOwnDefinitions(Module &module) {
  for (Function &function : module)
    if (!function.isDeclaration() && function.getName().starts_with(mathPrefix)) {
      function.setName("own." + function.getName().str());
      function.setLinkage(GlobalValue::InternalLinkage);
    }
}

} // namespace

void lowerMath(DeviceUnit &unit) {
  renameOwnDefinitions(unit.module);
  rewriteEach<Instruction>(unit.module, lower);
}

} // namespace crosslane
