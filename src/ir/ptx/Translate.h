#pragma once

#include <llvm/IR/Instructions.h>

namespace crosslane::ptx {

/// Whether it is inline assembly with any text.
bool isInlinePtx(const llvm::Instruction &instruction);

/// What is seen at a glance to keep it from being translated, as in "'wgmma'". Else empty.
std::string findObstacle(const llvm::CallInst &assembly);

struct Refusal {
  const llvm::Instruction *where;
  std::string what;
};

/// Turns the inline PTX of a kernel and of the rest of its module into plain code and operations.
///
///   before:  asm("{ .reg .pred p; setp.lt.s32 p, $1, 0; @p neg.s32 $0, $0; }")
///   after:   if (y < 0) x = -x
///
/// The result suits only the CPU's back ends. After a refusal, the module is of no use.
std::optional<Refusal> translateInlinePtx(llvm::Function &kernel);

} // namespace crosslane::ptx
