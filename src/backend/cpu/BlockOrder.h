#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace crosslane {

/// A function's blocks in the order in which a warp visits them, as a graph with no cycles.
///
/// Every edge goes forward. A loop's nodes are contiguous, and end with a node of its own that
/// its back edges lead to. The nodes that a block dominates follow it directly, except that a
/// loop's exits come after the loop. The last node is the end of the function.
///
/// Needs reducible control flow.
class BlockOrder {
public:
  struct Node {
    /// Null for the end of a loop or of the function.
    llvm::BasicBlock *block = nullptr;
    /// The innermost loop that the node belongs to.
    llvm::Loop *loop = nullptr;
    /// In the order of the terminator's; for the end of a loop, all the loop's exits.
    llvm::SmallVector<unsigned, 2> successors;

    bool endsLoop() const { return !block && loop; }
  };

  explicit BlockOrder(llvm::Function &function);

  llvm::ArrayRef<Node> nodes() const { return order; }
  const Node &operator[](unsigned index) const { return order[index]; }
  unsigned size() const { return order.size(); }
  unsigned indexOf(const llvm::BasicBlock *block) const { return blockIndices.at(block); }
  unsigned endOf(const llvm::Loop *loop) const { return loopEnds.at(loop); }

  /// The nearest node that every path to this one passes, in no loop that this one is outside.
  /// Not for the first node.
  unsigned anchorOf(unsigned index) const;

  const llvm::LoopInfo &loops() const { return loopInfo; }

private:
  void placeBlocks(llvm::Function &function);
  void connect(Node &node);

  llvm::DominatorTree dominators;
  llvm::LoopInfo loopInfo;
  std::vector<Node> order;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> blockIndices;
  llvm::DenseMap<const llvm::Loop *, unsigned> loopEnds;
};

} // namespace crosslane
