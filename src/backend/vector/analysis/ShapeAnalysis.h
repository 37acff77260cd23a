#pragma once

#include "backend/Kernel.h"
#include "backend/cpu/BlockOrder.h"
#include "backend/vector/analysis/Shape.h"

#include <llvm/ADT/BitVector.h>

namespace crosslane {

/// The shapes of what is stored in slots, by the variable that stands for each.
using SlotShapes = llvm::DenseMap<const llvm::Value *, Shape>;

/// The threads whose values are compared.
struct ShapeScope {
  /// All of a block: a value is then uniform or varying.
  static ShapeScope block() { return {}; }
  /// The same, but allowing that a race may show each gang something else in memory.
  static ShapeScope racyBlock() { return {.allowsRaces = true}; }
  static ShapeScope gang(const Kernel &kernel) {
    return {kernel.descriptor.width, kernel.blockThreads()};
  }

  bool isBlock() const { return width == 0; }

  unsigned width = 0;
  unsigned blockThreads = 0;
  bool allowsRaces = false;
};

/// Finds each value's shape, and where lanes part and meet again.
///
/// Needs two-way branches, and loops in simplified and LCSSA form.
class ShapeAnalysis {
public:
  ShapeAnalysis(llvm::Function &function, ShapeScope scope, const SlotShapes &slots = SlotShapes());

  Shape operator[](const llvm::Value *value) const;

  /// Whether lanes may take different sides of the node's branch.
  bool diverges(const BlockOrder::Node &node) const;

  /// Whether lanes that parted may arrive by different edges.
  bool isJoin(const llvm::BasicBlock *block) const { return joins[blocks.indexOf(block)]; }

  const BlockOrder &order() const { return blocks; }

private:
  bool sweep(const SlotShapes &slots);
  void markJoins(unsigned branch);
  Shape shapeOf(const llvm::Instruction &instruction, const SlotShapes &slots) const;
  Shape shapeOfPhi(const llvm::PHINode &phi) const;
  Shape shapeOfCall(const llvm::CallInst &call) const;
  Shape shapeOfThreadLinear() const;
  Shape shapeOfPure(const llvm::Instruction &instruction) const;
  static Shape uniformIf(bool condition, const llvm::Instruction &instruction);

  ShapeScope scope;
  BlockOrder blocks;
  llvm::DenseMap<const llvm::Value *, Shape> shapes;
  llvm::BitVector divergent;
  llvm::BitVector joins;
  /// Loop exits that lanes may reach on different trips.
  llvm::BitVector staggered;
};

} // namespace crosslane
