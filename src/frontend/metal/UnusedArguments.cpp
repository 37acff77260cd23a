#include "frontend/metal/Passes.h"
#include "ir/RunPasses.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace crosslane {
namespace {

void removeDeadCode(Module &module) {
  StripDebugInfo(module);
  for (Function &function : module) {
    function.removeFnAttr(Attribute::OptimizeNone);
    function.removeFnAttr(Attribute::NoInline);
    if (!function.isDeclaration())
      function.addFnAttr(Attribute::AlwaysInline);
  }
  runPasses(module, "function(sroa),always-inline,function(sroa,early-cse,sccp,simplifycfg,"
                    "correlated-propagation,simplifycfg,sroa,adce)");
}

} // namespace

void markUnusedArguments(DeviceUnit &unit) {
  const std::unique_ptr<Module> copy = CloneModule(unit.module);
  removeDeadCode(*copy);
  for (KernelSignature &kernel : unit.signature.kernels)
    for (const auto [parameter, argument] :
         zip_equal(copy->getFunction(kernel.name)->args(), kernel.arguments))
      if (parameter.use_empty())
        argument.qualifiers.emplace_back("unused");
}

} // namespace crosslane
