#pragma once

#include "backend/vector/analysis/ShapeAnalysis.h"

namespace crosslane {

/// Guesses how an index or address changes from one thread to the next along x, taking for granted
/// what the widener will test at run time. It guides choices, and proves nothing.
class LaneSteps {
public:
  explicit LaneSteps(const Kernel &kernel);

  /// Empty when only the data, or a run-time pitch, can tell.
  std::optional<int64_t> of(const llvm::Value *value);

  /// Whether the threads of a gang access memory so far apart that each needs its own instruction.
  bool isScattered(const llvm::Instruction &access);

private:
  std::optional<int64_t> ofVarying(const llvm::Instruction &instruction);
  std::optional<int64_t> ofAddress(const llvm::GetElementPtrInst &address);
  std::optional<int64_t> ofArithmetic(const llvm::Instruction &instruction);

  const ShapeAnalysis shapes;
  llvm::DenseMap<const llvm::Value *, std::optional<int64_t>> steps;
};

} // namespace crosslane
