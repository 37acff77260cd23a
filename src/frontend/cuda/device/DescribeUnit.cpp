#include "frontend/cuda/device/Passes.h"
#include "frontend/device/Symbols.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr uint64_t maxCudaStaticSharedBytes = 49152;
constexpr uint64_t maxHipStaticSharedBytes = 65536;

void rejectUnportable(CudaUnit &unit, const SourcePosition &where, const Twine &what,
                      StringRef type) {
  if (!type.empty())
    unit.reject(where, "'" + type + "' is not supported in " + what +
                           ": the host and the device lay it out differently");
}

void describeArguments(CudaUnit &unit, const Function &function, const Declaration &declaration,
                       KernelSignature &kernel) {
  for (const ParameterDeclaration &parameter : declaration.parameters) {
    rejectUnportable(unit, parameter.where, "the kernel argument '" + parameter.name + "'",
                     parameter.unportableType);
    kernel.arguments.push_back(
        {.name = parameter.name,
         .typeName = parameter.typeName,
         .kind = parameter.pointsToData ? ArgumentKind::Buffer : ArgumentKind::Value,
         .data = parameter.data});
  }
  layOutArguments(unit, function, kernel);
}

uint32_t launchBound(const Function &kernel) {
  uint32_t threads = 0;
  to_integer(kernel.getFnAttribute("nvvm.maxntid").getValueAsString(), threads);
  return threads;
}

KernelSignature describeKernel(CudaUnit &unit, Function &function) {
  const Declaration declaration = unit.declarationOf(function);
  const uint64_t shared = staticSharedBytes(reachableWhenRunning(function));
  const uint64_t limit =
      unit.job.language == Language::Hip ? maxHipStaticSharedBytes : maxCudaStaticSharedBytes;
  if (shared > limit)
    unit.reject(declaration.where,
                "kernel '" + declaration.displayName + "' uses " + Twine(shared) +
                    " bytes of static shared memory, and the limit is " + Twine(limit));
  KernelSignature kernel{.name = function.getName().str(),
                         .displayName = declaration.displayName,
                         .file = declaration.where.file,
                         .line = declaration.where.line,
                         .staticSharedBytes = static_cast<uint32_t>(shared),
                         .maxBlockThreads = launchBound(function)};
  describeArguments(unit, function, declaration, kernel);
  return kernel;
}

GlobalSignature describeVariable(CudaUnit &unit, const GlobalVariable &variable) {
  const Declaration declaration = unit.declarationOf(variable);
  if (declaration.markedForDevice)
    rejectUnportable(unit, declaration.where,
                     "the device variable '" + declaration.displayName + "'",
                     declaration.unportableType);
  GlobalSignature global = describeGlobal(variable);
  if (declaration.managed)
    global.kind = GlobalKind::Managed;
  return global;
}

} // namespace

void describeUnit(CudaUnit &unit) {
  for (Function &function : unit.module)
    if (isKernel(function))
      unit.signature.kernels.push_back(describeKernel(unit, function));
  for (GlobalVariable &variable : unit.module.globals()) {
    if (!unit.isListed(variable))
      continue;
    // Clang sees no host code that sets it, but whoever loads a module may, by its name.
    if (unit.job.output == SourceOutput::Container && variable.isConstant())
      variable.setExternallyInitialized(true);
    unit.signature.globals.push_back(describeVariable(unit, variable));
  }
}

} // namespace crosslane
