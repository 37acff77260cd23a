// The twin of matmul-tiled.cl.
#include <metal_stdlib>
using namespace metal;

constant int tile = 16;

kernel void matmul(device const float *a, device const float *b, device float *c, constant int &n,
                   uint2 own [[thread_position_in_threadgroup]],
                   uint2 at [[thread_position_in_grid]]) {
  threadgroup float tileA[tile][tile];
  threadgroup float tileB[tile][tile];
  float sum = 0;
  for (int t = 0; t < n; t += tile) {
    tileA[own.y][own.x] = a[at.y * n + t + own.x];
    tileB[own.y][own.x] = b[(t + own.y) * n + at.x];
    threadgroup_barrier(mem_flags::mem_threadgroup);
    for (int k = 0; k < tile; k++)
      sum += tileA[own.y][k] * tileB[k][own.x];
    threadgroup_barrier(mem_flags::mem_threadgroup);
  }
  c[at.y * n + at.x] = sum;
}
