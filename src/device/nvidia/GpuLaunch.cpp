#include "device/nvidia/GpuLaunch.h"

#include "compiler/PtxAbi.h"

#include <cstring>
#include <fmt/format.h>
#include <memory_resource>

namespace crosslane::nvidia {
namespace {

constexpr Dimensions hardwareGrid = {INT32_MAX, 65535, 65535};
/// An inlined buffer's length is rounded up to a power of two, which bounds the variants.
constexpr uint32_t shortestInlined = 16;
/// In a block up to this size, each thread can have as many registers as it can name.
constexpr uint32_t threadsWithAllRegisters = 256;

bool fitsHardware(const Launch &launch) {
  return std::ranges::equal(launch.grid, hardwareGrid, std::less_equal()) &&
         !launch.hasPartialBlocks() && launch.offset == decltype(launch.offset){};
}

bool isPlain(const Launch &launch) {
  return fitsHardware(launch) && std::max({launch.threadsAlong(0), launch.threadsAlong(1),
                                           launch.threadsAlong(2)}) <= INT32_MAX;
}

/// Blocks of one size along one axis.
struct Span {
  uint32_t firstBlock;
  uint32_t blocks;
  uint32_t threads;
};

std::vector<Span> spansAlong(const Launch &launch, size_t axis) {
  std::vector<Span> spans;
  const uint32_t whole = launch.grid[axis] - (launch.lastBlock[axis] != 0 ? 1 : 0);
  for (uint32_t first = 0; first < whole; first += spans.back().blocks)
    spans.push_back({first, std::min(whole - first, hardwareGrid[axis]), launch.block[axis]});
  if (launch.lastBlock[axis] != 0)
    spans.push_back({whole, 1, launch.lastBlock[axis]});
  return spans;
}

} // namespace

GpuLaunch::GpuLaunch(Kernel &kernel, const Launch &launch)
    : kernel(static_cast<GpuKernel &>(kernel)), launch(launch) {
  const GpuModule &owner = this->kernel.module;
  validateLaunch(owner.context->traits, kernel.signature(), launch);
  require(ptx::hasFreeGeometry(kernel.unit()) || fitsHardware(launch), Fault::InvalidLaunchShape,
          "a GPU's grid has at most 65535 blocks along y and z");
  require(
      owner.hasVariants || launch.hostConstants == 0, Fault::Unsupported,
      "a kernel with variables of its own cannot be given the host's bytes on a GPU; use a buffer");
  if (owner.hasVariants && isPlain(launch))
    variant.plainDimensions = launch.dimensions;
  for (uint64_t rest = launch.hostConstants; rest != 0; rest &= rest - 1) {
    const uint32_t index = std::countr_zero(rest);
    variant.inlinedBuffers.push_back(
        {index, std::max<uint32_t>(std::bit_ceil(launch.bufferBytes[index]), shortestInlined)});
  }
  const uint32_t threads = launch.block[0] * launch.block[1] * launch.block[2];
  variant.isSparse = owner.hasVariants && threads <= threadsWithAllRegisters &&
                     launch.blocks() <= owner.context->traits.cores;
  if (variant.isSparse)
    variant.blockThreads = threadsWithAllRegisters;
  code = this->kernel.code(variant);
  if (threads > code.usage.maxBlockThreads && owner.hasVariants) {
    variant.blockThreads = std::bit_ceil(threads);
    code = this->kernel.code(variant);
  }
  if (threads > code.usage.maxBlockThreads)
    throw Error(Fault::LaunchOutOfResources,
                fmt::format("the kernel takes {} registers, so a block has at most {} threads",
                            code.usage.registers, code.usage.maxBlockThreads));
  // Inlined bytes follow the arguments, where each is padded to its parameter's length.
  if (!variant.inlinedBuffers.empty())
    keepArguments();
}

void GpuLaunch::keepArguments() {
  if (module)
    return;
  module = kernel.module.shared_from_this();
  arguments.assign(launch.arguments.begin(), launch.arguments.end());
  for (const auto &[index, bytes] : variant.inlinedBuffers) {
    const std::byte *start = nullptr;
    std::memcpy(static_cast<void *>(&start), &arguments[kernel.signature().arguments[index].offset],
                sizeof start);
    arguments.insert(arguments.end(), start, start + launch.bufferBytes[index]);
    arguments.resize(arguments.size() + bytes - launch.bufferBytes[index]);
  }
  launch.arguments = arguments;
}

void GpuLaunch::issue(StreamHandle stream) const {
  const KernelSignature &signature = kernel.signature();
  std::array<void *, 64> room;
  std::pmr::monotonic_buffer_resource stack(static_cast<void *>(room.data()), sizeof room);
  std::pmr::vector<void *> parameters(&stack);
  parameters.reserve(signature.arguments.size() + 1);
  auto *packed = const_cast<std::byte *>(launch.arguments.data());
  for (const ArgumentSignature &argument : signature.arguments)
    parameters.push_back(packed + argument.offset);
  packed += signature.argumentBytes;
  for (const auto &[index, bytes] : variant.inlinedBuffers)
    parameters[index] = std::exchange(packed, packed + bytes);

  const Driver &cu = kernel.module.context->cu;
  const size_t sharedBytes = launch.dynamicSharedBytes + ptx::spilledSharedBytes(signature);
  const auto start = [&](const Dimensions &grid, const Dimensions &block) {
    if (launch.isCooperative)
      cu.launchTogether(code.function, grid[0], grid[1], grid[2], block[0], block[1], block[2],
                        sharedBytes, stream, parameters.data());
    else
      cu.launch(code.function, grid[0], grid[1], grid[2], block[0], block[1], block[2], sharedBytes,
                stream, parameters.data(), nullptr);
  };
  if (!ptx::takesGeometry(kernel.unit(), variant))
    return start(launch.grid, launch.block);

  ptx::Geometry geometry{
      .offset = launch.offset,
      .globalSize = {launch.threadsAlong(0), launch.threadsAlong(1), launch.threadsAlong(2)},
      .gridSize = launch.grid,
      .fullBlockSize = launch.block,
      .dimensions = launch.dimensions};
  parameters.push_back(&geometry);
  for (const Span &z : spansAlong(launch, 2))
    for (const Span &y : spansAlong(launch, 1))
      for (const Span &x : spansAlong(launch, 0)) {
        geometry.firstBlock = {x.firstBlock, y.firstBlock, z.firstBlock};
        for (size_t axis = 0; axis < launch.grid.size(); ++axis)
          geometry.firstThread[axis] =
              launch.offset[axis] + (uint64_t{geometry.firstBlock[axis]} * launch.block[axis]);
        start({x.blocks, y.blocks, z.blocks}, {x.threads, y.threads, z.threads});
      }
}

} // namespace crosslane::nvidia
