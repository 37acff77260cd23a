#include "backend/vector/regions/CopyRegion.h"

#include "ir/Operations.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <map>

using namespace llvm;

namespace crosslane {
namespace {

class RegionCopier {
public:
  RegionCopier(Region &region, BasicBlock *start, const CutKernel &kernel)
      : region(region), start(start), kernel(kernel), original(*start->getParent()),
        builder(start->getContext()) {}

  void run() {
    region.function = Function::Create(original.getFunctionType(), GlobalValue::InternalLinkage,
                                       "crosslane.region", original.getParent());
    region.function->copyAttributesFrom(&original);
    copyOf({&original.getEntryBlock(), nullptr});
    addTail();
    for (size_t index = 0; index < copies.size(); ++index)
      connect(copies.begin()[index]);
    for (const auto &[place, copy] : copies)
      for (Instruction &instruction : make_range(copy->getFirstNonPHIIt(), copy->end()))
        for (Use &operand : instruction.operands())
          operand.set(valueIn(place.second, operand));
    for (const auto &[from, to] : edges)
      for (auto [phi, copy] : zip(to.first->phis(), copies[to]->phis()))
        copy.addIncoming(valueIn(from.second, phi.getIncomingValueForBlock(from.first)),
                         copies[from]);
    if (region.successors.empty())
      region.stop = nullptr;
    if (!region.stop && pred_empty(leave))
      region.end = nullptr;
    EliminateUnreachableBlocks(*region.function);
  }

private:
  /// A block, and the loop round `start` whose later trips this copy is for, if any.
  using Place = std::pair<BasicBlock *, const Loop *>;

  void addTail() {
    const auto addBlock = [&](StringRef name) {
      builder.SetInsertPoint(BasicBlock::Create(builder.getContext(), name, region.function));
      return builder.GetInsertBlock();
    };
    region.end = addBlock("end");
    builder.CreateRetVoid();
    leave = addBlock("leave");
    builder.CreateBr(region.end);
    region.stop = addBlock("stop");
    nextState = builder.CreatePHI(builder.getInt32Ty(), 2);
    createOperation(builder, Op::ResumeAt, nextState);
    builder.CreateBr(region.end);
  }

  BasicBlock *copyOf(Place place) {
    BasicBlock *&copy = copies[place];
    if (!copy) {
      copy = CloneBasicBlock(place.first, values[place.second], "", region.function);
      for (PHINode &phi : copy->phis())
        phi.removeIncomingValueIf([](unsigned) { return true; }, /*DeletePHIIfEmpty=*/false);
    }
    return copy;
  }

  Value *valueIn(const Loop *trips, Value *value) {
    if (isa<Argument>(value))
      return region.function->getArg(0);
    for (const Loop *loop : {trips, static_cast<const Loop *>(nullptr)})
      if (Value *copy = values[loop].lookup(value))
        return copy;
    return value;
  }

  Place follow(Place from, BasicBlock *to) const {
    if (from.second && from.second->contains(to))
      return {to, from.second};
    const Loop *loop = kernel.loops.getLoopFor(to);
    return {to, loop && loop->getHeader() == to && loop->contains(start) ? loop : nullptr};
  }

  void connect(std::pair<Place, BasicBlock *> entry) {
    const auto [place, copy] = entry;
    Instruction *branch = copy->getTerminator();
    const auto *cut = find(kernel.cuts, place.first->getTerminator());
    if (place.first->isEntryBlock()) {
      branch->setSuccessor(0, copyOf({start, nullptr}));
    } else if (cut != kernel.cuts.end()) {
      const unsigned next = cut - kernel.cuts.begin() + 1;
      if (!is_contained(region.successors, next))
        region.successors.push_back(next);
      nextState->addIncoming(builder.getInt32(kernel.regions[next].state), copy);
      branch->setSuccessor(0, region.stop);
    } else if (succ_empty(place.first)) {
      ReplaceInstWithInst(branch, BranchInst::Create(leave));
    } else {
      for (const auto [index, successor] : enumerate(successors(place.first))) {
        edges.emplace_back(place, follow(place, successor));
        branch->setSuccessor(index, copyOf(edges.back().second));
      }
    }
  }

  Region &region;
  BasicBlock *start;
  const CutKernel &kernel;
  Function &original;
  IRBuilder<> builder;
  MapVector<Place, BasicBlock *> copies;
  std::map<const Loop *, ValueToValueMapTy> values;
  SmallVector<std::pair<Place, Place>> edges;
  BasicBlock *leave = nullptr;
  PHINode *nextState = nullptr;
};

} // namespace

void copyRegion(Region &region, BasicBlock *start, const CutKernel &kernel) {
  RegionCopier(region, start, kernel).run();
}

} // namespace crosslane
