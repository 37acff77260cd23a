#include "frontend/device/Passes.h"
#include "ir/InlinePtx.h"

using namespace llvm;

namespace crosslane {
namespace {

/// The feature that an instruction needs and we lack, or nothing.
std::string missingFeature(const Instruction &instruction) {
  if (isa<IndirectBrInst>(instruction))
    return "a computed goto";
  const auto *call = dyn_cast<CallBase>(&instruction);
  if (!call)
    return "";
  if (call->isInlineAsm())
    return ("inline assembly ('" + firstAssemblyInstruction(*call) + "')").str();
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
    for (const Instruction &instruction : instructions(function)) {
      const std::string feature = missingFeature(instruction);
      if (unit.signature.dialect == "cuda" && !firstAssemblyInstruction(instruction).empty())
        unit.warn(unit.userPosition(instruction), feature + " runs only on an NVIDIA GPU");
      else if (!feature.empty())
        unit.reject(unit.userPosition(instruction), feature + " is not supported in device code");
    }
}

} // namespace crosslane
