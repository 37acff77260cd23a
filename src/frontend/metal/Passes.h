// Metal's own steps from Clang's IR to kernel IR.
#pragma once

#include "frontend/Clang.h"
#include "frontend/device/Passes.h"

namespace crosslane {

struct MetalUnit final : DeviceUnit {
  MetalUnit(GeneratedUnit &generated, UnitSignature modes)
      : DeviceUnit(generated.module(), std::move(modes)), generated(generated) {}

  GeneratedUnit &generated;
};

/// Pairs of a constant whose value depends on function constants, and the function that sets it,
/// in the order in which they must run.
constexpr llvm::StringLiteral derivedConstantsSymbol = "metal.derived.constants";

/// Erases what the attributes have left in the code, which would keep variables in memory.
void dropAnnotations(DeviceUnit &unit);

/// Makes a kernel, under its host name, of each function that is declared one. It takes only what
/// the host binds, and computes the built-in inputs.
void makeMetalEntryPoints(MetalUnit &unit);

/// Defines derivedConstantsSymbol in place of the module's constructors.
void listDerivedConstants(DeviceUnit &unit);

/// Makes each call of os_log one of printf, and a vector argument of either a value of vector type.
void lowerLogging(DeviceUnit &unit);

/// Takes the count of a shift modulo the width.
void wrapShifts(DeviceUnit &unit);

/// Converts to and from bfloat by integer arithmetic, where the processor would need a call.
void expandBfloatConversions(DeviceUnit &unit);

} // namespace crosslane
