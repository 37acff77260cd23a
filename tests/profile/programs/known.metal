#include <metal_stdlib>
using namespace metal;

#define KERNEL(name)                                                                               \
  kernel void name(device float *out, const device float *in,                                      \
                   uint2 place [[thread_position_in_threadgroup]],                                 \
                   uint2 group [[threadgroup_position_in_grid]],                                   \
                   uint2 size [[threads_per_threadgroup]])
#define GLOBAL device
#define SHARED threadgroup
#define BARRIER threadgroup_barrier(mem_flags::mem_threadgroup)
#define LOCAL_X place.x
#define LOCAL_Y place.y
#define GROUP_X group.x
#define GROUP_Y group.y
#define SIZE_X size.x
#include "kernels.inc"
