// The steps that make a kernel report what it does, as compiler/WatchAbi.h describes. Both engines
// run them, in this order.
#pragma once

#include "backend/Kernel.h"

namespace crosslane {

/// Notes what only the source's own form shows, before inlining and promotion erase it: which
/// variables start without a value, the names and the arrays in an access, and `return`.
///
///   before:  int x;  use(x)
///   after:   x = freeze poison !unset;  use(freeze x !read)
void markSource(Kernel &kernel);

/// Moves variables to registers, but for those that a bad access or a debugger needs in memory.
void promoteForWatching(Kernel &kernel, llvm::Function &function);

/// Leaves every function with accesses of one scalar each, and with loops in simplified form.
void prepareForWatching(Kernel &kernel);

/// Replaces accesses by Op::Watch, surrounds atomics, barriers and collectives with it, and
/// computes each value's taint and each pointer's provenance. It adds no branch.
///
///   before:  x = load p;  br x > 0
///   after:   x, t = watch(Load, p, base of p);  watch.if(Use, t);  br x > 0
void instrumentKernel(Kernel &kernel);

/// These two take the place of the four above in a kernel that is counted. The first drops the
/// loads and the arithmetic that no GPU would repeat, and leaves the branches as the source has
/// them.
void prepareForCounting(Kernel &kernel);

/// Describes each stretch of code, and reports its requests to memory, or else that it is reached.
///
///   before:  x = load p, align 8;  y = load p + 4
///   after:   watch(Request of 8 bytes, p);  x = load p;  y = load p + 4
void countWork(Kernel &kernel);

/// Whether instrumentKernel made the instruction for an access that other threads may see.
bool isWatchedAccess(const llvm::Instruction &instruction);

/// Defines the symbols that describe the sites. Needs layOutShared.
void defineSiteTable(Kernel &kernel);

} // namespace crosslane
