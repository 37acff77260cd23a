#include "frontend/cuda/device/Passes.h"

#include <llvm/IR/Constants.h>

using namespace llvm;

namespace crosslane {
namespace {

bool isRoot(const DeviceUnit &unit, const GlobalValue &symbol) {
  if (symbol.isDeclarationForLinker() || symbol.getName().starts_with("llvm."))
    return false;
  if (const auto *function = dyn_cast<Function>(&symbol); function && isKernel(*function))
    return true;
  if (isa<GlobalVariable>(symbol) && unit.isListed(cast<GlobalVariable>(symbol)) &&
      unit.declarationOf(symbol).markedForDevice)
    return true;
  return unit.job.relocatable && !symbol.isDiscardableIfUnused();
}

} // namespace

void pruneUnreachable(DeviceUnit &unit) {
  SmallVector<GlobalValue *> roots;
  for (GlobalValue &symbol : unit.module.global_values())
    if (isRoot(unit, symbol))
      roots.push_back(&symbol);
  const SymbolSet live = reachableFrom(roots);

  SmallVector<GlobalValue *> dead;
  for (GlobalValue &symbol : unit.module.global_values())
    if (!live.contains(&symbol))
      dead.push_back(&symbol);
  for (GlobalValue *symbol : dead) {
    // Only other dead symbols still refer to it.
    symbol->replaceAllUsesWith(PoisonValue::get(symbol->getType()));
    symbol->eraseFromParent();
  }
  for (GlobalValue *symbol : live)
    symbol->removeDeadConstantUsers();
}

} // namespace crosslane
