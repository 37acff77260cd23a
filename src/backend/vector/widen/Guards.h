#pragma once

#include "backend/vector/widen/Gang.h"

namespace crosslane {

/// A divergent branch on the thread's index, such as `if (i < n)`, which most gangs pass whole.
struct Guard {
  /// The value of the condition that leads to the guarded nodes.
  bool outcome;
  /// The nodes that only this side leads to.
  unsigned first;
  unsigned end;
  /// Their instructions.
  size_t size;
};

/// Empty unless the node ends in a guard whose nodes would gain from running with no mask.
std::optional<Guard> findGuard(const ShapeAnalysis &shapes, unsigned node);

/// A scalar test that a guard's condition has this value in every lane, active or not. Null if it
/// never has.
llvm::Value *holdsForAllLanes(const Gang &gang, llvm::Value *condition, bool outcome);

/// A scalar test that it has this value in no lane.
llvm::Value *failsForAllLanes(const Gang &gang, llvm::Value *condition, bool outcome);

} // namespace crosslane
