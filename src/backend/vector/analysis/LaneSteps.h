#pragma once

#include "backend/vector/analysis/ShapeAnalysis.h"

namespace crosslane {

enum class Axis : uint8_t { X, Y };

bool isBlockIndexAlongY(const llvm::Value &value);

/// Guesses how an index or address changes from one thread to the next along an axis, taking for
/// granted what the widener will test at run time. It guides choices, and proves nothing.
class LaneSteps {
public:
  explicit LaneSteps(const Kernel &kernel, Axis axis = Axis::X);

  /// Empty when only the data, or a run-time pitch, can tell.
  std::optional<int64_t> of(const llvm::Value *value);

  /// Whether the threads of a gang access memory so far apart that each needs its own instruction.
  bool isScattered(const llvm::Instruction &access);
  /// Whether the instruction is such an access, and to neither shared nor private memory.
  bool isScatteredOutsideBlock(const llvm::Instruction &instruction);

  /// Whether lanes may leave the loop with this header on different trips.
  bool losesLanes(const llvm::BasicBlock *header) const;

  const llvm::LoopInfo &loops() const { return shapes.order().loops(); }

private:
  std::optional<int64_t> ofVarying(const llvm::Instruction &instruction);
  std::optional<int64_t> ofAddress(const llvm::GetElementPtrInst &address);
  std::optional<int64_t> ofArithmetic(const llvm::Instruction &instruction);

  const Axis axis;
  /// Along y, steps are measured from one block to the next: across this many threads.
  const int64_t threadsInStep;
  const ShapeAnalysis shapes;
  llvm::DenseMap<const llvm::Value *, std::optional<int64_t>> steps;
};

} // namespace crosslane
