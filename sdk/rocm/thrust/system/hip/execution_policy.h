// rocThrust's name for the system that Thrust calls `cuda`.
#pragma once

#include <thrust/system/cuda/execution_policy.h>

namespace thrust {
namespace hip = cuda;
}
