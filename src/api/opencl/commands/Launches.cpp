#include "api/opencl/commands/Enqueue.h"
#include "api/opencl/commands/GroupSize.h"
#include "api/opencl/kernels/KernelObject.h"

#include <algorithm>

namespace crosslane::opencl {
namespace {

/// As the program gave it. Any of the arrays may be null.
struct NdRange {
  cl_uint dimensions;
  const size_t *offset;
  const size_t *global;
  const size_t *local;

  [[nodiscard]] Range read(const size_t *values, size_t otherwise) const {
    Range range = {otherwise, otherwise, otherwise};
    if (values)
      std::copy_n(values, dimensions, range.begin());
    return range;
  }

  [[nodiscard]] bool isEmpty() const {
    return !global || std::ranges::count(read(global, 1), 0) > 0;
  }
};

std::string describe(const Range &range) {
  return "(" + std::to_string(range[0]) + "," + std::to_string(range[1]) + "," +
         std::to_string(range[2]) + ")";
}

[[noreturn]] void refuseGroup(const KernelObject &kernel, const Range &group,
                              const std::string &reason) {
  kernel.context().refuse(CL_INVALID_WORK_GROUP_SIZE, "kernel '" + kernel.signature().displayName +
                                                          "' cannot have work-groups of " +
                                                          describe(group) + ": " + reason);
}

/// For a size that the program or the kernel asked for.
void checkGroup(const KernelObject &kernel, const Range &global, const Range &group) {
  const KernelSignature &signature = kernel.signature();
  const size_t largest = kernel.maxGroupSize();
  if (const auto &[x, y, z] = signature.requiredBlock; x != 0 && group != Range{x, y, z})
    refuseGroup(kernel, group, "it requires " + describe({x, y, z}));
  if (std::ranges::min(group) == 0 || std::ranges::max(group) > largest ||
      group[0] * group[1] * group[2] > largest)
    refuseGroup(kernel, group, "a group has 1 to " + std::to_string(largest) + " work-items");

  const Dimensions &widest = kernel.context().device().traits().maxBlock;
  for (size_t axis = 0; axis < group.size(); ++axis) {
    check(group[axis] <= widest[axis], CL_INVALID_WORK_ITEM_SIZE);
    if (global[axis] % group[axis] != 0 && !signature.allowsPartialBlocks)
      refuseGroup(kernel, group, "they do not divide the global size, " + describe(global));
  }
}

Range groupSizeOf(const KernelObject &kernel, const NdRange &range, const Range &global) {
  const Range group = range.local
                          ? range.read(range.local, 1)
                          : chooseGroupSize(global, kernel.signature(), kernel.maxGroupSize(),
                                            kernel.context().device().traits().cores);
  if (range.local || kernel.signature().requiredBlock[0] != 0)
    checkGroup(kernel, global, group);
  return group;
}

Launch launchOf(const KernelObject &kernel, const NdRange &range, const BoundKernel &bound) {
  const Range global = range.read(range.global, 1);
  const Range offset = range.read(range.offset, 0);
  const Range group = groupSizeOf(kernel, range, global);
  const Dimensions &mostGroups = kernel.context().device().traits().maxGrid;
  Launch launch{.dynamicSharedBytes = bound.dynamicSharedBytes,
                .arguments = bound.arguments,
                .dimensions = range.dimensions,
                .blocksAreFree = !range.local && !kernel.signature().seesBlocks,
                .bufferBytes = bound.bufferBytes,
                .readOnlyBuffers = bound.readOnlyBuffers,
                .writeOnlyBuffers = bound.writeOnlyBuffers};
  uint64_t room = INT64_MAX;
  for (size_t axis = 0; axis < global.size(); ++axis) {
    check(offset[axis] <= SIZE_MAX - global[axis], CL_INVALID_GLOBAL_OFFSET);
    const size_t groups = ((global[axis] - 1) / group[axis]) + 1;
    if (groups > mostGroups[axis] || groups > room)
      kernel.context().refuse(CL_INVALID_GLOBAL_WORK_SIZE,
                              "a global size of " + describe(global) + " has too many work-groups");
    room /= groups;
    launch.grid[axis] = groups;
    launch.block[axis] = group[axis];
    launch.lastBlock[axis] = global[axis] % group[axis];
    launch.offset[axis] = offset[axis];
  }
  return launch;
}

cl_int enqueueKernel(cl_command_queue queueHandle, cl_kernel kernelHandle, const NdRange &range,
                     const Request &request, const char *function = __builtin_FUNCTION()) {
  const auto launch = [&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    KernelObject &kernel = KernelObject::from(kernelHandle);
    kernel.checkContext(queue.context());
    check(range.dimensions >= 1 && range.dimensions <= Range().size(), CL_INVALID_WORK_DIMENSION);
    BoundKernel bound = kernel.bind();
    if (range.isEmpty())
      return enqueue(queue, request);
    enqueue(queue, request, KernelLaunch{bound.kernel.get(), launchOf(kernel, range, bound)},
            std::move(bound.memory));
  };
  return boundary(launch, function);
}

} // namespace
} // namespace crosslane::opencl

using namespace crosslane::opencl;

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint waitCount, const cl_event *waitList, cl_event *event) {
  return enqueueKernel(queue, kernel, {dimensions, offset, global, local},
                       {CL_COMMAND_NDRANGE_KERNEL, waitCount, waitList, event});
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint waitCount,
                     const cl_event *waitList, cl_event *event) {
  const size_t one = 1;
  return enqueueKernel(queue, kernel, {1, nullptr, &one, &one},
                       {CL_COMMAND_TASK, waitCount, waitList, event});
}
