// GPU names, as build flags give them. A source is compiled once however many are named.
#pragma once

#include "cli/system/Words.h"

#include <cstdint>

namespace crosslane::cli {

/// The `__CUDA_ARCH__` for names such as sm_60 and compute_90a: the one that our devices would
/// pick from a binary that held them all. Throws Failure for a name that is no GPU's.
uint32_t chooseCudaArch(const Words &architectures);

/// 64 when the first AMD name is of a GPU with 64-lane wavefronts, such as gfx90a, else 32.
uint32_t impliedWarpSize(const Words &architectures);

} // namespace crosslane::cli
