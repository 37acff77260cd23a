// The steps that make and finish vector code. Each is the file of its name.
#pragma once

#include "backend/Kernel.h"

namespace crosslane {

/// Replaces the code of one thread with the block's entry: for each region between barriers, a
/// loop over the block's gangs, whose body is the region's code on vectors.
void widenKernel(Kernel &kernel);

/// Gives each store that is to pass the cache by a test of its alignment, which that needs, and a
/// plain store for when the test fails.
void streamStores(Kernel &kernel);

/// Computes a gather's or scatter's addresses right beside it, where the code generator can fold
/// them into a base and 32-bit indices.
void narrowGathers(Kernel &kernel);

/// Where masks have no registers of their own, keeps them as 32-bit lanes from block to block.
/// LLVM would pack them into bytes at the end of each, and unpack them at each use.
void widenMasks(Kernel &kernel);

} // namespace crosslane
