#include "backend/cpu/Access.h"
#include "backend/vector/prepare/Passes.h"
#include "ir/Operations.h"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr StringLiteral blockLocalMark = "crosslane.local";

void markBlockLocalAccesses(Function &function) {
  for (Instruction &instruction : instructions(function)) {
    const SmallVector<Access, 2> accesses = accessesOf(instruction);
    if (accesses.size() == 1 && all_of(objectsOf(accesses.front().pointer), isBlockVariable))
      instruction.setMetadata(blockLocalMark, MDNode::get(function.getContext(), {}));
  }
}

/// All that is done with a variable's address, when that is only indexing, loads and stores.
struct Uses {
  /// Each after the one that it builds on.
  SmallVector<GetElementPtrInst *> steps;
  uint64_t elementBytes = 0;
};

std::optional<Uses> findElementUses(AllocaInst &variable) {
  Uses uses;
  for (size_t next = 0; next <= uses.steps.size(); ++next) {
    Instruction *pointer = next == 0 ? static_cast<Instruction *>(&variable) : uses.steps[next - 1];
    for (Use &use : pointer->uses()) {
      auto *user = cast<Instruction>(use.getUser());
      if (auto *step = dyn_cast<GetElementPtrInst>(user)) {
        uses.steps.push_back(step);
        continue;
      }
      if (!isa<LoadInst>(user) && !(isa<StoreInst>(user) && use.getOperandNo() == 1))
        return std::nullopt;
      const uint64_t bytes = accessesOf(*user).front().bytes;
      if (!isPowerOf2_64(bytes) || (uses.elementBytes != 0 && uses.elementBytes != bytes))
        return std::nullopt;
      uses.elementBytes = bytes;
    }
  }
  if (uses.elementBytes == 0 || !all_of(uses.steps, [&](const GetElementPtrInst *step) {
        return preservesAlignment(*cast<GEPOperator>(step), Align(uses.elementBytes),
                                  step->getDataLayout());
      }))
    return std::nullopt;
  return uses;
}

/// Scales each step by the width, so that the lanes' copies of one element lie side by side.
void interleave(const Uses &uses, unsigned width) {
  for (GetElementPtrInst *step : uses.steps) {
    IRBuilder<> builder(step);
    Value *offset = emitGEPOffset(&builder, step->getDataLayout(), step, /*NoAssumptions=*/true);
    step->replaceAllUsesWith(builder.CreatePtrAdd(
        step->getPointerOperand(), builder.CreateMul(offset, builder.getInt64(width))));
    step->eraseFromParent();
  }
}

} // namespace

void layOutPrivate(Kernel &kernel) {
  markBlockLocalAccesses(*kernel.function);
  const unsigned width = kernel.descriptor.width;
  BasicBlock &entry = kernel.function->getEntryBlock();
  SmallVector<AllocaInst *> variables;
  for (Instruction &instruction : entry)
    if (auto *variable = dyn_cast<AllocaInst>(&instruction))
      variables.push_back(variable);
  for (AllocaInst *variable : variables) {
    const uint64_t bytes =
        alignTo(*variable->getAllocationSize(entry.getDataLayout()), variable->getAlign());
    const uint64_t offset = alignTo(kernel.privateBytes, std::max(variable->getAlign(), Align(4)));
    kernel.privateBytes = offset + bytes;
    const std::optional<Uses> uses = findElementUses(*variable);
    if (uses)
      interleave(*uses, width);
    IRBuilder<> builder(variable);
    Value *lane =
        builder.CreateZExt(builder.CreateAnd(createOperation(builder, Op::ThreadLinear), width - 1),
                           builder.getInt64Ty());
    Value *copies = builder.CreatePtrAdd(createOperation(builder, Op::PrivateBase),
                                         builder.getInt64(offset * width));
    variable->replaceAllUsesWith(builder.CreatePtrAdd(
        copies, builder.CreateMul(lane, builder.getInt64(uses ? uses->elementBytes : bytes))));
    variable->eraseFromParent();
  }
}

bool isBlockLocal(const Instruction &access) { return access.hasMetadata(blockLocalMark); }

} // namespace crosslane
