// Cooperative groups. A host compiler sees only the namespace.
#pragma once
#define _COOPERATIVE_GROUPS_H_

#include "cuda_runtime.h"

#ifdef __CROSSLANE_KERNEL_LANGUAGE__
#include "crosslane/device/groups/groups.h"
#endif

namespace cooperative_groups {}
