// The twin of gravity.cl.
#include <metal_stdlib>
using namespace metal;

kernel void gravity(device const float4 *bodies, device float4 *accelerations,
                    constant float &softening, constant int &n, threadgroup float4 *tile,
                    uint i [[thread_position_in_grid]], uint t [[thread_position_in_threadgroup]],
                    uint size [[threads_per_threadgroup]]) {
  const float3 self = bodies[i].xyz;
  float3 sum = 0;
  for (int first = 0; first < n; first += size) {
    tile[t] = bodies[first + t];
    threadgroup_barrier(mem_flags::mem_threadgroup);
    for (uint j = 0; j < size; j++) {
      const float3 d = tile[j].xyz - self;
      const float inverse = rsqrt(dot(d, d) + softening);
      sum += d * (tile[j].w * inverse * inverse * inverse);
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
  }
  accelerations[i] = float4(sum, 0);
}
