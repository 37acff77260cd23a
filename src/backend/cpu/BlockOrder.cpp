#include "backend/cpu/BlockOrder.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>

using namespace llvm;

namespace crosslane {
namespace {

/// The outermost loop that holds `inside` but not `outside`; null if there is none.
Loop *outermostLeft(const LoopInfo &loops, const BasicBlock *inside, const BasicBlock *outside) {
  Loop *left = nullptr;
  for (Loop *loop = loops.getLoopFor(inside); loop && !loop->contains(outside);
       loop = loop->getParentLoop())
    left = loop;
  return left;
}

} // namespace

BlockOrder::BlockOrder(Function &function) : dominators(function), loopInfo(dominators) {
  placeBlocks(function);
  order.emplace_back();
  for (Node &node : order)
    connect(node);
}

void BlockOrder::placeBlocks(Function &function) {
  using Place = PointerUnion<BasicBlock *, Loop *>;
  // The dominator tree, with what lies beyond a loop hung from the loop's end.
  DenseMap<Place, SmallVector<Place, 2>> children;
  const ReversePostOrderTraversal forward(&function);
  for (BasicBlock *block : drop_begin(forward)) {
    BasicBlock *parent = dominators[block]->getIDom()->getBlock();
    Loop *left = outermostLeft(loopInfo, parent, block);
    children[left ? Place(left) : Place(parent)].push_back(block);
  }
  for (Loop *loop : loopInfo.getLoopsInPreorder())
    children[loop->getHeader()].push_back(loop);

  SmallVector<Place> pending{&function.getEntryBlock()};
  while (!pending.empty()) {
    const Place place = pending.pop_back_val();
    if (auto *block = dyn_cast<BasicBlock *>(place)) {
      blockIndices[block] = order.size();
      order.push_back({block, loopInfo.getLoopFor(block)});
    } else {
      loopEnds[cast<Loop *>(place)] = order.size();
      order.push_back({nullptr, cast<Loop *>(place)});
    }
    append_range(pending, reverse(children[place]));
  }
}

void BlockOrder::connect(Node &node) {
  const auto follow = [&](const BasicBlock *from, const BasicBlock *to) {
    const Loop *loop = loopInfo.getLoopFor(to);
    const bool goesBack = loop && loop->getHeader() == to && loop->contains(from);
    node.successors.push_back(goesBack ? endOf(loop) : indexOf(to));
  };
  if (node.endsLoop()) {
    SmallVector<BasicBlock *> exits;
    node.loop->getUniqueExitBlocks(exits);
    for (const BasicBlock *exit : exits)
      follow(node.loop->getHeader(), exit);
  } else if (node.block) {
    for (const BasicBlock *successor : successors(node.block))
      follow(node.block, successor);
    if (node.successors.empty())
      node.successors.push_back(size() - 1);
  }
}

unsigned BlockOrder::anchorOf(unsigned index) const {
  const Node &node = order[index];
  if (!node.block)
    return node.loop ? indexOf(node.loop->getHeader()) : 0;
  const DomTreeNode *anchor = dominators[node.block]->getIDom();
  while (const Loop *left = outermostLeft(loopInfo, anchor->getBlock(), node.block))
    anchor = dominators[left->getHeader()]->getIDom();
  return indexOf(anchor->getBlock());
}

} // namespace crosslane
