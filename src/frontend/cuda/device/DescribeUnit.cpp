#include "frontend/cuda/device/Passes.h"
#include "ir/Operations.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr uint64_t maxArgumentBytes = 32764;
constexpr uint64_t maxCudaStaticSharedBytes = 49152;
constexpr uint64_t maxHipStaticSharedBytes = 65536;

void rejectUnportable(DeviceUnit &unit, const SourcePosition &where, const Twine &what,
                      StringRef type) {
  if (!type.empty())
    unit.reject(where, "'" + type + "' is not supported in " + what +
                           ": the host and the device lay it out differently");
}

void describeArguments(DeviceUnit &unit, const Function &function, const Declaration &declaration,
                       KernelSignature &kernel) {
  const DataLayout &layout = unit.module.getDataLayout();
  uint64_t end = 0;
  for (const auto &[argument, parameter] : zip(function.args(), declaration.parameters)) {
    rejectUnportable(unit, parameter.where, "the kernel argument '" + parameter.name + "'",
                     parameter.unportableType);
    Type *type = argument.hasByValAttr() ? argument.getParamByValType() : argument.getType();
    const MaybeAlign declared = argument.hasByValAttr() ? argument.getParamAlign() : MaybeAlign();
    const uint64_t offset = alignTo(end, declared.value_or(layout.getABITypeAlign(type)));
    const uint64_t size = layout.getTypeAllocSize(type);
    kernel.arguments.push_back(
        {.name = parameter.name,
         .typeName = parameter.typeName,
         .kind = parameter.pointsToData ? ArgumentKind::Buffer : ArgumentKind::Value,
         .offset = static_cast<uint32_t>(offset),
         .size = static_cast<uint32_t>(size)});
    end = offset + size;
  }
  if (end > maxArgumentBytes)
    unit.reject(declaration.where, "the arguments of kernel '" + declaration.displayName +
                                       "' take " + Twine(end) + " bytes, and the limit is " +
                                       Twine(maxArgumentBytes));
  kernel.argumentBytes = end;
}

bool callsThroughPointer(const GlobalValue *symbol) {
  const auto *function = dyn_cast<Function>(symbol);
  return function && any_of(instructions(*function), [](const Instruction &instruction) {
           const auto *call = dyn_cast<CallBase>(&instruction);
           return call && call->isIndirectCall();
         });
}

/// A pointer may come from another kernel, so a call through one may reach any function's address.
SymbolSet reachableWhenRunning(Function &kernel) {
  SmallVector<GlobalValue *> roots = {&kernel};
  SymbolSet named = reachableFrom(roots);
  if (none_of(named, callsThroughPointer))
    return named;
  for (Function &function : *kernel.getParent())
    if (function.hasAddressTaken() && !isKernel(function))
      roots.push_back(&function);
  return reachableFrom(roots);
}

uint64_t staticSharedBytes(Function &kernel) {
  const DataLayout &layout = kernel.getDataLayout();
  SmallVector<std::pair<Align, uint64_t>> variables;
  for (const GlobalValue *symbol : reachableWhenRunning(kernel))
    if (const auto *variable = dyn_cast<GlobalVariable>(symbol);
        variable && variable->getAddressSpace() == SharedSpace && !variable->isDeclaration())
      variables.emplace_back(variable->getPointerAlignment(layout),
                             layout.getTypeAllocSize(variable->getValueType()));
  // The most aligned first, which needs the least padding.
  sort(variables, std::greater<>());
  uint64_t end = 0;
  for (const auto &[alignment, size] : variables)
    end = alignTo(end, alignment) + size;
  return end;
}

uint32_t launchBound(const Function &kernel) {
  uint32_t threads = 0;
  to_integer(kernel.getFnAttribute("nvvm.maxntid").getValueAsString(), threads);
  return threads;
}

KernelSignature describeKernel(DeviceUnit &unit, Function &function) {
  const Declaration declaration = unit.declarationOf(function);
  const uint64_t shared = staticSharedBytes(function);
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

GlobalSignature describeVariable(DeviceUnit &unit, const GlobalVariable &variable) {
  const Declaration declaration = unit.declarationOf(variable);
  if (declaration.markedForDevice)
    rejectUnportable(unit, declaration.where,
                     "the device variable '" + declaration.displayName + "'",
                     declaration.unportableType);
  const GlobalKind byPlace =
      variable.getAddressSpace() == ConstantSpace ? GlobalKind::Constant : GlobalKind::Device;
  return {.name = variable.getName().str(),
          .kind = declaration.managed ? GlobalKind::Managed : byPlace,
          .size = unit.module.getDataLayout().getTypeAllocSize(variable.getValueType())};
}

} // namespace

void describeUnit(DeviceUnit &unit) {
  for (Function &function : unit.module)
    if (isKernel(function))
      unit.signature.kernels.push_back(describeKernel(unit, function));
  for (const GlobalVariable &variable : unit.module.globals())
    if (unit.isListed(variable))
      unit.signature.globals.push_back(describeVariable(unit, variable));
}

} // namespace crosslane
