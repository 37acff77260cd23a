// The CUDA twin of the OpenCL file KERNEL_FILE: each spelling becomes what a CUDA programmer would
// write. A kernel with vector arithmetic or a local argument has a twin of its own in this folder.
#include <cmath>

using uchar = unsigned char;
using uint = unsigned;
using ulong = unsigned long;

#define COORDINATE(name, x, y)                                                                     \
  __device__ inline unsigned name(int dimension) { return dimension == 0 ? x : y; }
COORDINATE(get_local_id, threadIdx.x, threadIdx.y)
COORDINATE(get_group_id, blockIdx.x, blockIdx.y)
COORDINATE(get_local_size, blockDim.x, blockDim.y)
COORDINATE(get_num_groups, gridDim.x, gridDim.y)

__device__ inline unsigned get_global_id(int dimension) {
  return get_group_id(dimension) * get_local_size(dimension) + get_local_id(dimension);
}

__device__ inline unsigned get_global_size(int dimension) {
  return get_num_groups(dimension) * get_local_size(dimension);
}

__device__ inline int clamp(int x, int least, int most) { return min(max(x, least), most); }
__device__ inline uint rotate(uint x, uint bits) { return x << bits | x >> (32 - bits); }
__device__ inline uint atomic_add(uint *target, uint value) { return atomicAdd(target, value); }
__device__ inline uint atomic_inc(uint *target) { return atomicAdd(target, 1u); }

#define __kernel extern "C" __global__
#define __global
#ifndef __constant
#define __constant const
#endif
#define __local __shared__
#define restrict __restrict__
#define inline __device__ inline
#define barrier(fences) __syncthreads()

#include KERNEL_FILE
