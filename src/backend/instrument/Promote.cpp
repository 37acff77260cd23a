#include "backend/Replace.h"
#include "backend/cpu/Access.h"
#include "backend/cpu/LlvmPasses.h"
#include "backend/cpu/SplitVectors.h"
#include "backend/instrument/ExposeAccesses.h"
#include "backend/instrument/Marks.h"
#include "backend/instrument/Passes.h"

#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace crosslane {
namespace {

void promoteTemporaries(Function &function) {
  SmallVector<AllocaInst *> temporaries;
  for (Instruction &instruction : function.getEntryBlock())
    if (auto *variable = dyn_cast<AllocaInst>(&instruction);
        variable && !variable->hasMetadata(mark::object) && isAllocaPromotable(variable))
      temporaries.push_back(variable);
  DominatorTree dominators(function);
  PromoteMemToReg(temporaries, dominators);
}

/// SROA would drop an access that it can see is outside its variable.
void keepIfOverrun(const Access &access, Instruction &instruction) {
  const DataLayout &layout = instruction.getDataLayout();
  int64_t offset = 0;
  auto *variable =
      dyn_cast<AllocaInst>(GetPointerBaseWithConstantOffset(access.pointer, offset, layout));
  const std::optional<TypeSize> bytes =
      variable ? variable->getAllocationSize(layout) : std::nullopt;
  if (!bytes || (offset >= 0 && offset + access.bytes <= *bytes))
    return;
  IRBuilder<> builder(&instruction);
  createOperation(builder, Op::Keep, variable);
}

void dropPassedIndexChecks(Module &module) {
  for (CallInst *check : callsOf(module, Op::CheckIndex))
    if (const auto *index = dyn_cast<ConstantInt>(check->getArgOperand(0));
        index && index->getValue().ult(cast<ConstantInt>(check->getArgOperand(1))->getValue()))
      check->eraseFromParent();
}

/// Such a read can never see an unset value, and would hide a counter from the loop analysis.
void dropIdleReadMarks(Function &function) {
  SetVector<Instruction *> mayBeUnset;
  for (Instruction &instruction : instructions(function))
    if (instruction.hasMetadata(mark::unset) || isa<LoadInst>(instruction))
      mayBeUnset.insert(&instruction);
  for (size_t index = 0; index < mayBeUnset.size(); ++index)
    for (User *user : mayBeUnset[index]->users())
      mayBeUnset.insert(cast<Instruction>(user));
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    if (!instruction.hasMetadata(mark::read) ||
        (mayBeUnset.contains(&instruction) && !isa<LoadInst>(instruction.getOperand(0))))
      continue;
    instruction.replaceAllUsesWith(instruction.getOperand(0));
    instruction.eraseFromParent();
  }
}

} // namespace

void promoteForWatching(Kernel &kernel, Function &function) {
  if (kernel.variant.debuggable) {
    promoteTemporaries(function);
    return;
  }
  runPasses(kernel, function, "mem2reg");
  for (Instruction &instruction : instructions(function))
    for (const Access &access : accessesOf(instruction))
      keepIfOverrun(access, instruction);
  runPasses(kernel, function, "sroa<preserve-cfg>,lower-constant-intrinsics");
}

void prepareForWatching(Kernel &kernel) {
  if (!kernel.sites)
    return;
  for (Function &function : kernel.module) {
    if (function.isDeclaration())
      continue;
    promoteForWatching(kernel, function);
    splitVectorsIn(kernel, function);
    splitAccesses(function);
    dropIdleReadMarks(function);
    runPasses(kernel, function, "lower-expect,lower-switch,unreachableblockelim");
    if (!kernel.variant.debuggable)
      for (BasicBlock &block : make_early_inc_range(function))
        MergeBlockIntoPredecessor(&block);
    runPasses(kernel, function, "loop-simplify");
  }
  dropPassedIndexChecks(kernel.module);
  replaceOperation(kernel.module, Op::Keep, [](IRBuilderBase &, CallInst &) { return nullptr; });
}

} // namespace crosslane
