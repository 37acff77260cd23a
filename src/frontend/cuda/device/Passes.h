// The steps from Clang's IR to kernel IR. Pipeline.cpp orders them.
#pragma once

#include "frontend/cuda/device/DeviceUnit.h"

namespace crosslane {

/// Clang takes every unit for a whole program: it hides explicit instances of templates, and lets
/// no other unit repeat an instance of a kernel. This undoes both in a relocatable unit.
void restoreLinkage(DeviceUnit &unit);

/// Erases what neither a kernel, the host, nor another relocatable unit can reach.
void pruneUnreachable(DeviceUnit &unit);

/// Erases what ties the module to one GPU, and debug information that only makes it slow to load.
void dropTargetDetails(DeviceUnit &unit);

/// Turns reads of `threadIdx`, its kin and `warpSize`, which the SDK declares as variables, into
/// reads of a local copy that operations fill.
void lowerCoordinates(DeviceUnit &unit);

/// Turns Clang's builtins and runtime calls into operations.
///
///   before:  llvm.nvvm.read.ptx.sreg.tid.y(), vprintf(f, a), asm("" ::: "memory")
///   after:   thread.index(1),                 printf(f, a),  fence
void lowerBuiltins(DeviceUnit &unit);

/// Turns what would need the C math library into math operations.
///
///   before:  llvm.exp.f32(x), frem x, y,           erf(x)
///   after:   math.exp.f32(x), math.fmod.f32(x, y), math.erf.f64(x)
void lowerMath(DeviceUnit &unit);

/// Makes float-to-integer conversion saturate, as PTX's `cvt` does. A narrow result is converted
/// to 32 bits and then truncated. NaN gives 0, or only the top bit if either type has 64 bits.
void saturateConversions(DeviceUnit &unit);

/// Makes a shift by the type's width or more shift everything out.
///
///   before:  x << n
///   after:   n < 32 ? x << n : 0
void clampShifts(DeviceUnit &unit);

/// Makes integer division total: x / 0 has every bit set, x % 0 is x, and INT_MIN / -1 wraps.
/// The new divisor depends on the old one alone, so it stays uniform or constant if that was.
void guardDivisions(DeviceUnit &unit);

/// Gives operations the attributes of their effects, in place of Clang's cautious ones, and wraps
/// those whose address is taken: kernel IR only calls them directly.
void normaliseOperations(DeviceUnit &unit);

/// Reports each feature that kernel IR cannot express, at the user's line.
void rejectUnsupported(DeviceUnit &unit);

/// Lists the kernels and variables in the signature, and reports those that cannot be launched.
void describeUnit(DeviceUnit &unit);

/// Gives a relocatable unit's `static` kernels and variables names of their own, so that units
/// link with every name in their signatures intact.
void renamePrivateSymbols(DeviceUnit &unit);

} // namespace crosslane
