#include "backend/Linking.h"
#include "backend/cpu/Passes.h"
#include "backend/cpu/Target.h"
#include "ir/Operations.h"

using namespace llvm;

namespace crosslane {

Error adoptLibraries(Kernel &kernel) {
  if (Error error = linkLibraries(kernel.module))
    return error;
  for (Function &function : kernel.module) {
    if (const std::optional<Op> op = operationNamed(function.getName()))
      declareOperation(kernel.module, *op);
    if (function.isDeclaration() || &function == kernel.function)
      continue;
    function.setLinkage(GlobalValue::InternalLinkage);
    function.setComdat(nullptr);
    retarget(function, kernel.instructionSet);
  }
  settleMultiplyAdds(kernel);
  return Error::success();
}

} // namespace crosslane
