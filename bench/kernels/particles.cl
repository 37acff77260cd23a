// One time step of particles that feel gravity and drag, and bounce off the floor.
__kernel void advance(__global float4 *positions, __global float4 *velocities, float drag, float dt,
                      uint n) {
  uint i = get_global_id(0);
  if (i >= n)
    return;
  float4 p = positions[i];
  float4 v = velocities[i];
  float4 acceleration = (float4)(0.0f, -9.81f, 0.0f, 0.0f) - drag * length(v) * v;
  v += acceleration * dt;
  p += v * dt;
  if (p.y < 0.0f) {
    p.y = -p.y;
    v.y *= -0.5f;
  }
  positions[i] = p;
  velocities[i] = v;
}
