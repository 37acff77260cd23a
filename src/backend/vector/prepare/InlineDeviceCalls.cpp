#include "backend/cpu/Callers.h"
#include "backend/cpu/LlvmPasses.h"
#include "backend/instrument/Passes.h"
#include "backend/vector/prepare/Passes.h"
#include "ir/Operations.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace crosslane {
namespace {

/// Inlining may add this many instructions for one callee; more would take minutes to compile.
constexpr size_t growthLimit = 30000;
/// A smaller function is always inlined: its copies cost little more than its calls.
constexpr size_t smallFunction = 300;

using Functions = SmallPtrSet<const Function *, 8>;

bool meetsOtherThreads(Instruction &instruction) {
  return isBarrier(&instruction) || isCollective(&instruction) ||
         isOperation(&instruction, Op::Sleep) ||
         (instruction.isVolatile() && isa<LoadInst>(instruction));
}

/// Callees first. Those that can reach themselves are added to `recursive`.
SmallVector<Function *> bottomUp(Module &module, Functions &recursive) {
  CallGraph graph(module);
  SmallVector<Function *> order;
  for (auto cycle = scc_begin(&graph); !cycle.isAtEnd(); ++cycle) {
    for (const CallGraphNode *node : *cycle) {
      Function *function = node->getFunction();
      if (!function || function->isDeclaration())
        continue;
      order.push_back(function);
      if (cycle.hasCycle())
        recursive.insert(function);
    }
  }
  return order;
}

void inlineEverywhere(Function &callee) {
  for (User *user : to_vector(callee.users())) {
    InlineFunctionInfo info;
    InlineFunction(*cast<CallBase>(user), info, /*MergeAttributes=*/false, nullptr,
                   /*InsertLifetime=*/false);
  }
  if (callee.use_empty())
    callee.eraseFromParent();
}

void promoteVariables(Kernel &kernel, Function &function) {
  if (kernel.sites)
    promoteForWatching(kernel, function);
  else
    runPasses(kernel, function, "sroa<preserve-cfg>,lower-constant-intrinsics");
}

bool isTooLarge(const Function &function) {
  const size_t size = function.getInstructionCount();
  return size > smallFunction && size * (function.getNumUses() - 1) > growthLimit;
}

Error checkWhatRemains(Kernel &kernel, const Callers &meeting) {
  for (const Instruction &instruction : instructions(*kernel.function)) {
    if (meeting.isCalledBy(instruction))
      return make_error<NeedsReference>(
          instruction, "a recursive function has a barrier, a warp operation or a volatile read");
    if (const auto *variable = dyn_cast<AllocaInst>(&instruction);
        variable && !variable->isStaticAlloca())
      return make_error<NeedsReference>(instruction, "the size of a private array is not constant");
    if (const auto *call = dyn_cast<CallInst>(&instruction);
        call && !call->getCalledFunction()->isDeclaration())
      kernel.remark(instruction, "a recursive or very large function runs one thread at a time");
  }
  return Error::success();
}

} // namespace

Error inlineDeviceCalls(Kernel &kernel) {
  Functions recursive;
  const SmallVector<Function *> order = bottomUp(kernel.module, recursive);
  const Callers meeting(kernel.module, meetsOtherThreads);
  for (Function *function : order) {
    const bool isKernel = function == kernel.function;
    // A small function's variables are promoted with its caller's.
    if (isKernel || function->getInstructionCount() > smallFunction / 4)
      promoteVariables(kernel, *function);
    if (!isKernel && !recursive.contains(function) && isInlineViable(*function).isSuccess() &&
        (meeting.contains(*function) || !isTooLarge(*function)))
      inlineEverywhere(*function);
  }
  return checkWhatRemains(kernel, Callers(kernel.module, meetsOtherThreads));
}

void inlineMath(Kernel &kernel) {
  Functions recursive;
  bool inlined = false;
  for (Function *function : bottomUp(kernel.module, recursive)) {
    // Device functions are convergent, and those that are left must stay.
    if (function->isConvergent() || function->hasFnAttribute(Attribute::NoInline) ||
        recursive.contains(function))
      continue;
    inlineEverywhere(*function);
    inlined = true;
  }
  if (!inlined)
    return;
  foldKnownBytes(kernel);
  simplifyThread(kernel);
}

} // namespace crosslane
