#include "device/cpu/CpuKernel.h"

#include "device/cpu/CpuModule.h"

#include <algorithm>
#include <cstring>

namespace crosslane::cpu {
namespace {

/// Each costs a compile, so a kernel's later shapes share the variants that take any.
constexpr size_t mostExactShapes = 4;
constexpr uint32_t vectorAlignment = 16;

uint32_t bufferAlignment(const KernelSignature &kernel, std::span<const std::byte> arguments) {
  const auto isAligned = [&](const ArgumentSignature &argument) {
    uintptr_t address = 0;
    if (argument.kind == ArgumentKind::Buffer)
      std::memcpy(&address, &arguments[argument.offset], sizeof address);
    return address % vectorAlignment == 0;
  };
  return std::ranges::all_of(kernel.arguments, isAligned) ? vectorAlignment : 1;
}

} // namespace

KernelCode &CpuKernel::codeFor(const Launch &launch) {
  const std::scoped_lock lock(mutex);
  const Specialisation wanted = specialisationFor(launch);
  auto variant = std::ranges::find(variants, wanted, &Variant::specialisation);
  if (variant == variants.end())
    variant = variants.insert(variants.end(), build(wanted));
  if (!variant->code)
    throw Error(Fault::CompileFailed, variant->failure);
  return *variant->code;
}

CpuKernel::Specialisation CpuKernel::specialisationFor(const Launch &launch) {
  const DeviceOptions &options = owner.device().options;
  const bool usesShape = options.specialiseShapes && options.engine == abi::Engine::Vector;
  return {usesShape ? shapeFor(launch.block) : Dimensions{},
          bufferAlignment(kernelSignature, launch.arguments)};
}

Dimensions CpuKernel::shapeFor(const Dimensions &block) {
  if (std::ranges::find(exactShapes, block) != exactShapes.end())
    return block;
  if (exactShapes.size() < mostExactShapes)
    return exactShapes.emplace_back(block);
  return block[1] == 1 && block[2] == 1 ? Dimensions{0, 1, 1} : Dimensions{};
}

CpuKernel::Variant CpuKernel::build(const Specialisation &specialisation) const {
  const DeviceOptions &options = owner.device().options;
  const CpuVariant variant{.engine = options.engine,
                           .blockShape = specialisation.blockShape,
                           .argumentAlignment = specialisation.argumentAlignment,
                           .width = options.width,
                           .instructionSet = options.instructionSet,
                           .allowFallback = options.allowFallback};
  try {
    return {specialisation, owner.loadKernel(kernelSignature.name, variant)};
  } catch (const Error &error) {
    if (error.fault() == Fault::OutOfMemory || error.fault() == Fault::System)
      throw;
    const std::string failure =
        "cannot build kernel '" + kernelSignature.displayName + "': " + error.what();
    reportError(failure);
    return {specialisation, nullptr, failure};
  }
}

} // namespace crosslane::cpu
