// What graphs need of copies and fills.
#pragma once

#include "api/cuda/Boundary.h"
#include "runtime/Queue.h"

namespace crosslane::cuda {

/// Refuses what cudaMemcpy3D would.
Copy checkedCopy(const cudaMemcpy3DParms &parms);

/// Queues a copy that reads and writes even pageable memory only when its turn comes.
void replay(const Copy &copy, Queue &queue);

/// Refuses one that leaves its allocation. Gives the kind of memory that it fills.
MemoryKind checkFill(const Fill &fill);

} // namespace crosslane::cuda
