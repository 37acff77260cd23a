#include "backend/vector/Vector.h"
namespace crosslane {
llvm::Error buildVectorKernel(Kernel &kernel) {
  return llvm::make_error<NeedsReference>(
      kernel.module.getFunction(kernel.signature.name)->front().back(),
      "the vector engine is not built");
}
} // namespace crosslane
