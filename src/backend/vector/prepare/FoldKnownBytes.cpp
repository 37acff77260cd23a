#include "backend/vector/prepare/Passes.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace crosslane {
namespace {

/// Null unless all of the load lies in the known bytes.
Constant *valueOf(const LoadInst &load, const Kernel &kernel, const KnownBytes &known) {
  const DataLayout &layout = load.getDataLayout();
  int64_t offset = 0;
  const auto *argument = dyn_cast<LoadInst>(
      GetPointerBaseWithConstantOffset(load.getPointerOperand(), offset, layout));
  int64_t place = 0;
  if (!argument ||
      GetPointerBaseWithConstantOffset(argument->getPointerOperand(), place, layout) !=
          kernel.function->getArg(0) ||
      place != kernel.signature.arguments[known.argument].offset)
    return nullptr;
  offset -= known.offset;
  if (offset < 0 || offset + layout.getTypeStoreSize(load.getType()) > known.bytes.size())
    return nullptr;
  Constant *bytes = ConstantDataArray::getString(load.getContext(), known.bytes, /*AddNull=*/false);
  return ConstantFoldLoadFromConst(bytes, load.getType(), APInt(64, offset), layout);
}

} // namespace

void foldKnownBytes(Kernel &kernel) {
  for (const KnownBytes &known : kernel.variant.knownBytes)
    for (Instruction &instruction : instructions(*kernel.function))
      if (auto *load = dyn_cast<LoadInst>(&instruction))
        if (Constant *value = valueOf(*load, kernel, known))
          load->replaceAllUsesWith(value);
}

} // namespace crosslane
