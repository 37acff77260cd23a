// CUDA's runtime API and, when kernels are compiled, everything that they may use.
#pragma once
#define __CUDA_RUNTIME_H__

// Thrust and CUB would mark their own calls, with more of NVTX than we have.
#ifndef CCCL_DISABLE_NVTX
#define CCCL_DISABLE_NVTX
#endif

#include "crosslane/host/kernel_language.h"

#include "cuda_runtime_api.h"
#include "library_types.h"
#include "vector_functions.h"

#ifdef __CROSSLANE_KERNEL_LANGUAGE__
#include "crosslane/device/launches.h"
#include "crosslane/device/textures.h"
#endif
