#pragma once

#include "backend/vector/widen/Gang.h"

namespace crosslane {

/// Neighbouring lanes whose values are one scalar plus constants. The first offset is 0.
struct Run {
  unsigned firstLane;
  llvm::Value *base;
  Offsets offsets;
};

/// A pointer's value in every active lane, provided that a condition holds.
struct AddressPlan {
  llvm::SmallVector<Run> runs;
  llvm::Value *holds;
};

/// Describes a pointer by runs, even where its shape is varying.
///
/// Indices seldom wrap, a gang seldom straddles two rows, and few lanes are clamped. So this takes
/// all that for granted, and emits the exact test of it. It also tries each part of the gang
/// alone, as the rows of a 2-D block lie a run-time pitch apart. Empty when neither helps.
std::optional<AddressPlan> planAddress(const Gang &gang, llvm::Value *pointer);

} // namespace crosslane
