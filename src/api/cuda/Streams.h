#pragma once

#include "api/cuda/Boundary.h"
#include "runtime/Queue.h"

#include <memory>

namespace crosslane::cuda {

/// The queue behind a stream, which may be null or one of the two named defaults. Throws the
/// device's sticky fault, and refuses a stream that does not exist.
std::shared_ptr<Queue> queueOf(cudaStream_t stream);

/// The same, even while a capture stands in for it.
std::shared_ptr<Queue> ownQueueOf(cudaStream_t stream);

/// As queueOf, but also refuses a stream of another device.
std::shared_ptr<Queue> queueOn(int ordinal, cudaStream_t stream);

int ordinalOf(cudaStream_t stream);

/// Ends a query whose answer is "not yet".
[[noreturn]] void refuseAsNotReady();

void resetStreams();

} // namespace crosslane::cuda
