// The twin of particles.cl.
#include "float4.cuh"

extern "C" __global__ void advance(float4 *positions, float4 *velocities, float drag, float dt,
                                   unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  float4 p = positions[i];
  float4 v = velocities[i];
  float4 acceleration = make_float4(0.0f, -9.81f, 0.0f, 0.0f) + v * (-drag * sqrtf(dot(v, v)));
  v = v + acceleration * dt;
  p = p + v * dt;
  if (p.y < 0.0f) {
    p.y = -p.y;
    v.y *= -0.5f;
  }
  positions[i] = p;
  velocities[i] = v;
}
