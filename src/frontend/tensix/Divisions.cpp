#include "frontend/device/DeviceUnit.h"
#include "frontend/device/GuardDivisions.h"
#include "frontend/tensix/Passes.h"

using namespace llvm;

namespace crosslane::tensix {

void defineDivisions(Unit &unit) {
  rewriteEach<BinaryOperator>(unit.module, [](BinaryOperator &division) {
    // Or the optimiser could take an unset divisor for one value in the guard, and another after
    // it.
    if (division.isIntDivRem())
      for (Use &operand : division.operands())
        operand.set(IRBuilder<>(&division).CreateFreeze(operand));
    return guardDivision(division);
  });
}

} // namespace crosslane::tensix
