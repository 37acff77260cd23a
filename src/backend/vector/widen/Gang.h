#pragma once

#include "backend/cpu/WideValues.h"
#include "backend/vector/analysis/ShapeAnalysis.h"
#include "backend/vector/widen/Code.h"

namespace crosslane {

/// The state of widening one region: what each value of the thread's code has become.
class Gang : public Code {
public:
  Gang(const Code &code, const ShapeAnalysis &shapes, llvm::Value *mask)
      : Code(code), shapes(shapes), mask(mask) {}

  /// Takes an affine value's base, or a varying one's wide form.
  void define(const llvm::Value *value, llvm::Value *widened) { values[value] = widened; }

  /// Lane 0 of an affine value, whether or not that lane is active.
  llvm::Value *base(llvm::Value *value) const;

  /// The wide form of any value.
  llvm::Value *lanes(llvm::Value *value) const;

  /// The base if the value is uniform, else its wide form.
  llvm::Value *baseOrLanes(llvm::Value *value) const;

  /// The value in the last active lane.
  llvm::Value *ofLastLane(llvm::Value *value) const;

  bool isUniform(const llvm::Value *value) const { return shapes[value].isUniform(); }

  /// Whether every lane is known to be active.
  bool allOn() const { return isAllOnes(mask); }

  /// A scalar copy of the instruction, with each operand replaced.
  llvm::Instruction *copy(const llvm::Instruction &instruction,
                          llvm::function_ref<llvm::Value *(llvm::Value *)> replacement) const;

  const ShapeAnalysis &shapes;
  /// The active lanes. There is always one at least. The others' values may be poison.
  llvm::Value *mask;

private:
  llvm::DenseMap<const llvm::Value *, llvm::Value *> values;
};

} // namespace crosslane
