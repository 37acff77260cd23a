#include "backend/nvptx/Passes.h"
#include "ir/Operations.h"
#include "ir/RunPasses.h"

using namespace llvm;

namespace crosslane::ptx {
namespace {

void markManaged(GlobalVariable &variable) {
  LLVMContext &context = variable.getContext();
  variable.getParent()
      ->getOrInsertNamedMetadata("nvvm.annotations")
      ->addOperand(MDNode::get(
          context, {ValueAsMetadata::get(&variable), MDString::get(context, "managed"),
                    ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), 1))}));
}

/// Null if the module lacks it, or another unit's signature has named it already.
GlobalObject *expose(Module &module, const std::string &name) {
  auto *object = dyn_cast_or_null<GlobalObject>(module.getNamedValue(name));
  if (!object || !object->hasLocalLinkage())
    return nullptr;
  object->setLinkage(GlobalValue::ExternalLinkage);
  object->setName(symbolOf(name));
  return object;
}

} // namespace

void keepEntries(Program &program) {
  Module &module = program.module;
  const std::string &wanted = program.job.variant.kernel;
  for (GlobalObject &object : module.global_objects())
    if (!object.isDeclaration())
      object.setLinkage(GlobalValue::InternalLinkage);

  for (const UnitSignature &unit : program.units) {
    if (unit.warpSize != warpSize) {
      program.refusal = "it was built for warps of " + std::to_string(unit.warpSize) +
                        " threads, and an NVIDIA GPU's have 32; build it with --warp-size 32, or "
                        "run it with CROSSLANE_DEVICE=cpu";
      return;
    }
    for (const KernelSignature &kernel : unit.kernels)
      if (wanted.empty() || wanted == kernel.name)
        if (GlobalObject *function = expose(module, kernel.name))
          program.entries.push_back({cast<Function>(function), unit, kernel});
    for (const GlobalSignature &global : unit.globals)
      if (auto *variable = cast_or_null<GlobalVariable>(expose(module, global.name));
          variable && global.kind == GlobalKind::Managed)
        markManaged(*variable);
  }
  if (!wanted.empty() && program.entries.empty())
    program.refusal = "the module has no kernel '" + wanted + "'";
  runPasses(module, "globaldce");
}

} // namespace crosslane::ptx
