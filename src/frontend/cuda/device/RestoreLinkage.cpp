#include "frontend/cuda/device/Passes.h"
#include "ir/Operations.h"

using namespace llvm;

namespace crosslane {
namespace {

bool isHiddenInstance(const CudaUnit &unit, const GlobalObject &object) {
  if (!object.hasLocalLinkage() || object.getAddressSpace() == SharedSpace)
    return false;
  const Declaration declaration = unit.declarationOf(object);
  return declaration.where.line != 0 && !declaration.privateToUnit;
}

} // namespace

void restoreLinkage(CudaUnit &unit) {
  for (GlobalObject &object : unit.module.global_objects()) {
    const bool mayRepeat = object.hasComdat() && object.hasExternalLinkage();
    if (unit.job.relocatable && (mayRepeat || isHiddenInstance(unit, object)))
      object.setLinkage(GlobalValue::WeakODRLinkage);
    // Linkage now says it all, and a comdat would outlive its symbol's renaming.
    object.setComdat(nullptr);
  }
}

} // namespace crosslane
