#include "backend/Linking.h"

#include "backend/LoadReachable.h"
#include "ir/Container.h"
#include "ir/Operations.h"
#include "support/Prefix.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/MemoryBuffer.h>

using namespace llvm;

namespace crosslane {
namespace {

Expected<Container> openContainer(std::string_view bytes) {
  try {
    return readContainer(bytes);
  } catch (const ContainerError &error) {
    return createStringError(error.what());
  }
}

Error addUnit(LinkedModule &linked, std::string_view bytes, LLVMContext &context,
              StringRef kernel) {
  Expected<Container> container = openContainer(bytes);
  if (!container)
    return container.takeError();
  auto unit = getLazyBitcodeModule(MemoryBufferRef(container->bitcode, "unit"), context);
  if (!unit)
    return unit.takeError();
  if (Error error = loadReachable(**unit, kernel))
    return error;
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

struct Library {
  StringLiteral prefix;
  std::filesystem::path (*path)();
};

// Images come first, since they may use math.
constexpr Library libraries[] = {{imagePrefix, imageLibraryPath}, {mathPrefix, mathLibraryPath}};

const Function *undefinedFunction(const Module &module, StringRef prefix) {
  const auto found = find_if(module, [&](const Function &function) {
    return function.isDeclaration() && !function.use_empty() &&
           function.getName().starts_with(prefix);
  });
  return found != module.end() ? &*found : nullptr;
}

Error linkLibrary(Module &module, const Library &wanted) {
  const std::string path = wanted.path();
  auto buffer = MemoryBuffer::getFile(path);
  if (!buffer)
    return createFileError(path, buffer.getError());
  auto library = getOwningLazyBitcodeModule(std::move(*buffer), module.getContext());
  if (!library)
    return createFileError(path, library.takeError());
  (*library)->setTargetTriple(module.getTargetTriple());
  (*library)->setDataLayout(module.getDataLayout());
  if (Linker::linkModules(module, std::move(*library), Linker::LinkOnlyNeeded))
    return createStringError("cannot link " + path);
  if (const Function *missing = undefinedFunction(module, wanted.prefix))
    return createStringError("unsupported function '" + missing->getName() + "'");
  return Error::success();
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

Expected<LinkedModule> linkUnits(const std::vector<std::string_view> &containers,
                                 LLVMContext &context, StringRef kernel) {
  LinkedModule linked;
  for (const std::string_view container : containers)
    if (Error error = addUnit(linked, container, context, containers.size() == 1 ? kernel : ""))
      return error;
  if (!linked.module)
    return createStringError("the module has no units");
  dropLinkerHints(*linked.module);
  if (Error error = checkAllDefined(*linked.module))
    return error;
  return linked;
}

Error linkLibraries(Module &module) {
  for (const Library &library : libraries)
    if (undefinedFunction(module, library.prefix))
      if (Error error = linkLibrary(module, library))
        return error;
  return Error::success();
}

} // namespace crosslane
