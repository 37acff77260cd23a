#include "device/cpu/CpuKernel.h"

#include "device/cpu/CpuModule.h"
#include "device/cpu/SwapAxes.h"
#include "device/cpu/running/Watcher.h"

#include <algorithm>

namespace crosslane::cpu {
namespace {

/// Each costs a compile, so a kernel's later shapes share the variants that take any.
constexpr size_t mostExactShapes = 8;
/// A smaller grid with partial blocks runs wholly on the variant that those need.
constexpr uint64_t blocksWorthTwoBuilds = 1024;
/// A kernel with so many variants gets no more for the sake of its buffers.
constexpr size_t manyVariants = 16;

bool isPlain(const Launch &launch) {
  for (size_t axis = 0; axis < launch.grid.size(); ++axis)
    if (launch.offset[axis] != 0 || uint64_t{launch.grid[axis]} * launch.block[axis] > INT32_MAX)
      return false;
  return true;
}

Dimensions anyShapeLike(const Dimensions &block) {
  return block[1] == 1 && block[2] == 1 ? Dimensions{0, 1, 1} : Dimensions{};
}

} // namespace

GridCode CpuKernel::codeFor(Launch &launch) {
  const BufferFacts buffers = examineBuffers(owner.device(), kernelSignature, launch);
  const std::scoped_lock lock(mutex);
  const bool isVector = owner.device().options.engine == abi::Engine::Vector;
  // A watcher takes far more time than specialising could save.
  if (launch.watcher) {
    KernelCode &code = variantFor({isVector ? anyShapeLike(launch.block) : Dimensions{},
                                   isPlain(launch),
                                   {.knownBytes = buffers.knownBytes},
                                   false,
                                   launch.watcher->watching()});
    // The reference engine has no warps to count by, and so no sites.
    if (launch.watcher->watching() != Watching::Counts || !code.sites)
      return {code, code};
    GridCode plain = vectorCodeFor(launch, buffers, /*swapsAxes=*/false);
    plain.counted = &code;
    return plain;
  }
  if (!isVector) {
    KernelCode &code = variantFor({{}, isPlain(launch), {buffers.argumentAlignment}});
    return {code, code};
  }
  const GridCode code = vectorCodeFor(launch, buffers, /*swapsAxes=*/false);
  const std::optional<Launch> swapped =
      code.full.descriptor.prefersSwap ? swapAxes(launch) : std::nullopt;
  if (!swapped)
    return code;
  launch = *swapped;
  return vectorCodeFor(launch, buffers, /*swapsAxes=*/true);
}

GridCode CpuKernel::vectorCodeFor(const Launch &launch, const BufferFacts &buffers,
                                  bool swapsAxes) {
  const auto forShape = [&](const Dimensions &shape) -> KernelCode & {
    return variantFor({owner.device().options.specialiseShapes ? shape : Dimensions{},
                       isPlain(launch), buffers, swapsAxes});
  };
  if (!launch.hasPartialBlocks()) {
    KernelCode &code = forShape(shapeFor(launch.block));
    return {code, code, swapsAxes};
  }
  KernelCode &partial = forShape(anyShapeLike(launch.block));
  return {launch.blocks() < blocksWorthTwoBuilds ? partial : forShape(shapeFor(launch.block)),
          partial, swapsAxes};
}

KernelCode &CpuKernel::variantFor(Specialisation wanted) {
  auto variant = std::ranges::find(variants, wanted, &Variant::specialisation);
  if (variant == variants.end() && variants.size() >= manyVariants) {
    wanted.buffers = {wanted.buffers.argumentAlignment};
    variant = std::ranges::find(variants, wanted, &Variant::specialisation);
  }
  if (variant == variants.end())
    variant = variants.insert(variants.end(), build(wanted));
  if (!variant->code)
    throw Error(Fault::CompileFailed, variant->failure);
  return *variant->code;
}

Dimensions CpuKernel::shapeFor(const Dimensions &block) {
  if (std::ranges::find(exactShapes, block) != exactShapes.end())
    return block;
  return exactShapes.size() < mostExactShapes ? exactShapes.emplace_back(block)
                                              : anyShapeLike(block);
}

CpuKernel::Variant CpuKernel::build(const Specialisation &specialisation) const {
  const DeviceOptions &options = owner.device().options;
  const CpuVariant variant{.engine = options.engine,
                           .blockShape = specialisation.blockShape,
                           .plainGrid = specialisation.plainGrid,
                           .swapsAxes = specialisation.swapsAxes,
                           .argumentAlignment = specialisation.buffers.argumentAlignment,
                           .separateBuffers = specialisation.buffers.separateBuffers,
                           .exceedsCache = specialisation.buffers.exceedsCache,
                           .knownBytes = specialisation.buffers.knownBytes,
                           .width = options.width,
                           .instructionSet = options.instructionSet,
                           .allowFallback = options.allowFallback,
                           .debuggable = options.debuggable,
                           .watching = specialisation.watching};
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
