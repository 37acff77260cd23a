// threadIdx, blockIdx, blockDim, gridDim and warpSize.
#pragma once

#include "operations.h"
#include <vector_types.h>

#define __CROSSLANE_COMPONENT(name, operation, dimension)                                          \
  __declspec(property(get = __get_##name)) unsigned name;                                          \
  static __CROSSLANE_DEVICE unsigned __get_##name() { return operation(dimension); }

// An object and not a macro, as programs name their own variables and members gridDim.
#define __CROSSLANE_COORDINATE(name, operation)                                                    \
  struct operation##_t {                                                                           \
    __CROSSLANE_COMPONENT(x, operation, 0)                                                         \
    __CROSSLANE_COMPONENT(y, operation, 1)                                                         \
    __CROSSLANE_COMPONENT(z, operation, 2)                                                         \
    __CROSSLANE_DEVICE operator uint3() const { return uint3{x, y, z}; }                           \
    using __makes_dim3 = void;                                                                     \
  };                                                                                               \
  constexpr operation##_t name{};

__CROSSLANE_COORDINATE(threadIdx, __crosslane_thread_index)
__CROSSLANE_COORDINATE(blockIdx, __crosslane_block_index)
__CROSSLANE_COORDINATE(blockDim, __crosslane_block_size)
__CROSSLANE_COORDINATE(gridDim, __crosslane_grid_size)

#undef __CROSSLANE_COMPONENT
#undef __CROSSLANE_COORDINATE

constexpr int warpSize = __CROSSLANE_WARP_SIZE__;

#ifdef __HIPCC__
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
#endif
