// Emits the path that Linearisation plans. Masks and phis are variables, which each edge writes
// for the lanes that take it; LLVM promotes them afterwards.
#include "backend/vector/analysis/Linearisation.h"
#include "backend/vector/widen/Guards.h"
#include "backend/vector/widen/Widen.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/ProfDataUtils.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;

namespace crosslane {
namespace {

/// The instructions of one region that may be emitted again without a mask.
constexpr size_t unmaskedBudget = 600;

/// Whether the source says that the block seldom runs.
bool isRare(const BasicBlock *block) {
  const BasicBlock *test = block ? block->getSinglePredecessor() : nullptr;
  uint64_t yes = 0;
  uint64_t no = 0;
  if (!test || !extractBranchWeights(*test->getTerminator(), yes, no))
    return false;
  return test->getTerminator()->getSuccessor(0) == block ? yes < no : no < yes;
}

class FlowEmitter {
public:
  FlowEmitter(Gang &gang, Surroundings &surroundings)
      : gang(gang), builder(gang.builder), surroundings(surroundings), order(gang.shapes.order()),
        plan(gang.shapes), nodes(order.size()) {
    for (unsigned index = 0; index < order.size(); ++index) {
      nodes[index].entry = newEntry(index);
      nodes[index].arriving = gang.newVariable(gang.maskType(), "mask");
      if (plan.isDeferred(index))
        nodes[order.anchorOf(index)].anchored.push_back(index);
    }
  }

  void run() {
    nodes.front().senders.push_back(gang.mask);
    builder.CreateBr(nodes.front().entry);
    emitNodes(0, order.size() - 1);
    builder.SetInsertPoint(nodes.back().entry);
  }

private:
  struct Node {
    BasicBlock *entry = nullptr;
    AllocaInst *arriving = nullptr;
    Value *mask = nullptr;
    /// The masks of the edges that lead here.
    SmallVector<Value *, 2> senders;
    /// The deferred nodes whose variables start afresh here.
    SmallVector<unsigned, 2> anchored;
    /// Whether whole gangs run another copy of it.
    bool isPartial = false;
  };

  BasicBlock *newEntry(unsigned index) const {
    return gang.newBlock(order[index].block ? order[index].block->getName() : "end");
  }

  void emitNodes(unsigned first, unsigned end) {
    for (unsigned index = first; index < end; ++index) {
      enter(index);
      if (order[index].endsLoop())
        goRound(*order[index].loop);
      else
        emitBlock(index);
    }
  }

  /// Sends a gang that fails the guard whole straight past the guarded nodes.
  void emitBypass(unsigned index, const Guard &guard, Value *condition) {
    const unsigned other = order[index].successors[guard.outcome ? 1 : 0];
    if (other < guard.end)
      return;
    BasicBlock *none = gang.newBlock("none");
    BasicBlock *some = gang.newBlock("some");
    builder.CreateCondBr(failsForAllLanes(gang, condition, guard.outcome), none, some);
    builder.SetInsertPoint(none);
    surroundings.noLanePasses(*order[index].block);
    sendAll(index, other);
    builder.SetInsertPoint(some);
  }

  /// Emits the guarded nodes an extra time, for a gang that passes whole.
  void emitUnmasked(unsigned index, const Guard &guard, Value *condition) {
    Value *holds = holdsForAllLanes(gang, condition, guard.outcome);
    if (nodes[index].isPartial || !holds || guard.size > budget)
      return;
    budget -= guard.size;
    BasicBlock *whole = gang.newBlock("whole");
    BasicBlock *partial = gang.newBlock("partial");
    builder.CreateCondBr(builder.CreateAnd(gang.all(gang.mask), holds), whole, partial,
                         MDBuilder(builder.getContext()).createBranchWeights(16, 1));
    const SaveAndRestore<Value *> mask(gang.mask, Constant::getAllOnesValue(gang.maskType()));
    const std::vector<Node> masked(nodes.begin() + guard.first, nodes.begin() + guard.end);
    for (unsigned later = guard.first + 1; later < guard.end; ++later)
      nodes[later].entry = newEntry(later);
    builder.SetInsertPoint(whole);
    nodes[guard.first].mask = gang.mask;
    emitBlock(guard.first);
    emitNodes(guard.first + 1, guard.end);
    for (const auto [offset, node] : enumerate(masked)) {
      nodes[guard.first + offset] = node;
      nodes[guard.first + offset].isPartial = true;
    }
    builder.SetInsertPoint(partial);
  }

  AllocaInst *variableOf(const PHINode &phi) {
    AllocaInst *&variable = phis[&phi];
    if (!variable)
      variable = gang.newVariable(
          gang.shapes[&phi].isVarying() ? wideType(phi.getType(), gang.width) : phi.getType(),
          phi.getName());
    return variable;
  }

  /// Reuses a mask where it can, so that one of all ones is seen to be.
  Value *maskOf(unsigned index) {
    const Node &node = nodes[index];
    if (plan.hasLanesOfAnchor(index))
      return nodes[order.anchorOf(index)].mask;
    const BasicBlock *block = order[index].block;
    const bool changesEachTrip =
        block && order.loops().isLoopHeader(block) && plan.losesLanes(*order[index].loop);
    if (!plan.isDeferred(index) && !changesEachTrip && all_equal(node.senders))
      return node.senders.front();
    return gang.read(node.arriving);
  }

  void enter(unsigned index) {
    builder.SetInsertPoint(nodes[index].entry);
    gang.mask = nodes[index].mask = maskOf(index);
    if (!plan.mayBeEmpty(index))
      return;
    BasicBlock *active = gang.newBlock("active");
    builder.CreateCondBr(gang.any(gang.mask), active, nodes[plan.next(index, {})].entry,
                         isRare(order[index].block)
                             ? MDBuilder(builder.getContext()).createUnlikelyBranchWeights()
                             : nullptr);
    builder.SetInsertPoint(active);
  }

  void goRound(const Loop &loop) {
    const Node &header = nodes[order.indexOf(loop.getHeader())];
    gang.write(header.arriving, gang.mask);
    builder.CreateBr(header.entry);
  }

  void emitBlock(unsigned index) {
    BasicBlock &block = *order[index].block;
    for (const PHINode &phi : block.phis())
      gang.define(&phi, gang.read(variableOf(phi)));
    for (const unsigned later : nodes[index].anchored)
      reset(later);
    for (Instruction &instruction : block)
      if (!isa<PHINode>(instruction) && !instruction.isTerminator())
        widenInstruction(gang, surroundings, instruction);
    builder.SetCurrentDebugLocation(block.getTerminator()->getDebugLoc());
    leave(index);
  }

  void reset(unsigned index) {
    gang.write(nodes[index].arriving, Constant::getNullValue(gang.maskType()));
    if (const BasicBlock *block = order[index].block)
      for (const PHINode &phi : block->phis())
        gang.write(variableOf(phi), PoisonValue::get(variableOf(phi)->getAllocatedType()));
  }

  void leave(unsigned index) {
    const BlockOrder::Node &node = order[index];
    if (all_equal(node.successors)) {
      sendAll(index, node.successors.front());
      return;
    }
    Value *condition = cast<BranchInst>(node.block->getTerminator())->getCondition();
    if (gang.shapes.diverges(node)) {
      if (const std::optional<Guard> guard = findGuard(gang.shapes, index)) {
        emitUnmasked(index, *guard, condition);
        emitBypass(index, *guard, condition);
      }
      // A lane whose condition was never set must still go one way.
      Value *holds = builder.CreateFreeze(gang.lanes(condition));
      send(index, node.successors[0], gang.restrict(gang.mask, holds), true);
      send(index, node.successors[1], gang.restrict(gang.mask, builder.CreateNot(holds)), true);
      builder.CreateBr(nodes[plan.next(index, node.successors)].entry);
      return;
    }
    const std::array sides{gang.newBlock("yes"), gang.newBlock("no")};
    builder.CreateCondBr(gang.base(condition), sides[0], sides[1]);
    for (const auto [side, successor] : zip(sides, node.successors)) {
      builder.SetInsertPoint(side);
      sendAll(index, successor);
    }
  }

  void sendAll(unsigned from, unsigned to) {
    send(from, to, gang.mask, false);
    builder.CreateBr(nodes[plan.next(from, to)].entry);
  }

  void send(unsigned from, unsigned to, Value *lanes, bool mayBeNone) {
    Node &target = nodes[to];
    target.senders.push_back(lanes);
    gang.write(target.arriving,
               plan.isDeferred(to) ? builder.CreateOr(gang.read(target.arriving), lanes) : lanes);
    // A loop has one back edge, and the lanes that do not take it have no more use for its phis.
    const bool goesBack = order[to].endsLoop();
    BasicBlock *block = goesBack ? order[to].loop->getHeader() : order[to].block;
    if (!block)
      return;
    for (const PHINode &phi : block->phis()) {
      Value *incoming = phi.getIncomingValueForBlock(order[from].block);
      if (isa<UndefValue>(incoming))
        continue;
      AllocaInst *variable = variableOf(phi);
      const bool isVarying = gang.shapes[&phi].isVarying();
      Value *value = isVarying ? gang.lanes(incoming) : gang.base(incoming);
      if (!goesBack && isVarying && plan.isDeferred(to))
        value = blend(builder, lanes, value, gang.read(variable));
      else if (!goesBack && mayBeNone)
        value = builder.CreateSelect(gang.any(lanes), value, gang.read(variable));
      gang.write(variable, value);
    }
  }

  Gang &gang;
  IRBuilderBase &builder;
  Surroundings &surroundings;
  const BlockOrder &order;
  const Linearisation plan;
  std::vector<Node> nodes;
  DenseMap<const PHINode *, AllocaInst *> phis;
  size_t budget = unmaskedBudget;
};

} // namespace

void widenControlFlow(Gang &gang, Surroundings &surroundings) {
  FlowEmitter(gang, surroundings).run();
}

} // namespace crosslane
