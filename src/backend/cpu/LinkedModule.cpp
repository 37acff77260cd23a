#include "backend/cpu/LinkedModule.h"

#include "backend/cpu/NumberFunctions.h"
#include "ir/Container.h"
#include "ir/Operations.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace crosslane {
namespace {

/// Programs read their arrays through wider types, and a GPU happens to allow it.
constexpr Align globalAlignment = Align::Constant<64>();

Expected<Container> openContainer(std::string_view bytes) {
  try {
    return readContainer(bytes);
  } catch (const ContainerError &error) {
    return createStringError(error.what());
  }
}

Error addUnit(LinkedModule &linked, std::string_view bytes, LLVMContext &context) {
  Expected<Container> container = openContainer(bytes);
  if (!container)
    return container.takeError();
  auto unit = parseBitcodeFile(MemoryBufferRef(container->bitcode, "unit"), context);
  if (!unit)
    return unit.takeError();
  UnitSignature &signature = linked.units.emplace_back(std::move(container->signature));
  for (const std::string &name : signature.initialisers)
    signature.kernels.push_back({.name = name, .displayName = name});
  // The linker would drop an inline variable or template kernel that only the host refers to.
  for (GlobalValue &value : (*unit)->global_values())
    if (value.hasLinkOnceLinkage())
      value.setLinkage(GlobalValue::WeakODRLinkage);
  if (!linked.module)
    linked.module = std::move(*unit);
  else if (Linker::linkModules(*linked.module, std::move(*unit)))
    return createStringError("cannot link the device code: ");
  return Error::success();
}

void dropLinkerHints(Module &module) {
  for (GlobalVariable &global : make_early_inc_range(module.globals()))
    if (global.getName().starts_with("llvm."))
      global.eraseFromParent();
  for (GlobalAlias &alias : make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (GlobalObject &object : module.global_objects()) {
    object.removeDeadConstantUsers();
    object.setComdat(nullptr);
    object.setSection("");
  }
}

Error checkAllDefined(const Module &module) {
  for (const GlobalObject &object : module.global_objects()) {
    const StringRef name = object.getName();
    if (object.isDeclaration() && !object.use_empty() && object.getAddressSpace() != SharedSpace &&
        !name.starts_with("llvm.") && !name.starts_with("crosslane."))
      return createStringError("undefined device symbol '" + demangle(name) + "'");
  }
  return Error::success();
}

void exportGlobals(Module &module) {
  SmallVector<GlobalVariable *> globals(make_pointer_range(module.globals()));
  for (GlobalVariable *global : globals) {
    if (global->getAddressSpace() == SharedSpace || global->isDeclaration())
      continue;
    auto *flat = cast<GlobalVariable>(module.getOrInsertGlobal(
        ("crosslane.global." + Twine(module.global_size()) + global->getName()).str(),
        global->getValueType()));
    flat->setInitializer(global->getInitializer());
    flat->setConstant(global->isConstant() && !global->isExternallyInitialized());
    flat->setAlignment(std::max(global->getAlign().valueOrOne(), globalAlignment));
    flat->copyMetadata(global, 0);
    global->replaceAllUsesWith(ConstantExpr::getPointerCast(flat, global->getType()));
    if (global->hasName())
      flat->takeName(global);
    global->eraseFromParent();
  }
}

} // namespace

std::pair<const UnitSignature *, const KernelSignature *>
LinkedModule::findKernel(StringRef name) const {
  for (const UnitSignature &unit : units)
    for (const KernelSignature &kernel : unit.kernels)
      if (kernel.name == name && module->getFunction(name))
        return {&unit, &kernel};
  return {};
}

Expected<LinkedModule> linkForCpu(const std::vector<std::string_view> &containers,
                                  LLVMContext &context, const TargetMachine &target) {
  LinkedModule linked;
  for (const std::string_view container : containers)
    if (Error error = addUnit(linked, container, context))
      return error;
  if (!linked.module)
    return createStringError("the module has no units");
  Module &module = *linked.module;
  module.setTargetTriple(target.getTargetTriple());
  module.setDataLayout(target.createDataLayout());
  dropLinkerHints(module);
  if (Error error = checkAllDefined(module))
    return error;
  numberFunctions(module);
  exportGlobals(module);
  return linked;
}

void keepOnlyGlobals(Module &module) {
  StripDebugInfo(module);
  for (Function &function : module)
    function.dropAllReferences();
  for (GlobalObject &object : make_early_inc_range(module.global_objects())) {
    if (isa<Function>(object) || object.isDeclaration() ||
        object.getAddressSpace() == SharedSpace) {
      object.replaceAllUsesWith(Constant::getNullValue(object.getType()));
      object.eraseFromParent();
    }
  }
}

} // namespace crosslane
