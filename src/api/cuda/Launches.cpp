#include "api/cuda/Launches.h"

#include "api/cuda/DeviceLaunches.h"
#include "api/cuda/Functions.h"
#include "api/cuda/Immortal.h"
#include "api/cuda/Streams.h"
#include "api/cuda/Textures.h"
#include "api/cuda/graphs/Capture.h"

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

/// `extra` is a list of keys and values that names one buffer and its size.
std::vector<std::byte> copyArguments(const KernelSignature &kernel, void **extra) {
  const std::byte *buffer = nullptr;
  size_t bytes = 0;
  for (; *extra != nullptr && *extra != HIP_LAUNCH_PARAM_END; extra += 2) {
    check(*extra == HIP_LAUNCH_PARAM_BUFFER_POINTER || *extra == HIP_LAUNCH_PARAM_BUFFER_SIZE);
    if (*extra == HIP_LAUNCH_PARAM_BUFFER_POINTER)
      buffer = static_cast<const std::byte *>(extra[1]);
    else
      bytes = required(static_cast<size_t *>(extra[1]));
  }
  const size_t needed =
      kernel.arguments.empty() ? 0 : kernel.arguments.back().offset + kernel.arguments.back().size;
  if (needed > (buffer != nullptr ? bytes : 0))
    throw Refusal(cudaErrorInvalidValue,
                  fmt::format("it is given {} bytes of arguments, and takes {}", bytes, needed));
  std::vector<std::byte> packed(buffer, buffer + needed);
  packed.resize(kernel.argumentBytes);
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
  // A CPU starts a thread for each block beyond its cores.
  constexpr uint64_t mostOnCpu = 1024;
  const uint64_t most =
      !function.device().gpu
          ? mostOnCpu
          : uint64_t{function.device().cores} *
                function.kernel().residentBlocks(
                    launch.block[0] * launch.block[1] * launch.block[2], launch.dynamicSharedBytes);
  if (launch.blocks() > most)
    throw Refusal(cudaErrorCooperativeLaunchTooLarge,
                  fmt::format("it has {} blocks, and {} can run at once", launch.blocks(), most));
}

/// The barrier of a grid is a variable of its module, so cooperative launches take turns.
struct CooperativeTurns {
  std::mutex mutex;
  ForEachDevice<std::shared_ptr<Event>> lastEnd;
};

void launchInTurn(Queue &queue, Kernel &kernel, const Launch &launch) {
  auto &turns = immortal<CooperativeTurns>();
  const std::scoped_lock lock(turns.mutex);
  std::shared_ptr<Event> &lastEnd = turns.lastEnd[currentOrdinal];
  if (lastEnd)
    queue.waitFor(*lastEnd);
  queue.launch(kernel, launch);
  lastEnd = queue.record();
}

void submit(const LoadedFunction &function, KernelCall &call, cudaStream_t stream) {
  const std::shared_ptr<Queue> queue = queueOn(currentOrdinal, stream);
  if (const auto capture = captureOf(stream))
    return capture->add(std::move(call));
  refreshReferences();
  call.launch.arguments = call.arguments;
  if (function.unit().launchesKernels())
    launchWithChildren(function.unit(), *queue, function.kernel(), call.launch);
  else if (call.launch.isCooperative)
    launchInTurn(*queue, function.kernel(), call.launch);
  else
    queue->launch(function.kernel(), call.launch);
}

Launch checkedLaunch(const LoadedFunction &function, dim3 grid, dim3 block, size_t sharedMem,
                     bool isCooperative) {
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
  return launch;
}

void start(const void *func, dim3 grid, dim3 block, void **args, size_t sharedMem,
           cudaStream_t stream, bool isCooperative) {
  const LoadedFunction function(func);
  KernelCall call{func, checkedLaunch(function, grid, block, sharedMem, isCooperative),
                  packArguments(function.kernel().signature(), args)};
  submit(function, call, stream);
}

} // namespace

KernelCall prepareCall(const cudaKernelNodeParams &given) {
  const LoadedFunction function(given.func);
  const KernelSignature &kernel = function.kernel().signature();
  return {given.func,
          checkedLaunch(function, given.gridDim, given.blockDim, given.sharedMemBytes, false),
          given.kernelParams == nullptr && given.extra != nullptr
              ? copyArguments(kernel, given.extra)
              : packArguments(kernel, given.kernelParams)};
}

void submit(KernelCall call, cudaStream_t stream) {
  submit(LoadedFunction(call.function), call, stream);
}

void resetLaunches() {
  auto &turns = immortal<CooperativeTurns>();
  const std::scoped_lock lock(turns.mutex);
  turns.lastEnd[currentOrdinal] = nullptr;
}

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
