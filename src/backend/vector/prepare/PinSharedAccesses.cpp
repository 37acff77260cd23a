#include "backend/cpu/Access.h"
#include "backend/vector/prepare/Passes.h"
#include "ir/Operations.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace crosslane {

void pinSharedAccesses(Kernel &kernel) {
  const bool hasShared = usesSharedMemory(kernel.module);
  const auto isSeenByOtherLanes = [&](Instruction &instruction) {
    return instruction.isVolatile() || instruction.isAtomic() ||
           (hasShared && any_of(accessesOf(instruction), [](const Access &access) {
              return any_of(objectsOf(access.pointer), mayBeShared);
            }));
  };
  for (Instruction &instruction : make_early_inc_range(instructions(*kernel.function))) {
    if (!isSeenByOtherLanes(instruction))
      continue;
    IRBuilder<> builder(&instruction);
    createOperation(builder, Op::Lockstep);
    builder.SetInsertPoint(instruction.getNextNode());
    createOperation(builder, Op::Lockstep);
  }
}

} // namespace crosslane
