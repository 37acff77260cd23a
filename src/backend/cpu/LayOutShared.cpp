#include "backend/cpu/Access.h"
#include "backend/cpu/Passes.h"
#include "ir/Operations.h"

#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace crosslane {
namespace {

/// Programs read shared arrays through vector types, and rows then start on a cache line.
constexpr Align smallestAlignment = Align::Constant<16>();
constexpr Align arrayAlignment = Align::Constant<64>();

void place(Kernel &kernel, GlobalVariable &variable, uint64_t offset,
           std::optional<uint64_t> bytes) {
  SmallVector<DIGlobalVariableExpression *, 1> descriptions;
  variable.getDebugInfo(descriptions);
  kernel.sharedVariables.push_back(
      {variable.getName().str(),
       descriptions.empty() ? nullptr : descriptions.front()->getVariable(), offset, bytes});
  convertUsersOfConstantsToInstructions({&variable});
  DenseMap<Function *, Value *> addresses;
  for (Use &use : make_early_inc_range(variable.uses())) {
    auto *user = dyn_cast<Instruction>(use.getUser());
    if (!user)
      continue;
    Value *&address = addresses[user->getFunction()];
    if (!address) {
      IRBuilder<> builder(&*user->getFunction()->getEntryBlock().begin());
      Value *base = createOperation(builder, Op::SharedBase);
      address = builder.CreateAddrSpaceCast(builder.CreatePtrAdd(base, builder.getInt64(offset)),
                                            variable.getType());
    }
    use.set(address);
  }
  variable.replaceAllUsesWith(Constant::getNullValue(variable.getType()));
  variable.eraseFromParent();
}

} // namespace

void layOutShared(Kernel &kernel) {
  uint64_t end = 0;
  for (GlobalVariable &variable : make_early_inc_range(kernel.module.globals())) {
    if (!isSharedVariable(&variable) || variable.isDeclaration())
      continue;
    const uint64_t bytes = kernel.module.getDataLayout().getTypeAllocSize(variable.getValueType());
    const Align preferred = bytes >= arrayAlignment.value() ? arrayAlignment : smallestAlignment;
    const uint64_t offset = alignTo(end, std::max(variable.getAlign().valueOrOne(), preferred));
    end = offset + bytes;
    place(kernel, variable, offset, bytes);
  }
  kernel.descriptor.dynamicSharedOffset = alignTo(end, abi::memoryAlignment);
  for (GlobalVariable &variable : make_early_inc_range(kernel.module.globals()))
    if (isSharedVariable(&variable))
      place(kernel, variable, kernel.descriptor.dynamicSharedOffset, std::nullopt);
}

} // namespace crosslane
