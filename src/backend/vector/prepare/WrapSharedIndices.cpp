#include "backend/cpu/Access.h"
#include "backend/vector/prepare/Passes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace crosslane {

void wrapSharedIndices(Kernel &kernel) {
  for (Instruction &instruction : instructions(*kernel.function)) {
    auto *address = dyn_cast<GetElementPtrInst>(&instruction);
    if (!address || !all_of(objectsOf(address), isSharedVariable))
      continue;
    IRBuilder<> builder(address);
    for (Use &index : address->indices()) {
      const auto *unsignedIndex = dyn_cast<ZExtInst>(index.get());
      if (!unsignedIndex || !unsignedIndex->getSrcTy()->isIntegerTy(32))
        continue;
      index.set(builder.CreateSExt(unsignedIndex->getOperand(0), index->getType()));
      address->setNoWrapFlags(GEPNoWrapFlags::none());
    }
  }
}

} // namespace crosslane
