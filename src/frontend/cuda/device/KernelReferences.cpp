#include "frontend/cuda/device/Passes.h"
#include "ir/DeviceLaunches.h"

using namespace llvm;

namespace crosslane {

void collectNameExpressions(CudaUnit &unit) {
  const auto holder = [&] {
    return unit.module.getNamedGlobal(nameExpressionPrefix +
                                      std::to_string(unit.loweredNames.size()));
  };
  while (GlobalVariable *variable = holder()) {
    const Value *named = variable->getInitializer()->stripPointerCasts();
    unit.loweredNames.push_back(named->getName().str());
    variable->setInitializer(Constant::getNullValue(variable->getValueType()));
  }
}

void numberKernels(CudaUnit &unit) {
  for (Function &function : make_early_inc_range(unit.module)) {
    // Clang gives only a definition the calling convention.
    if (function.isDeclaration() ? !unit.declarationOf(function).isKernel
                                 : function.getCallingConv() != CallingConv::PTX_Kernel)
      continue;
    Constant *number =
        ConstantInt::get(Type::getInt64Ty(function.getContext()), kernelNumber(function.getName()));
    function.replaceNonMetadataUsesWith(ConstantExpr::getIntToPtr(number, function.getType()));
    if (function.isDeclaration())
      function.eraseFromParent();
  }
}

} // namespace crosslane
