#include "frontend/cuda/host/HostPasses.h"
#include "ir/Container.h"
#include "ir/DebugVariables.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace crosslane {
namespace {

void hideLaunchStubs(Module &host) {
  for (Function &function : host)
    if (function.getName().contains("__device_stub__"))
      stripDebugInfo(function);
}

/// One instruction for each line in each scope.
Function *outline(Function &original, Module &host) {
  LLVMContext &context = host.getContext();
  Function *copy = Function::Create(FunctionType::get(Type::getVoidTy(context), false),
                                    GlobalValue::PrivateLinkage, "crosslane.outline", host);
  copy->addFnAttr(Attribute::OptimizeNone);
  copy->addFnAttr(Attribute::NoInline);
  copy->setDoesNotThrow();
  copy->setSubprogram(original.getSubprogram());
  IRBuilder<> builder(BasicBlock::Create(context, "", copy));
  DenseSet<std::tuple<unsigned, const DIScope *, const DILocation *>> seen;
  for (const Instruction &instruction : instructions(original))
    if (const DILocation *location = instruction.getDebugLoc();
        location && location->getLine() != 0 &&
        seen.insert({location->getLine(), location->getScope(), location->getInlinedAt()}).second) {
      builder.SetCurrentDebugLocation(location);
      builder.CreateIntrinsic(Intrinsic::debugtrap, {});
    }
  builder.CreateRetVoid();
  return copy;
}

/// Leaves the names that a breakpoint's condition may use, and that the host does not have.
void keepDeviceNames(DICompileUnit &source, Module &host) {
  const auto originals = source.getGlobalVariables();
  SmallVector<Metadata *> kept;
  copy_if(originals, std::back_inserter(kept), [](const DIGlobalVariableExpression *global) {
    return isa_and_present<DILocalScope>(global->getVariable()->getScope());
  });
  source.replaceGlobalVariables(MDTuple::get(source.getContext(), kept));
  for (const DIGlobalVariableExpression *global : originals)
    if (const DIGlobalVariable *variable = global->getVariable(); !variable->isDefinition())
      describeVariable(source, variable->getName(), variable->getType(), {});

  DIBuilder builder(host);
  for (const StringRef name : {"threadIdx", "blockIdx", "blockDim", "gridDim"})
    describeVariable(source, name, describeCoordinates(builder), {});
  describeVariable(source, "warpSize", builder.createBasicType("int", 32, dwarf::DW_ATE_signed),
                   {});
}

} // namespace

void outlineDeviceLines(GeneratedUnit &unit, const DeviceCode &device) {
  Module &host = unit.module();
  if (host.debug_compile_units().empty())
    return;
  hideLaunchStubs(host);
  const std::unique_ptr<Module> kernels = cantFail(
      parseBitcodeFile({readContainer(device.container).bitcode, "kernels"}, host.getContext()));
  SmallVector<GlobalValue *> outlines;
  for (Function &function : *kernels)
    if (!function.isDeclaration() && function.getSubprogram())
      outlines.push_back(outline(function, host));
  if (outlines.empty())
    return;
  appendToUsed(host, outlines);
  for (DICompileUnit *source : kernels->debug_compile_units()) {
    keepDeviceNames(*source, host);
    host.getNamedMetadata("llvm.dbg.cu")->addOperand(source);
  }
}

} // namespace crosslane
