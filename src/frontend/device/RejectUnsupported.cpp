#include "frontend/device/Passes.h"
#include "ir/ptx/Translate.h"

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
    return "inline assembly";
  if (call->getIntrinsicID() == Intrinsic::vastart)
    return "a variadic function";
  const Function *callee = call->getCalledFunction();
  if (callee && callee->isTargetIntrinsic())
    return ("the builtin '" + callee->getName() + "'").str();
  return "";
}

/// A GPU takes any PTX, but HIP's assembly is most likely AMD's.
void judgeAssembly(DeviceUnit &unit, const CallInst &assembly) {
  const std::string obstacle = ptx::findObstacle(assembly);
  if (obstacle.empty())
    return;
  if (unit.signature.dialect == "cuda")
    unit.warn(unit.userPosition(assembly),
              "inline PTX (" + obstacle + ") is not supported on the CPU");
  else
    unit.reject(unit.userPosition(assembly),
                "inline assembly (" + obstacle + ") is not supported in device code");
}

} // namespace

void rejectUnsupported(DeviceUnit &unit) {
  for (const Function &function : unit.module)
    for (const Instruction &instruction : instructions(function)) {
      const std::string feature = missingFeature(instruction);
      if (ptx::isInlinePtx(instruction) && is_contained({"cuda", "hip"}, unit.signature.dialect))
        judgeAssembly(unit, cast<CallInst>(instruction));
      else if (!feature.empty())
        unit.reject(unit.userPosition(instruction), feature + " is not supported in device code");
    }
}

} // namespace crosslane
