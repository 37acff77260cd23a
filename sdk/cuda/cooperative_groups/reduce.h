// Cooperative groups' reductions and scans.
#pragma once

#include <cooperative_groups.h>

#ifdef __CROSSLANE_KERNEL_LANGUAGE__
#include <crosslane/device/groups/collectives.h>
#endif
