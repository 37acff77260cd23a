// The acceleration of every body by all the others. A body's w is its mass.
__kernel void gravity(__global const float4 *bodies, __global float4 *accelerations,
                      float softening, int n, __local float4 *tile) {
  int t = get_local_id(0);
  int size = get_local_size(0);
  float4 self = bodies[get_global_id(0)];
  float4 sum = (float4)(0.0f);

  for (int first = 0; first < n; first += size) {
    tile[t] = bodies[first + t];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < size; j++) {
      float4 other = tile[j];
      float4 d = (float4)(other.xyz - self.xyz, 0.0f);
      float inverse = rsqrt(dot(d, d) + softening);
      sum += d * (other.w * inverse * inverse * inverse);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  accelerations[get_global_id(0)] = sum;
}
