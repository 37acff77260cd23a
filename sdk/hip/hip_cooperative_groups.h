// Cooperative groups, which HIP spells as CUDA does.
#pragma once

#include "hip_runtime.h"

#ifdef __CROSSLANE_KERNEL_LANGUAGE__
#include <crosslane/device/groups/collectives.h>
#endif
