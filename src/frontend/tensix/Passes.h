// From Clang's x86-64 module to the object of compiler/TensixAbi.h. TensixSource.cpp has the order.
#pragma once

#include "compiler/TensixJobs.h"
#include "frontend/Clang.h"

#include <llvm/IR/IRBuilder.h>

namespace crosslane::tensix {

struct Unit {
  void reject(const llvm::Instruction *where, const llvm::Twine &text);

  GeneratedUnit &generated;
  llvm::Module &module;
  const TensixJob &job;
  llvm::Function *entry = nullptr;
  bool hasFailed = false;
};

/// Defines the entry, which constructs variables and calls the kernel, and drops all else.
void addEntry(Unit &unit);

/// Inlines the API's functions, so that calls of the runtime have the user's lines.
void exposeCalls(Unit &unit);

/// Gives printf and assert to the runtime, and refuses the rest of an operating system.
void settleLibraryCalls(Unit &unit);

/// As on RISC-V, no division traps.
void defineDivisions(Unit &unit);

/// Tells the runtime of each read that may be a wait, and under the checker of every access.
void watchMemory(Unit &unit);

/// Moves variables to the RISC's area, since cores share the code.
void moveVariables(Unit &unit);

/// Makes casts between integers and pointers go through the core's window.
///
///   before:  (T *)address
///   after:   (T *)(window | address)
void rebaseAddresses(Unit &unit);

void markSites(Unit &unit);

/// The start of the window or the area that the stack is in, as an integer.
llvm::Value *alignedBase(llvm::IRBuilderBase &builder, uint64_t bytes);

} // namespace crosslane::tensix
