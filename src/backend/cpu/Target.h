// All that the CPU back ends know of one architecture. Each has a folder that implements this.
#pragma once

#include "support/InstructionSets.h"

#include <llvm/IR/IRBuilder.h>

#include <memory>

namespace llvm {
class TargetMachine;
}

namespace crosslane {

constexpr int64_t cacheLine = 64;

/// The NaN that this architecture's arithmetic makes from operands that are numbers.
uint32_t defaultFloatNaN();

/// The stack pointer's number in debug information.
uint64_t dwarfStackPointer();

std::unique_ptr<llvm::TargetMachine> createTargetMachine(const InstructionSet &set, bool optimise);

/// Replaces the function's attributes for its target with those of this one.
void retarget(llvm::Function &function, const InstructionSet &set);

/// Op::EstimateRsqrt of one register of floats.
llvm::Value *createRsqrtEstimate(llvm::IRBuilderBase &builder, llvm::Value *lanes);

/// Whether one instruction loads or stores elements of this size under a mask.
bool hasMaskedAccess(const InstructionSet &set, unsigned elementBytes);

bool hasGather(const InstructionSet &set, unsigned elementBytes);

bool hasScatter(const InstructionSet &set, unsigned elementBytes);

/// Orders the stores that passed the cache by before all later ones.
void createStreamFence(llvm::IRBuilderBase &builder);

} // namespace crosslane
