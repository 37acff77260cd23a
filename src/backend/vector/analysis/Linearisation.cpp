#include "backend/vector/analysis/Linearisation.h"

using namespace llvm;

namespace crosslane {

Linearisation::Linearisation(const ShapeAnalysis &shapes)
    : order(shapes.order()), waiting(order.size()), deferred(order.size()),
      sameLanes(order.size()) {
  for (unsigned node = 1; node < order.size(); ++node) {
    const BasicBlock *block = order[node].block;
    if (!block || order.loops().isLoopHeader(block))
      continue;
    const unsigned anchor = order.anchorOf(node);
    sameLanes[node] = all_of(order.nodes().slice(anchor, node - anchor), [&](const auto &between) {
      return all_of(between.successors, [&](unsigned successor) { return successor <= node; });
    });
  }
  while (sweep(shapes)) {
  }
}

unsigned Linearisation::next(unsigned node, ArrayRef<unsigned> successors) const {
  unsigned earliest = waiting[node].empty() ? UINT_MAX : *waiting[node].begin();
  for (const unsigned successor : successors)
    earliest = std::min(earliest, successor);
  return earliest;
}

bool Linearisation::losesLanes(const Loop &loop) const {
  const unsigned end = order.endOf(&loop);
  return any_of(order[end].successors, [&](unsigned exit) { return waiting[end].contains(exit); });
}

/// Whether a loop's header has learnt of lanes that earlier trips leave waiting.
bool Linearisation::sweep(const ShapeAnalysis &shapes) {
  bool changed = false;
  for (const auto [index, node] : enumerate(order.nodes())) {
    if (mayBeEmpty(index))
      leave(index, {});
    if (node.endsLoop()) {
      std::set<unsigned> &atHeader = waiting[order.indexOf(node.loop->getHeader())];
      for (const unsigned later : waiting[index])
        changed |= atHeader.insert(later).second;
    } else if (shapes.diverges(node)) {
      leave(index, node.successors);
    } else {
      for (const unsigned successor : node.successors)
        leave(index, successor);
    }
  }
  return changed;
}

void Linearisation::leave(unsigned node, ArrayRef<unsigned> successors) {
  const unsigned target = next(node, successors);
  for (const unsigned successor : successors)
    if (successor != target || successors.size() > 1)
      deferred.set(successor);
  for (const unsigned later : concat<const unsigned>(successors, waiting[node]))
    if (later != target)
      waiting[target].insert(later);
}

} // namespace crosslane
