// threadIdx, blockIdx, blockDim, gridDim and warpSize.
#pragma once

#include "operations.h"
#include <vector_types.h>

// The front end turns reads of these into operations.
extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;

#ifdef __HIPCC__
constexpr int warpSize = __CROSSLANE_WARP_SIZE__;

#define hipThreadIdx_x (__crosslane_thread_index(0))
#define hipThreadIdx_y (__crosslane_thread_index(1))
#define hipThreadIdx_z (__crosslane_thread_index(2))
#define hipBlockIdx_x (__crosslane_block_index(0))
#define hipBlockIdx_y (__crosslane_block_index(1))
#define hipBlockIdx_z (__crosslane_block_index(2))
#define hipBlockDim_x (__crosslane_block_size(0))
#define hipBlockDim_y (__crosslane_block_size(1))
#define hipBlockDim_z (__crosslane_block_size(2))
#define hipGridDim_x (__crosslane_grid_size(0))
#define hipGridDim_y (__crosslane_grid_size(1))
#define hipGridDim_z (__crosslane_grid_size(2))
#else
// Only declared, as CUDA programs may define it themselves.
extern const __device__ int warpSize;
#endif
