#include "frontend/metal/Passes.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/Passes/PassBuilder.h>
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
  PassBuilder builder;
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager callGraphs;
  ModuleAnalysisManager modules;
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(callGraphs);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, callGraphs, modules);
  ModulePassManager passes;
  cantFail(builder.parsePassPipeline(
      passes, "function(sroa),always-inline,function(sroa,early-cse,sccp,simplifycfg,"
              "correlated-propagation,simplifycfg,sroa,adce)"));
  passes.run(module, modules);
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
