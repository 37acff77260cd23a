#include "backend/cpu/LlvmPasses.h"
#include "backend/vector/widen/Passes.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace crosslane {
namespace {

class MaskWidener {
public:
  explicit MaskWidener(Kernel &kernel)
      : function(*kernel.function), builder(function.getContext()),
        registerLanes(kernel.instructionSet.lanes), width(kernel.descriptor.width),
        maskType(FixedVectorType::get(builder.getInt1Ty(), width)),
        wideType(FixedVectorType::get(builder.getInt32Ty(), width)) {}

  void run() {
    SmallVector<Instruction *> original;
    for (BasicBlock *block : ReversePostOrderTraversal(&function))
      append_range(original, make_pointer_range(*block));
    for (Instruction *instruction : original) {
      builder.SetInsertPoint(instruction);
      if (instruction->getType() == maskType && combinesMasks(*instruction))
        widened[instruction] = combine(*instruction);
      else
        adapt(*instruction);
    }
    for (const auto &[phi, wide] : phis)
      for (const auto [value, block] : zip(phi->incoming_values(), phi->blocks()))
        wide->addIncoming(wideOf(value), block);
  }

private:
  static bool combinesMasks(const Instruction &instruction) {
    return isa<PHINode, SelectInst, FreezeInst>(instruction) || instruction.isBitwiseLogicOp();
  }

  Value *wideOf(Value *mask) {
    if (Value *known = widened.lookup(mask))
      return known;
    // Any lanes will do for a mask that was never set, so long as they are whole.
    if (auto *constant = dyn_cast<Constant>(mask))
      return builder.CreateSExt(Constant::replaceUndefsWith(isa<UndefValue>(constant)
                                                                ? Constant::getNullValue(maskType)
                                                                : constant,
                                                            builder.getFalse()),
                                wideType);
    IRBuilder<> after(cast<Instruction>(mask)->getNextNode());
    if (Value *flag = getSplatValue(mask))
      return widened[mask] =
                 after.CreateVectorSplat(width, after.CreateSExt(flag, after.getInt32Ty()));
    return widened[mask] = after.CreateSExt(mask, wideType);
  }

  Value *combine(Instruction &instruction) {
    if (auto *phi = dyn_cast<PHINode>(&instruction)) {
      phis.emplace_back(phi, builder.CreatePHI(wideType, phi->getNumIncomingValues()));
      return phis.back().second;
    }
    const auto operand = [&](unsigned index) { return wideOf(instruction.getOperand(index)); };
    if (isa<FreezeInst>(instruction))
      return operand(0);
    if (instruction.isBitwiseLogicOp())
      return builder.CreateBinOp(cast<BinaryOperator>(instruction).getOpcode(), operand(0),
                                 operand(1));
    if (instruction.getOperand(0)->getType() != maskType)
      return builder.CreateSelect(instruction.getOperand(0), operand(1), operand(2));
    return builder.CreateOr(builder.CreateAnd(operand(0), operand(1)),
                            builder.CreateAnd(builder.CreateNot(operand(0)), operand(2)));
  }

  /// Folds the registers of a mask into one, before testing for any or all of its lanes.
  bool foldTest(Instruction &test) {
    Value *mask = nullptr;
    CmpPredicate predicate;
    const APInt *bits = nullptr;
    if (!match(&test, m_ICmp(predicate, m_BitCast(m_Value(mask)), m_APInt(bits))) ||
        mask->getType() != maskType || !test.getType()->isIntegerTy() ||
        !ICmpInst::isEquality(predicate) || !(bits->isZero() || bits->isAllOnes()))
      return false;
    Value *folded = wideOf(narrowed.lookup_or(mask, mask));
    unsigned lanes = width;
    for (; lanes > registerLanes; lanes /= 2)
      folded = builder.CreateBinOp(
          bits->isZero() ? Instruction::Or : Instruction::And,
          builder.CreateShuffleVector(folded, createSequentialMask(0, lanes / 2, 0)),
          builder.CreateShuffleVector(folded, createSequentialMask(lanes / 2, lanes / 2, 0)));
    Value *signs = builder.CreateBitCast(builder.CreateIsNeg(folded), builder.getIntNTy(lanes));
    test.replaceAllUsesWith(
        builder.CreateICmp(predicate, signs, builder.getInt(bits->trunc(lanes))));
    return true;
  }

  /// Gives an instruction that needs a true mask one made on the spot.
  void adapt(Instruction &instruction) {
    if (foldTest(instruction))
      return;
    for (Use &operand : instruction.operands()) {
      auto *mask = dyn_cast<Instruction>(operand.get());
      if (!mask || mask->getType() != maskType ||
          (!combinesMasks(*mask) && mask->getParent() == instruction.getParent()))
        continue;
      operand.set(builder.CreateIsNeg(wideOf(mask)));
      narrowed[operand.get()] = mask;
    }
  }

  Function &function;
  IRBuilder<> builder;
  const unsigned registerLanes;
  const unsigned width;
  Type *maskType;
  Type *wideType;
  DenseMap<Value *, Value *> widened;
  /// The masks made on the spot, and those that they stand for.
  DenseMap<Value *, Value *> narrowed;
  SmallVector<std::pair<PHINode *, PHINode *>> phis;
};

} // namespace

void widenMasks(Kernel &kernel) {
  if (kernel.instructionSet.hasMaskRegisters)
    return;
  removeUnreachableBlocks(*kernel.function);
  MaskWidener(kernel).run();
  runPasses(kernel, *kernel.function, "adce");
}

} // namespace crosslane
