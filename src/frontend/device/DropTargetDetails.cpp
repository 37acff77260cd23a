#include "frontend/device/Passes.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfoMetadata.h>

using namespace llvm;

namespace crosslane {
namespace {

/// The standard headers' using-declarations describe a thousand functions that nothing calls.
void dropUsingDeclarations(DICompileUnit &source) {
  SmallVector<Metadata *> kept;
  for (DIImportedEntity *entity : source.getImportedEntities())
    if (entity->getTag() != dwarf::DW_TAG_imported_declaration)
      kept.push_back(entity);
  source.replaceImportedEntities(MDTuple::get(source.getContext(), kept));
}

} // namespace

void dropTargetDetails(DeviceUnit &unit) {
  for (Function &function : unit.module) {
    for (const StringRef attribute : {"target-cpu", "target-features", "frame-pointer"})
      function.removeFnAttr(attribute);
    // On a CPU, a kernel is inlined into the loop over its threads.
    if (isKernel(function))
      function.removeFnAttr(Attribute::NoInline);
  }
  if (NamedMDNode *annotations = unit.module.getNamedMetadata("nvvm.annotations"))
    annotations->eraseFromParent();
  // NVPTX is held to DWARF 2.
  unit.module.setModuleFlag(Module::Max, "Dwarf Version", 4U);
  for (DICompileUnit *source : unit.module.debug_compile_units())
    dropUsingDeclarations(*source);
}

} // namespace crosslane
