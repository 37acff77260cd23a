#include "backend/vector/analysis/ShapeAnalysis.h"

#include "backend/vector/analysis/ShapeRules.h"
#include "ir/Operations.h"

#include <llvm/Analysis/ValueTracking.h>

#include <map>
#include <numeric>

using namespace llvm;

namespace crosslane {

ShapeAnalysis::ShapeAnalysis(Function &function, ShapeScope scope, const SlotShapes &slots)
    : scope(scope), blocks(function), divergent(blocks.size()), joins(blocks.size()),
      staggered(blocks.size()) {
  while (sweep(slots)) {
  }
}

Shape ShapeAnalysis::operator[](const Value *value) const {
  if (isa<Instruction>(value))
    return shapes.lookup(value);
  const unsigned bits = trackedBits(value->getType());
  const auto *constant = dyn_cast<ConstantInt>(value);
  return Shape::affine(constant && bits != 0 ? KnownBits::makeConstant(constant->getValue())
                                             : KnownBits(bits));
}

bool ShapeAnalysis::diverges(const BlockOrder::Node &node) const {
  return node.block && node.successors.size() == 2 && node.successors[0] != node.successors[1] &&
         !(*this)[cast<BranchInst>(node.block->getTerminator())->getCondition()].isUniform();
}

bool ShapeAnalysis::sweep(const SlotShapes &slots) {
  bool changed = false;
  for (const auto [index, node] : enumerate(blocks.nodes())) {
    if (!node.block)
      continue;
    for (const Instruction &instruction : *node.block) {
      if (instruction.getType()->isVoidTy() || shapes[&instruction].isVarying())
        continue;
      Shape shape = shapeOf(instruction, slots);
      // Every cycle passes a phi, so only phis need to weaken steadily.
      if (isa<PHINode>(instruction))
        changed |= shapes[&instruction].join(shape);
      else
        shapes[&instruction] = std::move(shape);
    }
    if (!divergent[index] && diverges(node)) {
      divergent.set(index);
      markJoins(index);
    }
  }
  return changed;
}

/// Follows the two sides of a branch, each under its own label. Where labels differ, lanes join.
void ShapeAnalysis::markJoins(unsigned branch) {
  std::map<unsigned, unsigned> labels;
  for (const unsigned successor : blocks[branch].successors)
    labels[successor] = successor;
  // A join starts a label of its own.
  const unsigned ownLabel = blocks.size();
  while (labels.size() > 1) {
    const auto [index, label] = *labels.begin();
    labels.erase(labels.begin());
    const bool goesRound =
        blocks[index].endsLoop() && blocks[index].loop->contains(blocks[branch].block);
    for (const unsigned successor : blocks[index].successors) {
      const auto [entry, isFirst] = labels.try_emplace(successor, label);
      if (isFirst || entry->second == label)
        continue;
      entry->second = ownLabel + successor;
      joins.set(successor);
      if (goesRound)
        staggered.set(successor);
    }
  }
}

Shape ShapeAnalysis::shapeOf(const Instruction &instruction, const SlotShapes &slots) const {
  if (const auto *phi = dyn_cast<PHINode>(&instruction))
    return shapeOfPhi(*phi);
  if (const auto *call = dyn_cast<CallInst>(&instruction))
    return shapeOfCall(*call);
  if (const auto *load = dyn_cast<LoadInst>(&instruction)) {
    if (const auto slot = slots.find(load->getPointerOperand()); slot != slots.end())
      return slot->second.isUndefined() ? uniformIf(true, instruction) : slot->second;
    // Memory may change between one gang's turn and the next's.
    const bool isSteady =
        scope.allowsRaces ? load->hasMetadata(LLVMContext::MD_invariant_load) : load->isSimple();
    return uniformIf((*this)[load->getPointerOperand()].isUniform() &&
                         (isSteady || !scope.isBlock()),
                     instruction);
  }
  if (instruction.mayReadOrWriteMemory() || isa<AllocaInst>(instruction))
    return Shape::varying();
  return shapeOfPure(instruction);
}

Shape ShapeAnalysis::shapeOfPhi(const PHINode &phi) const {
  const unsigned index = blocks.indexOf(phi.getParent());
  Shape shape;
  const Value *only = nullptr;
  for (const Value *value : phi.incoming_values()) {
    // Lanes can share a value that some never set, but a whole gang may not have it to share.
    if (isa<UndefValue>(value) && !(scope.allowsRaces && joins[index]))
      continue;
    const auto *source = dyn_cast<Instruction>(value);
    const Loop *loop = source ? blocks.loops().getLoopFor(source->getParent()) : nullptr;
    const bool leavesLoop = loop && !loop->contains(phi.getParent());
    if ((joins[index] && only && only != value) || (staggered[index] && leavesLoop))
      return Shape::varying();
    only = value;
    shape.join((*this)[value]);
  }
  return shape.isUndefined() ? uniformIf(true, phi) : shape;
}

Shape ShapeAnalysis::shapeOfCall(const CallInst &call) const {
  const std::optional<Op> op = operationOf(&call);
  if (!op)
    return call.doesNotAccessMemory() ? shapeOfPure(call) : Shape::varying();
  const auto isUniform = [&](unsigned index) {
    return (*this)[call.getArgOperand(index)].isUniform();
  };
  switch (*op) {
  case Op::ThreadLinear:
    return shapeOfThreadLinear();
  case Op::BlockIndex:
  case Op::BlockSize:
  case Op::GridSize:
  case Op::FullBlockSize:
  case Op::GlobalOffset:
  case Op::GlobalSize:
  case Op::GridDimensions:
  case Op::GridCooperates:
  case Op::DynamicSharedBytes:
  case Op::CoreCount:
  case Op::SharedBase:
  case Op::BarrierCount:
  case Op::VoteCount:
    return uniformIf(true, call);
  case Op::AddressSpace:
  case Op::EstimateRsqrt:
    return uniformIf(isUniform(0), call);
  case Op::PrivateBase:
  case Op::WarpActive:
  case Op::Clock:
    return uniformIf(!scope.isBlock(), call);
  case Op::WarpBallot:
  case Op::AwaitsSuspended:
    return uniformIf(!scope.isBlock() && isUniform(0), call);
  case Op::WatchRead:
    return uniformIf(!scope.isBlock() && all_of(seq(call.arg_size()), isUniform), call);
  case Op::WarpShuffle:
    return uniformIf(!scope.isBlock() && isUniform(2), call);
  default:
    return Shape::varying();
  }
}

Shape ShapeAnalysis::shapeOfThreadLinear() const {
  if (scope.isBlock())
    return Shape::varying();
  KnownBits first(32);
  first.Zero.setLowBits(Log2_32(scope.width));
  first.Zero.setBitsFrom(Log2_32_Ceil(scope.blockThreads != 0 ? scope.blockThreads : 1U << 16));
  Offsets lanes(scope.width);
  std::iota(lanes.begin(), lanes.end(), 0);
  return Shape::affine(std::move(first), std::move(lanes));
}

Shape ShapeAnalysis::shapeOfPure(const Instruction &instruction) const {
  const auto *call = dyn_cast<CallInst>(&instruction);
  SmallVector<Shape, 3> operands;
  for (const Use &operand : call ? call->args() : instruction.operands())
    operands.push_back((*this)[operand.get()]);
  return shapeOfResult(instruction, operands);
}

Shape ShapeAnalysis::uniformIf(bool condition, const Instruction &instruction) {
  if (!condition)
    return Shape::varying();
  const unsigned bits = trackedBits(instruction.getType());
  return Shape::affine(bits != 0 && isa<CallInst>(instruction)
                           ? computeKnownBits(&instruction, instruction.getDataLayout())
                           : KnownBits(bits));
}

} // namespace crosslane
