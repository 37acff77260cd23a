#include "frontend/device/Symbols.h"
#include "frontend/opencl/KernelDeclarations.h"
#include "frontend/opencl/Passes.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace crosslane {
namespace {

struct Entry {
  Function *body;
  KernelDeclaration declaration;
};

/// Erases Clang's own kernels, which only call their bodies.
std::vector<Entry> takeEntries(OpenClUnit &unit) {
  std::vector<Entry> entries;
  for (Function &function : make_early_inc_range(unit.module)) {
    if (function.isDeclaration() || function.getName().starts_with(kernelBodyPrefix))
      continue;
    std::optional<KernelDeclaration> declaration =
        describeKernel(unit.generated, function.getName());
    if (!declaration)
      continue;
    Function *body = unit.module.getFunction((kernelBodyPrefix + function.getName()).str());
    entries.push_back({body ? body : &function, std::move(*declaration)});
    if (body) {
      function.replaceAllUsesWith(body);
      function.eraseFromParent();
    }
  }
  return entries;
}

Function &makeKernel(OpenClUnit &unit, Function &body, StringRef name) {
  body.removeDeadConstantUsers();
  Function *kernel = &body;
  if (unit.signature.relocatable || !body.use_empty()) {
    // A copy, and not a call, keeps the kernel's lines and its parameters' attributes.
    ValueToValueMapTy copies;
    kernel = CloneFunction(&body, copies);
  }
  // C++ lets a variable, or a function with C linkage, have the name that a kernel is given.
  if (GlobalValue *holder = unit.module.getNamedValue(name); holder && holder != kernel)
    holder->setName(name + ".inner");
  kernel->setName(name);
  kernel->setCallingConv(CallingConv::PTX_Kernel);
  kernel->setLinkage(GlobalValue::ExternalLinkage);
  return *kernel;
}

/// The API answers from the signature.
void dropDescriptions(Function &function) {
  DISubprogram *debugInfo = function.getSubprogram();
  function.clearMetadata();
  function.setSubprogram(debugInfo);
}

/// gdb prefers a linkage name to the source's, and decodes it only in C++.
void dropLinkageNames(Module &module) {
  for (const Function &function : module)
    if (DISubprogram *debugInfo = function.getSubprogram();
        debugInfo && (function.getName().starts_with(kernelBodyPrefix) ||
                      debugInfo->getUnit()->getSourceLanguage().getName() == dwarf::DW_LANG_OpenCL))
      debugInfo->replaceLinkageName(nullptr);
}

} // namespace

void makeEntryPoints(OpenClUnit &unit) {
  dropLinkageNames(unit.module);
  if (GlobalVariable *annotations = unit.module.getNamedGlobal("llvm.global.annotations"))
    annotations->eraseFromParent();
  StringSet<> names;
  for (auto &[body, declaration] : takeEntries(unit)) {
    KernelSignature &kernel = declaration.signature;
    if (!names.insert(kernel.name).second)
      declaration.problems.push_back(
          {declaration.where, "two kernels are named '" + kernel.name +
                                  "'; give each its own with __attribute__((mangled_name(NAME)))"});
    for (const Problem &problem : declaration.problems)
      unit.reject(problem.where, problem.text);
    if (!declaration.problems.empty())
      continue;
    dropDescriptions(*body);
    layOutArguments(unit, makeKernel(unit, *body, kernel.name), kernel);
    kernel.allowsPartialBlocks = !unit.options.uniformGroups;
    unit.signature.kernels.push_back(std::move(kernel));
  }
}

void keepWhatRuns(DeviceUnit &unit) {
  for (GlobalObject &object : unit.module.global_objects()) {
    if (isa<Function>(object) && object.hasAvailableExternallyLinkage())
      object.setLinkage(GlobalValue::InternalLinkage);
    object.setComdat(nullptr);
  }
  keepReachable(unit.module, [&](const GlobalValue &symbol) {
    const auto *function = dyn_cast<Function>(&symbol);
    return (function && isKernel(*function)) || isProgramVariable(symbol) ||
           (unit.signature.relocatable && !symbol.isDiscardableIfUnused());
  });
}

void listInitialisers(DeviceUnit &unit) {
  GlobalVariable *list = unit.module.getNamedGlobal("llvm.global_ctors");
  if (!list)
    return;
  for (Value *entry : list->getInitializer()->operands()) {
    auto *initialiser = cast<Function>(cast<Constant>(entry)->getOperand(1));
    initialiser->setCallingConv(CallingConv::PTX_Kernel);
    initialiser->setLinkage(GlobalValue::ExternalLinkage);
    unit.signature.initialisers.push_back(initialiser->getName().str());
  }
  list->eraseFromParent();
}

} // namespace crosslane
