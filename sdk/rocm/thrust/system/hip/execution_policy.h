// rocThrust's name for the system that Thrust calls `cuda`.
#pragma once

#include <thrust/system/cuda/execution_policy.h>

#ifdef __HIP_PLATFORM_AMD__
namespace thrust {
namespace hip = cuda;
}
#endif
