#pragma once

#include <llvm/IR/InstrTypes.h>

namespace crosslane {

/// What guardDivisions puts in the place of one instruction. Null if it may stay.
llvm::Value *guardDivision(llvm::BinaryOperator &division);

} // namespace crosslane
