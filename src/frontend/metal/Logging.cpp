#include "frontend/metal/Passes.h"
#include "ir/Operations.h"

using namespace llvm;

namespace crosslane {
namespace {

void listScalars(IRBuilderBase &builder, Value *value, SmallVectorImpl<Value *> &scalars) {
  if (value->getType()->isBFloatTy())
    scalars.push_back(builder.CreateFPExt(value, builder.getFloatTy()));
  else if (!value->getType()->isAggregateType())
    scalars.push_back(value);
  else if (value->getType()->isStructTy()) // An array is padding.
    for (const unsigned index : seq(value->getType()->getStructNumElements()))
      listScalars(builder, builder.CreateExtractValue(value, index), scalars);
}

/// Clang passes a vector as the structure of its components, followed by any padding.
void addArgument(IRBuilderBase &builder, Value *given, SmallVectorImpl<Value *> &arguments) {
  SmallVector<Value *> scalars;
  listScalars(builder, given, scalars);
  if (scalars.size() < 2 || !all_equal(map_range(scalars, std::mem_fn(&Value::getType))))
    return append_range(arguments, scalars);
  Value *vector =
      PoisonValue::get(FixedVectorType::get(scalars.front()->getType(), scalars.size()));
  for (const auto [index, scalar] : enumerate(scalars))
    vector = builder.CreateInsertElement(vector, scalar, index);
  arguments.push_back(vector);
}

Value *lower(DeviceUnit &unit, CallInst &call) {
  const Function *callee = call.getCalledFunction();
  const bool isLog = callee && callee->getName() == "metal.log";
  if (!isLog && !(callee && callee->getName() == "printf" && callee->isDeclaration()))
    return nullptr;
  IRBuilder<> builder(&call);
  SmallVector<Value *> arguments;
  for (const unsigned index : seq<unsigned>(isLog ? 1 : 0, call.arg_size()))
    addArgument(builder, call.getArgOperand(index), arguments);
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
