#include "frontend/metal/Passes.h"
#include "ir/Operations.h"

using namespace llvm;

namespace crosslane {
namespace {

void listScalars(Type *type, SmallVectorImpl<Type *> &scalars) {
  if (type->isStructTy())
    for (Type *part : type->subtypes())
      listScalars(part, scalars);
  else if (!type->isArrayTy()) // That is padding.
    scalars.push_back(type);
}

/// Clang passes a class in memory.
Value *valueOf(IRBuilderBase &builder, CallInst &call, unsigned index) {
  Value *argument = call.getArgOperand(index);
  SmallVector<Type *> scalars;
  if (call.isByValArgument(index))
    listScalars(call.getParamByValType(index), scalars);
  if (scalars.empty() || !all_equal(scalars))
    return argument->getType()->isBFloatTy() ? builder.CreateFPExt(argument, builder.getFloatTy())
                                             : argument;
  return builder.CreateAlignedLoad(FixedVectorType::get(scalars.front(), scalars.size()), argument,
                                   Align());
}

Value *lower(DeviceUnit &unit, CallInst &call) {
  const Function *callee = call.getCalledFunction();
  const bool isLog = callee && callee->getName() == "metal.log";
  if (!isLog && !(callee && callee->getName() == "printf" && callee->isDeclaration()))
    return nullptr;
  IRBuilder<> builder(&call);
  SmallVector<Value *> arguments;
  for (const unsigned index : seq<unsigned>(isLog ? 1 : 0, call.arg_size()))
    arguments.push_back(valueOf(builder, call, index));
  if (isLog) {
    StringRef format;
    if (!getConstantStringInfo(arguments.front(), format))
      unit.reject(unit.userPosition(call), "os_log needs a literal format");
    arguments.front() = builder.CreateGlobalString((format + "\n").str(), ".line", ConstantSpace);
  }
  const FunctionCallee print = unit.module.getOrInsertFunction(
      "printf", FunctionType::get(builder.getInt32Ty(), builder.getPtrTy(ConstantSpace), true));
  return builder.CreateCall(print, arguments);
}

} // namespace

void lowerLogging(DeviceUnit &unit) {
  rewriteEach<CallInst>(unit.module, [&](CallInst &call) { return lower(unit, call); });
}

} // namespace crosslane
