#include "backend/cpu/LinkedModule.h"

#include "backend/cpu/NumberFunctions.h"
#include "ir/Operations.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace crosslane {
namespace {

/// Programs read their arrays through wider types, and a GPU happens to allow it.
constexpr Align globalAlignment = Align::Constant<64>();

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

Expected<LinkedModule> linkForCpu(const std::vector<std::string_view> &containers,
                                  LLVMContext &context, const TargetMachine &target,
                                  StringRef kernel) {
  Expected<LinkedModule> linked = linkUnits(containers, context, kernel);
  if (!linked)
    return linked;
  Module &module = *linked->module;
  module.setTargetTriple(target.getTargetTriple());
  module.setDataLayout(target.createDataLayout());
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
