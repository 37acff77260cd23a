#include "backend/mncore/Integers.h"
#include "frontend/mncl/Evaluator.h"

#include <fmt/core.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace crosslane::mncl {
namespace {

constexpr unsigned deepestCall = 256;
/// How often PEs may have had the chance to leave a loop that others stay in.
constexpr unsigned mostOpenExits = 1024;

/// Paths are taken further in this order, so all that can meet at a block do.
using Rank = std::pair<unsigned, unsigned>;
constexpr Rank returnRank = {UINT_MAX, 0};

} // namespace

/// A topological order in which each loop's blocks lie together.
struct Evaluator::BlockOrder {
  explicit BlockOrder(Function &function) : dominators(function), loops(dominators) {
    // Paths leave a loop in different trips, so what they take along must pass through a phi.
    for (Loop *loop : loops)
      formLCSSARecursively(*loop, dominators, &loops, nullptr);
    DenseMap<const BasicBlock *, unsigned> plain;
    std::map<SmallVector<unsigned, 4>, const BasicBlock *> nested;
    for (const BasicBlock *block : ReversePostOrderTraversal(&function)) {
      SmallVector<unsigned, 4> key = {plain.try_emplace(block, plain.size()).first->second};
      for (const Loop *loop = loops.getLoopFor(block); loop; loop = loop->getParentLoop())
        key.insert(key.begin(), plain.lookup(loop->getHeader()));
      nested.emplace(key, block);
    }
    for (const auto [position, block] : enumerate(make_second_range(nested))) {
      positions[block] = position;
      for (const Loop *loop = loops.getLoopFor(block); loop; loop = loop->getParentLoop())
        ends[loop] = position;
    }
  }

  /// A loop's next trip waits for all of this one, inner loops first.
  [[nodiscard]] Rank rankOf(const BasicBlock *from, const BasicBlock *to) const {
    const Loop *loop = loops.getLoopFor(to);
    if (loop && loop->getHeader() == to && loop->contains(from))
      return {ends.lookup(loop), UINT_MAX - loop->getLoopDepth()};
    return {positions.lookup(to), 0};
  }

  DominatorTree dominators;
  LoopInfo loops;
  DenseMap<const BasicBlock *, unsigned> positions;
  DenseMap<const Loop *, unsigned> ends;
};

/// One call of a function.
class Evaluator::Frame {
public:
  Frame(Evaluator &evaluator, const BlockOrder &order)
      : evaluator(evaluator), path(evaluator.path), order(order), callersActive(path.active),
        callersFork(path.fork), callersLoopExit(evaluator.openLoopExit) {}

  Lanes run(const Function &function) {
    for (const BasicBlock *block = &function.getEntryBlock();;) {
      runBlock(*block);
      Arrival next = std::move(waiting.extract(waiting.begin()).mapped());
      path = std::move(next.path);
      if (waiting.empty()) {
        path.active = callersActive;
        path.fork = callersFork;
        evaluator.openLoopExit = callersLoopExit;
      }
      block = next.block;
      if (!block)
        return next.values.empty() ? Lanes{&evaluator.graph} : next.values.front().second;
      for (const auto [phi, value] : zip(block->phis(), next.values))
        values[&phi] = std::move(value.second);
    }
  }

  DenseMap<const Value *, Lanes> values;

private:
  struct Arrival {
    Path path;
    /// Null for a return.
    const BasicBlock *block;
    /// Of the block's phis, or the result.
    SmallVector<std::pair<const Type *, Lanes>, 1> values;
  };

  void arrive(Rank rank, Arrival arrival) {
    const auto earlier = waiting.find(rank);
    if (earlier == waiting.end()) {
      waiting.emplace(rank, std::move(arrival));
      return;
    }
    Path &met = earlier->second.path;
    const Lanes &mask = arrival.path.active;
    met.memory.merge(mask, arrival.path.memory);
    for (const auto [kept, taken] : zip(earlier->second.values, arrival.values))
      kept.second = evaluator.choose(mask, taken.second, kept.second, *kept.first);
    met.active = met.active | mask;
  }

  void jump(const BasicBlock *from, const BasicBlock *to, Path taken) {
    Arrival arrival{std::move(taken), to};
    for (const PHINode &phi : to->phis())
      arrival.values.emplace_back(phi.getType(),
                                  evaluator.valueOf(phi.getIncomingValueForBlock(from)));
    const Rank rank = order.rankOf(from, to);
    if (rank.second == 0 && order.loops.isLoopHeader(to))
      openExits.erase(order.loops.getLoopFor(to));
    arrive(rank, std::move(arrival));
  }

  /// Sends the PEs for which the mask is true to `to`, and gives whether any others may be left.
  bool branch(const Instruction &terminator, const Lanes &mask, const BasicBlock *to) {
    const BasicBlock *from = terminator.getParent();
    if (mask.isConstant()) {
      if (mask.at(0) != 0)
        jump(from, to, std::move(path));
      return mask.at(0) == 0;
    }
    evaluator.spend(path.memory.size() / registerBytes / 8);
    noteFork(terminator);
    path.fork = &terminator;
    if (!isa<UnreachableInst>(to->front()))
      jump(from, to, {path.memory, path.active & mask, &terminator});
    path.active = path.active & ~mask;
    return true;
  }

  void noteFork(const Instruction &terminator) {
    const Loop *loop = order.loops.getLoopFor(terminator.getParent());
    if (!loop || !loop->isLoopExiting(terminator.getParent()))
      return;
    evaluator.openLoopExit = &terminator;
    if (++openExits[loop] > mostOpenExits)
      throw Rejection{.text =
                          fmt::format("nothing else ends its loop within {} trips", mostOpenExits),
                      .isLimit = true};
  }

  void leave(const Instruction &terminator) {
    const BasicBlock *otherwise = nullptr;
    if (const auto *result = dyn_cast<ReturnInst>(&terminator)) {
      Arrival arrival{std::move(path), nullptr};
      if (const Value *returned = result->getReturnValue())
        arrival.values.emplace_back(returned->getType(), evaluator.valueOf(returned));
      return arrive(returnRank, std::move(arrival));
    }
    if (const auto *two = dyn_cast<BranchInst>(&terminator)) {
      if (two->isConditional() &&
          !branch(terminator, evaluator.valueOf(two->getCondition()), two->getSuccessor(0)))
        return;
      otherwise = two->getSuccessor(two->getNumSuccessors() - 1);
    } else if (const auto *many = dyn_cast<SwitchInst>(&terminator)) {
      const auto widened = [&](const Value *value) {
        const Lanes lanes = evaluator.valueOf(value);
        return resize(lanes, std::max(std::bit_ceil(lanes.width), wordBytes), Sign::Unsigned);
      };
      const Lanes chosen = widened(many->getCondition());
      for (const auto &label : many->cases())
        if (!branch(terminator, isEqual(chosen, widened(label.getCaseValue())),
                    label.getCaseSuccessor()))
          return;
      otherwise = many->getDefaultDest();
    } else {
      throw Rejection{isa<UnreachableInst>(terminator)
                          ? "the kernel gets to this place, which it says that it cannot"
                          : "a computed goto is not supported"};
    }
    if (waiting.empty() || !path.fork || !isa<UnreachableInst>(otherwise->front()))
      jump(terminator.getParent(), otherwise, std::move(path));
  }

  void runBlock(const BasicBlock &block) {
    for (const Instruction &instruction : make_range(block.getFirstNonPHIIt(), block.end())) {
      evaluator.graph.place = evaluator.placeOf(instruction);
      evaluator.spend(1);
      if (instruction.isTerminator())
        return leave(instruction);
      Lanes value = evaluateInstruction(evaluator, instruction);
      if (!instruction.use_empty())
        values[&instruction] = std::move(value);
    }
  }

  Evaluator &evaluator;
  Path &path;
  const BlockOrder &order;
  const Lanes callersActive;
  const Instruction *callersFork;
  const Instruction *callersLoopExit;
  std::map<Rank, Arrival> waiting;
  DenseMap<const Loop *, unsigned> openExits;
};

Evaluator::Evaluator(const Module &module, Graph &graph)
    : layout(module.getDataLayout()), graph(graph), farMemory(graph),
      path{.active = Lanes::repeat(graph, 1, 1, 0xff)}, module(module) {}

Evaluator::~Evaluator() = default;

Lanes Evaluator::call(const Function &function, ArrayRef<Lanes> arguments) {
  if (++depth > deepestCall) {
    openLoopExit = path.fork;
    throw Rejection{.text = fmt::format("calls nest more than {} deep", deepestCall),
                    .isLimit = true};
  }
  std::unique_ptr<BlockOrder> &order = orders[&function];
  if (!order)
    order = std::make_unique<BlockOrder>(const_cast<Function &>(function));
  const size_t variableCount = variables.size();
  const size_t memorySize = path.memory.size();
  const PlaceId callersPlace = graph.place;
  Frame callee(*this, *order);
  for (const auto [parameter, argument] : zip(function.args(), arguments)) {
    Lanes value = argument;
    if (Type *copied = parameter.getParamByValType()) {
      value = allocateVariable(parameter, layout.getTypeAllocSize(copied));
      store(value, load(argument, layout.getTypeAllocSize(copied)));
    }
    callee.values[&parameter] = std::move(value);
  }
  Frame *caller = std::exchange(frame, &callee);
  Lanes result = callee.run(function);
  frame = caller;
  graph.place = callersPlace;
  releaseVariables(variableCount, memorySize);
  --depth;
  return result;
}

Lanes Evaluator::valueOf(const Value *value) {
  if (const auto *constant = dyn_cast<llvm::Constant>(value))
    return constantOf(*constant);
  return frame->values.at(value);
}

void Evaluator::requireAllPes(StringRef callee) {
  if (path.fork)
    throw Rejection{fmt::format("control flow does not resolve when compiling: this condition is "
                                "known only when the kernel runs, and it decides whether {} is "
                                "called on line {}, which all PEs do together",
                                callee.str(), graph.places[graph.place].line),
                    placeOf(openLoopExit ? *openLoopExit : *path.fork)};
}

} // namespace crosslane::mncl
