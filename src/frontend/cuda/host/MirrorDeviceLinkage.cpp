#include "frontend/cuda/host/HostPasses.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace crosslane {
namespace {

/// Objects built by different releases link by this name. It is what a linker's error shows.
GlobalVariable *mirrorOf(Module &module, const std::string &deviceSymbol) {
  return module.getOrInsertGlobal("device code for " + demangle(deviceSymbol),
                                  Type::getInt8Ty(module.getContext()));
}

} // namespace

void mirrorDeviceLinkage(GeneratedUnit &unit, const DeviceCode &device) {
  Module &module = unit.module();
  for (const std::string &symbol : device.exports) {
    GlobalVariable *mirror = mirrorOf(module, symbol);
    mirror->setInitializer(Constant::getNullValue(mirror->getValueType()));
    mirror->setLinkage(GlobalValue::WeakAnyLinkage);
    mirror->setConstant(true);
  }
  SmallVector<GlobalValue *> references;
  for (const std::string &symbol : device.imports) {
    GlobalVariable *mirror = mirrorOf(module, symbol);
    references.push_back(new GlobalVariable(module, mirror->getType(), /*isConstant=*/true,
                                            GlobalValue::InternalLinkage, mirror, "device.import"));
  }
  appendToUsed(module, references);
}

} // namespace crosslane
