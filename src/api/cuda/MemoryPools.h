#pragma once

namespace crosslane::cuda {

/// Whether a stream has been told to free the allocation, and has not got there yet.
bool isBeingFreed(void *base);

/// Call it when memory is freed: if it came from a pool, it no longer counts as used there.
void returnToPool(void *base);

void resetMemoryPools();

} // namespace crosslane::cuda
