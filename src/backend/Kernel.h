#pragma once

#include "compiler/CpuJobs.h"
#include "ir/Signature.h"
#include "support/InstructionSets.h"

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include <set>

namespace llvm {
class DIGlobalVariable;
class TargetMachine;
} // namespace llvm

namespace crosslane {

class SiteTable;

/// A variable that layOutShared has placed. All the dynamic ones start at the same offset.
struct SharedVariable {
  std::string symbol;
  /// Null for one that the source does not declare.
  llvm::DIGlobalVariable *description;
  uint64_t offset;
  /// None if the launch decides it.
  std::optional<uint64_t> bytes;
};

/// One variant of a kernel on its way through a CPU pipeline.
struct Kernel {
  llvm::Module &module;
  llvm::TargetMachine &target;
  const InstructionSet &instructionSet;
  const UnitSignature &unit;
  const KernelSignature &signature;
  const CpuVariant &variant;

  /// The code of one thread, or after the last step that of a whole block.
  llvm::Function *function = nullptr;
  abi::KernelDescriptor descriptor{};
  /// What one thread needs for the private variables that stay in memory.
  uint64_t privateBytes = 0;
  bool readsLaneIndex = false;
  /// Whether a run of blocks does one row of all of them before the next.
  bool goesRowByRow = false;
  std::vector<SharedVariable> sharedVariables;
  /// Null unless the kernel is watched.
  std::shared_ptr<SiteTable> sites;
  std::set<Remark> remarks;

  /// 0 unless the variant fixes the block's shape.
  uint32_t blockThreads() const {
    return variant.blockShape[0] * variant.blockShape[1] * variant.blockShape[2];
  }

  /// Records, for `crosslane inspect`, why the instruction's line is slow.
  void remark(const llvm::Instruction &where, std::string text);
};

SourceLine sourceLineOf(const llvm::Instruction &instruction);

/// The kernel is valid, but its threads cannot run in lockstep.
class NeedsReference : public llvm::ErrorInfo<NeedsReference, llvm::StringError> {
public:
  NeedsReference(const llvm::Instruction &where, llvm::StringRef reason);
  static char ID; // NOLINT(readability-identifier-naming): LLVM looks it up by this name.
};

} // namespace crosslane
