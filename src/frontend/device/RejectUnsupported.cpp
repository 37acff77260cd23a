#include "frontend/device/Passes.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace crosslane {
namespace {

StringRef firstInstruction(const InlineAsm &assembly) {
  return assembly.getAsmString().ltrim("{ \t\r\n").take_until([](char letter) {
    return StringRef(" \t\r\n;").contains(letter);
  });
}

/// The feature that an instruction needs and we lack, or nothing.
std::string missingFeature(const Instruction &instruction) {
  if (isa<IndirectBrInst>(instruction))
    return "a computed goto";
  const auto *call = dyn_cast<CallBase>(&instruction);
  if (!call)
    return "";
  if (const auto *assembly = dyn_cast<InlineAsm>(call->getCalledOperand()))
    return ("inline assembly ('" + firstInstruction(*assembly) + "')").str();
  if (call->getIntrinsicID() == Intrinsic::vastart)
    return "a variadic function";
  const Function *callee = call->getCalledFunction();
  if (callee && callee->isTargetIntrinsic())
    return ("the builtin '" + callee->getName() + "'").str();
  return "";
}

} // namespace

void rejectUnsupported(DeviceUnit &unit) {
  for (const Function &function : unit.module)
    for (const Instruction &instruction : instructions(function))
      if (const std::string feature = missingFeature(instruction); !feature.empty())
        unit.reject(unit.userPosition(instruction), feature + " is not supported in device code");
}

} // namespace crosslane
