#pragma once

#include "backend/vector/analysis/ShapeAnalysis.h"

#include <set>

namespace crosslane {

/// The path of a whole gang through a function (partial linearisation: Moll and Hack, PLDI 2018).
///
/// Uniform branches stay branches. At a divergent one the gang takes the earlier side, and the
/// other is deferred: whatever comes next, the gang visits the earliest node that lanes wait at.
/// A node that no lane has reached is skipped, so code always runs for at least one lane.
class Linearisation {
public:
  explicit Linearisation(const ShapeAnalysis &shapes);

  /// Where the gang goes from a node, when lanes leave it for these successors.
  unsigned next(unsigned node, llvm::ArrayRef<unsigned> successors) const;

  /// Whether lanes may wait at the node, and so arrive at different times.
  bool isDeferred(unsigned node) const { return deferred[node]; }

  /// Whether the node runs for just the lanes that its anchor did.
  bool hasLanesOfAnchor(unsigned node) const { return sameLanes[node]; }

  /// Whether the gang may come to the node when no lane has.
  bool mayBeEmpty(unsigned node) const {
    return deferred[node] && !sameLanes[node] && !waiting[node].empty();
  }

  /// Whether some lanes may leave the loop while others go on.
  bool losesLanes(const llvm::Loop &loop) const;

private:
  bool sweep(const ShapeAnalysis &shapes);
  void leave(unsigned node, llvm::ArrayRef<unsigned> successors);

  const BlockOrder &order;
  /// For each node, the later ones that lanes may be waiting at.
  std::vector<std::set<unsigned>> waiting;
  llvm::BitVector deferred;
  llvm::BitVector sameLanes;
};

} // namespace crosslane
