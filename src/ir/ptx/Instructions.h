// The instructions that can be translated, by topic. NVIDIA's PTX ISA manual defines them.
#pragma once

#include "ir/ptx/Site.h"

namespace crosslane::ptx {

// Sets of types, separated by spaces.
#define PTX_WORDS "b32 s32 u32 "
#define PTX_LONG_WORDS PTX_WORDS "b64 s64 u64 "
#define PTX_INTEGERS PTX_LONG_WORDS "b16 s16 u16 "
#define PTX_REALS "f16 f16x2 bf16 bf16x2 f32 f64 "
#define PTX_NUMBERS PTX_INTEGERS PTX_REALS "b8 s8 u8 "

struct InstructionRow {
  /// Separated by spaces.
  llvm::StringLiteral opcodes;
  void (*lower)(Site &site);
  /// Those that `lower` can take.
  llvm::StringLiteral types = "";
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
