#include "api/cuda/Devices.h"
#include "api/cuda/Functions.h"
#include "api/cuda/Streams.h"

#include <span>
#include <vector>

#include <fmt/format.h>

namespace crosslane::cuda {
namespace {

Dimensions checkedShape(const char *what, dim3 size, const Dimensions &limit, cudaError_t refusal) {
  const Dimensions shape = {size.x, size.y, size.z};
  for (size_t axis = 0; axis < shape.size(); ++axis)
    if (shape[axis] == 0 || shape[axis] > limit[axis])
      throw Refusal(refusal, fmt::format("the {}'s {} is {}, and must be from 1 to {}", what,
                                         "xyz"[axis], shape[axis], limit[axis]));
  return shape;
}

std::vector<std::byte> packArguments(const KernelSignature &kernel, void **args) {
  check(args != nullptr || kernel.arguments.empty());
  std::vector<std::byte> packed(kernel.argumentBytes);
  for (const ArgumentSignature &argument : kernel.arguments) {
    const void *value = *args++;
    check(value != nullptr);
    std::copy_n(static_cast<const std::byte *>(value), argument.size,
                packed.begin() + argument.offset);
  }
  return packed;
}

/// The other attributes only allow or favour an order that the stream's own also satisfies.
void checkAttribute(const cudaLaunchAttribute &attribute) {
  const cudaLaunchAttributeValue &value = attribute.val;
  if (attribute.id == cudaLaunchAttributeClusterDimension &&
      std::max({value.clusterDim.x, value.clusterDim.y, value.clusterDim.z}) > 1)
    refuseUnsupported("thread block clusters");
  check(attribute.id <= cudaLaunchAttributeClusterDimension ||
        attribute.id == cudaLaunchAttributeProgrammaticStreamSerialization ||
        attribute.id == cudaLaunchAttributePriority ||
        attribute.id == cudaLaunchAttributePreferredSharedMemoryCarveout);
}

bool asksToCooperate(const cudaLaunchAttribute &attribute) {
  return attribute.id == cudaLaunchAttributeCooperative && attribute.val.cooperative != 0;
}

void checkRoomForAll(const LoadedFunction &function, const Launch &launch) {
  if (!function.device().gpu)
    refuseUnsupported("cooperative launches on the CPU");
  const uint64_t most =
      uint64_t{function.device().cores} *
      function.kernel().residentBlocks(launch.block[0] * launch.block[1] * launch.block[2],
                                       launch.dynamicSharedBytes);
  if (launch.blocks() > most)
    throw Refusal(cudaErrorCooperativeLaunchTooLarge,
                  fmt::format("it has {} blocks, and {} can run at once", launch.blocks(), most));
}

void start(const void *func, dim3 grid, dim3 block, void **args, size_t sharedMem,
           cudaStream_t stream, bool isCooperative) {
  const LoadedFunction function(func);
  const LaunchLimits limits = function.limits();
  Launch launch = {.grid = checkedShape("grid", grid, limits.maxGrid, limits.badShape),
                   .block = checkedShape("block", block, limits.maxBlock, limits.badShape),
                   .dynamicSharedBytes = sharedMem,
                   .isCooperative = isCooperative};
  if (const uint32_t threads = block.x * block.y * block.z; threads > function.maxBlockThreads())
    throw Refusal(limits.badShape, fmt::format("a block has {} threads, and may have {}", threads,
                                               function.maxBlockThreads()));
  if (sharedMem > function.maxDynamicSharedBytes())
    throw Refusal(cudaErrorInvalidValue,
                  fmt::format("it asks for {} bytes of dynamic shared memory, and may have {}",
                              sharedMem, function.maxDynamicSharedBytes()));
  if (isCooperative)
    checkRoomForAll(function, launch);

  const std::vector<std::byte> arguments = packArguments(function.kernel().signature(), args);
  launch.arguments = arguments;
  queueOn(currentOrdinal, stream)->launch(function.kernel(), launch);
}

} // namespace

void onLaunchKernel(const void *func, dim3 grid, dim3 block, void **args, size_t sharedMem,
                    cudaStream_t stream) {
  start(func, grid, block, args, sharedMem, stream, /*isCooperative=*/false);
}

void onLaunchCooperativeKernel(const void *func, dim3 grid, dim3 block, void **args,
                               size_t sharedMem, cudaStream_t stream) {
  start(func, grid, block, args, sharedMem, stream, /*isCooperative=*/true);
}

void onLaunchKernelExC(const cudaLaunchConfig_t *config, const void *func, void **args) {
  check(config != nullptr && (config->numAttrs == 0 || config->attrs != nullptr));
  const std::span attributes(config->attrs, config->numAttrs);
  std::ranges::for_each(attributes, checkAttribute);
  start(func, config->gridDim, config->blockDim, args, config->dynamicSmemBytes, config->stream,
        std::ranges::any_of(attributes, asksToCooperate));
}

void onExtLaunchKernel(const void *func, dim3 grid, dim3 block, void **args, size_t sharedMem,
                       hipStream_t stream, hipEvent_t start, hipEvent_t stop, int flags) {
  checkFlags(flags, hipExtAnyOrderLaunch);
  if (start != nullptr)
    onEventRecord(start, stream);
  onLaunchKernel(func, grid, block, args, sharedMem, stream);
  if (stop != nullptr)
    onEventRecord(stop, stream);
}

} // namespace crosslane::cuda
