#include "frontend/cuda/host/HostPasses.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace crosslane {
namespace {

// The operands of __cudaRegisterFunction and __cudaRegisterVar.
constexpr unsigned hostSymbolOperand = 1;
constexpr unsigned nameOperands[] = {2, 3};

void embed(GlobalVariable &wrapper, StringRef container) {
  constexpr unsigned imageField = 2;
  auto *placeholder = cast<GlobalVariable>(wrapper.getInitializer()->getOperand(imageField));
  placeholder->replaceInitializer(
      ConstantDataArray::getString(wrapper.getContext(), container, /*AddNull=*/false));
}

/// Clang hides a variable's shadow, since it does not know that the unit is relocatable.
void exposeShadow(Value *hostSymbol) {
  if (auto *shadow = dyn_cast<GlobalVariable>(hostSymbol); shadow && shadow->hasLocalLinkage()) {
    // Weak, as an inline variable or a template's has a shadow in each unit that uses it.
    shadow->setLinkage(GlobalValue::WeakAnyLinkage);
    shadow->setDSOLocal(false);
  }
}

void reconcile(CallInst &registration, const DeviceCode &device) {
  StringRef name;
  getConstantStringInfo(registration.getArgOperand(nameOperands[0]), name);
  const auto found = device.symbols.find(std::string_view(name));
  if (found == device.symbols.end()) {
    // Another unit defines it, or the device pass never saw it.
    registration.eraseFromParent();
    return;
  }
  const DeviceSymbol &symbol = found->second;
  if (symbol.sharedBetweenUnits)
    exposeShadow(registration.getArgOperand(hostSymbolOperand));
  if (symbol.storedName == name)
    return;
  Value *storedName = IRBuilder<>(&registration).CreateGlobalString(symbol.storedName);
  for (const unsigned operand : nameOperands)
    registration.setArgOperand(operand, storedName);
}

void registerEarly(Module &module) {
  const Function *constructor = module.getFunction("__cuda_module_ctor");
  transformGlobalCtors(module, [&](Constant *entry) -> Constant * {
    if (entry->getAggregateElement(1) != constructor)
      return entry;
    Constant *priority =
        ConstantInt::get(Type::getInt32Ty(module.getContext()), registrationPriority);
    return ConstantStruct::get(cast<StructType>(entry->getType()), priority,
                               entry->getAggregateElement(1), entry->getAggregateElement(2));
  });
}

} // namespace

void registerDeviceCode(GeneratedUnit &unit, const DeviceCode &device) {
  Module &module = unit.module();
  Function *registrations = module.getFunction(registrationFunction);
  if (!registrations)
    return;
  embed(*module.getNamedGlobal("__cuda_fatbin_wrapper"), device.container);
  for (Instruction &instruction : make_early_inc_range(instructions(*registrations)))
    if (auto *registration = dyn_cast<CallInst>(&instruction))
      reconcile(*registration, device);
  registerEarly(module);
}

} // namespace crosslane
