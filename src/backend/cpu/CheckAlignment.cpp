#include "backend/cpu/Access.h"
#include "backend/cpu/Passes.h"
#include "ir/Operations.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

using namespace llvm;

namespace crosslane {
namespace {

/// The earliest pointer that is aligned exactly when this one is.
Value *rootOf(Value *pointer, Align alignment, const DataLayout &layout) {
  for (;;) {
    if (auto *cast = dyn_cast<AddrSpaceCastOperator>(pointer))
      pointer = cast->getPointerOperand();
    else if (auto *step = dyn_cast<GEPOperator>(pointer);
             step && preservesAlignment(*step, alignment, layout))
      pointer = step->getPointerOperand();
    else
      return pointer;
  }
}

bool isKnownAligned(Value *pointer, Align alignment, const DataLayout &layout) {
  SmallVector<Value *> pending{pointer};
  SmallPtrSet<Value *, 8> seen;
  while (!pending.empty()) {
    Value *root = rootOf(pending.pop_back_val(), alignment, layout);
    if (!seen.insert(root).second || isSharedVariable(root) || isa<AllocaInst, UndefValue>(root))
      continue;
    if (auto *phi = dyn_cast<PHINode>(root))
      append_range(pending, phi->incoming_values());
    else if (auto *select = dyn_cast<SelectInst>(root))
      pending.append({select->getTrueValue(), select->getFalseValue()});
    else if (root->getPointerAlignment(layout) < alignment)
      return false;
  }
  return true;
}

class BlockChecker {
public:
  explicit BlockChecker(BasicBlock &block)
      : block(block), layout(block.getDataLayout()), needs(block) {}

  void run() {
    for (Instruction &instruction : block)
      for (const Access &access : accessesOf(instruction))
        check(instruction, access.pointer, needs.of(access));
  }

private:
  void check(Instruction &instruction, Value *pointer, Align alignment) {
    Value *root = rootOf(pointer, alignment, layout);
    if (alignment == 1 || isKnownAligned(root, alignment, layout) || checked[root] >= alignment)
      return;
    checked[root] = alignment;
    IRBuilder<> builder(&instruction);
    createOperation(builder, Op::CheckAligned,
                    {builder.CreatePtrToInt(root, builder.getInt64Ty()),
                     builder.getInt64(alignment.value() - 1)});
  }

  BasicBlock &block;
  const DataLayout &layout;
  const AlignmentNeeds needs;
  DenseMap<Value *, Align> checked;
};

/// The processor faults only on what it is told is aligned to a vector register.
void forgetAlignment(Instruction &instruction) {
  const auto weaken = [](MaybeAlign claimed) {
    return std::min(claimed.valueOrOne(), Align::Constant<8>());
  };
  if (isa<LoadInst, StoreInst>(instruction) && !instruction.isAtomic())
    setLoadStoreAlignment(&instruction, weaken(getLoadStoreAlignment(&instruction)));
  if (auto *bulk = dyn_cast<MemIntrinsic>(&instruction))
    bulk->setDestAlignment(weaken(bulk->getDestAlign()));
  if (auto *copy = dyn_cast<MemTransferInst>(&instruction))
    copy->setSourceAlignment(weaken(copy->getSourceAlign()));
}

} // namespace

void checkAlignment(Kernel &kernel) {
  if (kernel.variant.watching >= Watching::Accesses)
    return;
  for (Function &function : kernel.module) {
    for (BasicBlock &block : function) {
      if (kernel.unit.allowsMisalignment)
        for_each(block, forgetAlignment);
      else
        BlockChecker(block).run();
    }
  }
}

} // namespace crosslane
