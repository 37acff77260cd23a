#include "frontend/cuda/device/Passes.h"
#include "frontend/device/Symbols.h"

using namespace llvm;

namespace crosslane {
namespace {

bool isRoot(const CudaUnit &unit, const GlobalValue &symbol) {
  if (const auto *function = dyn_cast<Function>(&symbol); function && isKernel(*function))
    return true;
  if (isa<GlobalVariable>(symbol) && unit.isListed(cast<GlobalVariable>(symbol)) &&
      unit.declarationOf(symbol).markedForDevice)
    return true;
  return unit.job.relocatable && !symbol.isDiscardableIfUnused();
}

} // namespace

void pruneUnreachable(CudaUnit &unit) {
  keepReachable(unit.module, [&](const GlobalValue &symbol) { return isRoot(unit, symbol); });
}

} // namespace crosslane
