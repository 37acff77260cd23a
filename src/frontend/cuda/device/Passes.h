// CUDA's own steps from Clang's IR to kernel IR. Pipeline.cpp orders them.
#pragma once

#include "frontend/cuda/device/CudaUnit.h"

namespace crosslane {

/// Notes the symbols that a run-time compilation asks for: see nameExpressionPrefix.
void collectNameExpressions(CudaUnit &unit);

/// Replaces the addresses of kernels, which device code takes to launch them, with kernelNumber.
void numberKernels(CudaUnit &unit);

/// Clang takes every unit for a whole program: it hides explicit instances of templates, and lets
/// no other unit repeat an instance of a kernel. This undoes both in a relocatable unit.
void restoreLinkage(CudaUnit &unit);

/// Erases what neither a kernel, the host, nor another relocatable unit can reach.
void pruneUnreachable(CudaUnit &unit);

/// Turns reads of `threadIdx`, its kin and `warpSize`, which the SDK declares as variables, into
/// reads of a local copy that operations fill.
void lowerCoordinates(CudaUnit &unit);

/// Turns Clang's builtins and runtime calls into operations.
///
///   before:  llvm.nvvm.read.ptx.sreg.tid.y(), vprintf(f, a), asm("" ::: "memory")
///   after:   thread.index(1),                 printf(f, a),  fence
void lowerBuiltins(CudaUnit &unit);

/// Makes a shift by the type's width or more shift everything out.
///
///   before:  x << n
///   after:   n < 32 ? x << n : 0
void clampShifts(CudaUnit &unit);

/// Reports each symbol that only another unit could define, unless this one is relocatable.
void rejectUndefined(CudaUnit &unit);

/// Lists the kernels and variables in the signature, and reports those that cannot be launched.
void describeUnit(CudaUnit &unit);

/// Gives a relocatable unit's `static` kernels and variables names of their own, so that units
/// link with every name in their signatures intact.
void renamePrivateSymbols(CudaUnit &unit);

} // namespace crosslane
