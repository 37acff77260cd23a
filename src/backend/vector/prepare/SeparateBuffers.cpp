#include "backend/cpu/Access.h"
#include "backend/cpu/LlvmPasses.h"
#include "backend/vector/prepare/Buffers.h"
#include "backend/vector/prepare/Passes.h"
#include "backend/vector/prepare/Rotate.h"
#include "ir/Operations.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>

#include <map>

using namespace llvm;

namespace crosslane {
namespace {

/// Stands for all shared and private memory, among the buffers' numbers.
constexpr unsigned blockMemory = UINT_MAX;

using Groups = std::map<unsigned, SmallVector<Instruction *>>;

Groups groupAccesses(const Kernel &kernel) {
  Groups groups;
  for (Instruction &access : instructions(*kernel.function)) {
    const Value *pointer = getLoadStorePointerOperand(&access);
    if (!pointer || access.isVolatile() || access.isAtomic())
      continue;
    if (const std::optional<unsigned> buffer = separateBufferOf(kernel, pointer))
      groups[*buffer].push_back(&access);
    else if (all_of(objectsOf(pointer), isBlockVariable))
      groups[blockMemory].push_back(&access);
  }
  return groups;
}

void markScopes(const Groups &groups, LLVMContext &context) {
  MDBuilder builder(context);
  MDNode *domain = builder.createAnonymousAliasScopeDomain();
  SmallVector<Metadata *> scopes(groups.size());
  for (Metadata *&scope : scopes)
    scope = builder.createAnonymousAliasScope(domain);
  for (const auto &[group, scope] : zip(groups, scopes)) {
    SmallVector<Metadata *> others = scopes;
    erase(others, scope);
    for (Instruction *access : group.second) {
      access->setMetadata(LLVMContext::MD_alias_scope, MDNode::get(context, scope));
      access->setMetadata(LLVMContext::MD_noalias, MDNode::get(context, others));
    }
  }
}

bool dependsOnThread(const Value *value, SmallPtrSetImpl<const Value *> &seen) {
  const auto *instruction = dyn_cast<Instruction>(value);
  return instruction && seen.insert(value).second &&
         (isOperation(value, Op::ThreadLinear) ||
          any_of(instruction->operand_values(),
                 [&](const Value *operand) { return dependsOnThread(operand, seen); }));
}

/// Whether an access would leave the loop if its body were sure to run. Only a store is worth
/// losing a test of the thread's index at the top, which lets whole gangs run with no mask.
bool gainsFromRotation(const Loop &loop) {
  SmallPtrSet<const Value *, 16> seen;
  const bool isEven = !dependsOnThread(loop.getHeader()->getTerminator(), seen);
  return any_of(loop.blocks(), [&](const BasicBlock *block) {
    return any_of(*block, [&](const Instruction &access) {
      return access.hasMetadata(LLVMContext::MD_alias_scope) &&
             (isEven || isa<StoreInst>(access)) &&
             loop.isLoopInvariant(getLoadStorePointerOperand(&access));
    });
  });
}

} // namespace

void separateBuffers(Kernel &kernel) {
  const Groups groups = groupAccesses(kernel);
  if (groups.size() < 2)
    return;
  markScopes(groups, kernel.module.getContext());
  if (rotateLoops(kernel, gainsFromRotation))
    simplifyThread(kernel);
  runPasses(kernel, *kernel.function, "early-cse<memssa>,loop-mssa(licm),dse");
}

} // namespace crosslane
