// The arrays of a generated program. Each function adds some to a scope, with what sets them up.
#pragma once

#include "differential/generator/Scope.h"

namespace crosslane::differential {

/// A few views of a buffer that no thread writes.
void addInput(Scope &scope, const std::string &name);

/// The thread's own elements of a buffer, in one layout.
void addOutput(Scope &scope, const std::string &name);

/// Private arrays, and pointers into them. Returns the statements that observe what they hold.
std::vector<Node> addPrivateMemory(Scope &scope);

/// Variables outside functions.
struct StaticMemory {
  Node definitions;
  /// What every function may read.
  std::vector<Array> readable;
  /// The thread's own element of a shared array.
  Array own;
  /// Gives shared memory its first values, at the start of the kernel.
  Node initialisation;
};

StaticMemory drawStaticMemory(Plan &plan);

} // namespace crosslane::differential
