#include "backend/nvptx/Passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>

using namespace llvm;

namespace crosslane::ptx {
namespace {

/// A field of a packed structure would have a step of the structure's type.
bool isPlaceAmongBytes(const Value *pointer) {
  const auto *step = dyn_cast<GEPOperator>(pointer);
  if (!step)
    return isa<GlobalVariable>(pointer->stripPointerCasts());
  const Type *element = step->getSourceElementType();
  return (element->isArrayTy() ? element->getArrayElementType() : element)->isIntegerTy(8) &&
         isa<Instruction>(step) && isPlaceAmongBytes(step->getPointerOperand());
}

} // namespace

void alignCasts(Program &program) {
  const DataLayout &layout = program.module.getDataLayout();
  for (Function &function : program.module)
    for (Instruction &access : instructions(function)) {
      const Value *pointer = getLoadStorePointerOperand(&access);
      if (pointer && isa<GetElementPtrInst>(pointer) && isPlaceAmongBytes(pointer))
        setLoadStoreAlignment(&access, std::max(getLoadStoreAlignment(&access),
                                                layout.getABITypeAlign(getLoadStoreType(&access))));
    }
}

} // namespace crosslane::ptx
