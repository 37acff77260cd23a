#include "api/opencl/commands/GroupSize.h"
#include "api/opencl/commands/QueueObject.h"
#include "api/opencl/kernels/KernelObject.h"

#include <algorithm>

using namespace crosslane::opencl;

cl_int clGetKernelSuggestedLocalWorkSizeKHR(cl_command_queue queue, cl_kernel kernelHandle,
                                            cl_uint dimensions, const size_t *offset,
                                            const size_t *globalSize, size_t *suggested) {
  return boundary([&] {
    const Context &context = QueueObject::from(queue).context();
    const KernelObject &kernel = KernelObject::from(kernelHandle);
    kernel.checkContext(context);
    std::ignore = kernel.bind(); // It refuses the arguments that a launch would.
    Range global = {1, 1, 1};
    check(dimensions >= 1 && dimensions <= global.size(), CL_INVALID_WORK_DIMENSION);
    for (size_t axis = 0; axis < dimensions; ++axis) {
      check(globalSize && globalSize[axis] != 0, CL_INVALID_GLOBAL_WORK_SIZE);
      check(!offset || offset[axis] <= SIZE_MAX - globalSize[axis], CL_INVALID_GLOBAL_OFFSET);
      global[axis] = globalSize[axis];
    }
    const Range group = chooseGroupSize(global, kernel.signature(), kernel.maxGroupSize(),
                                        context.device().traits().cores);
    std::copy_n(group.begin(), dimensions, &required(suggested));
  });
}
