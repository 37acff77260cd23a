#pragma once

#include "backend/vector/analysis/Shape.h"

namespace llvm {
class Instruction;
class Type;
} // namespace llvm

namespace crosslane {

/// The number of bits that a shape tracks for the type.
unsigned trackedBits(const llvm::Type *type);

/// The shape of a pure instruction's result, given its operands' (a call's arguments).
///
/// Where the result is affine and not constant, its base is the instruction applied to the
/// operands' bases. No rule leans on `nsw` or the like, since lane 0 may be inactive.
Shape shapeOfResult(const llvm::Instruction &instruction, llvm::ArrayRef<Shape> operands);

} // namespace crosslane
