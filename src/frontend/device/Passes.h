// The steps from Clang's IR to kernel IR that languages share. Each language's pipeline orders
// them.
#pragma once

#include "frontend/device/DeviceUnit.h"

namespace crosslane {

/// Erases what ties the module to one GPU, and debug information that only makes it slow to load.
void dropTargetDetails(DeviceUnit &unit);

/// Turns what would need the C math library into math operations.
///
///   before:  llvm.exp.f32(x), frem x, y,           erf(x)
///   after:   math.exp.f32(x), math.fmod.f32(x, y), math.erf.f64(x)
void lowerMath(DeviceUnit &unit);

/// Makes float-to-integer conversion saturate, as PTX's `cvt` does. A narrow result is converted
/// to 32 bits and then truncated. NaN gives 0, or only the top bit if either type has 64 bits.
void saturateConversions(DeviceUnit &unit);

/// Makes integer division total: x / 0 has every bit set, x % 0 is x, and INT_MIN / -1 wraps.
/// The new divisor depends on the old one alone, so it stays uniform or constant if that was.
void guardDivisions(DeviceUnit &unit);

/// Gives operations the attributes of their effects, in place of Clang's cautious ones, and wraps
/// those whose address is taken: kernel IR only calls them directly.
void normaliseOperations(DeviceUnit &unit);

/// Reports each feature that kernel IR cannot express, at the user's line.
void rejectUnsupported(DeviceUnit &unit);

/// Turns `__builtin_trap` into the operation.
void lowerTraps(DeviceUnit &unit);

/// Turns `printf` into the operation, and a vector in its format into the components.
///
///   before:  printf("%v2hlf %d", v, n)
///   after:   printf("%f,%f %d", {v.x, v.y, n}), 0
///
/// A known format also decides each argument's width. If it asks for what the call does not give,
/// that conversion is printed as it stands and the result is -1.
void lowerPrintf(DeviceUnit &unit);

/// Reports each function and variable that a whole program uses and does not define.
void rejectUndefinedSymbols(DeviceUnit &unit);

/// Fills in what the signature says of memory: the variables, and what each kernel reaches.
void describeResources(DeviceUnit &unit);

/// Clang puts an OpenCL kernel's body in a function with this before its name, for other kernels to
/// call.
constexpr llvm::StringLiteral kernelBodyPrefix = "__clang_ocl_kern_imp_";

/// The name of a symbol as the source has it.
std::string sourceNameOf(const llvm::GlobalValue &symbol);

} // namespace crosslane
