#include "frontend/cuda/device/Passes.h"
#include "ir/Verifier.h"

using namespace llvm;

namespace crosslane {

void rejectUndefined(CudaUnit &unit) {
  if (unit.job.relocatable)
    return;
  for (const GlobalValue &symbol : unit.module.global_values())
    if (needsAnotherUnit(symbol))
      unit.reject(
          unit.userPosition(symbol),
          Twine("device ") + (isa<Function>(symbol) ? "function '" : "variable '") +
              unit.declarationOf(symbol).displayName +
              "' is not defined in this file; if another file defines it, compile both with " +
              (unit.job.language == Language::Hip ? "-fgpu-rdc" : "-rdc=true"));
}

} // namespace crosslane
