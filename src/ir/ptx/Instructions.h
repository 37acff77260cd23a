// The instructions that can be translated, by topic. NVIDIA's PTX ISA manual defines them.
#pragma once

#include "ir/ptx/Site.h"

namespace crosslane::ptx {

struct InstructionRow {
  /// Separated by spaces.
  llvm::StringLiteral opcodes;
  void (*lower)(Site &site);
};

using InstructionTable = llvm::ArrayRef<InstructionRow>;

/// These take the place of the rest where the instruction's last type is a real.
InstructionTable realInstructions();
InstructionTable integerInstructions();
InstructionTable bitInstructions();
InstructionTable videoInstructions();
InstructionTable comparisonInstructions();
InstructionTable conversionInstructions();
InstructionTable memoryInstructions();
InstructionTable threadInstructions();
InstructionTable matrixInstructions();

/// A thread's carry flag lasts from one function to the next, and `exit` ends the thread from any.
/// Until those functions are inlined into the kernel, a variable and a function stand for the two.
constexpr llvm::StringLiteral carryVariable = "crosslane.ptx.carry";
constexpr llvm::StringLiteral exitFunction = "crosslane.ptx.exit";

} // namespace crosslane::ptx
