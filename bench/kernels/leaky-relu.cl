// An activation function, in a grid-stride loop.
__kernel void leakyRelu(__global const float *in, __global float *out, float slope, uint n) {
  for (uint i = get_global_id(0); i < n; i += get_global_size(0)) {
    float x = in[i];
    out[i] = x > 0.0f ? x : slope * x;
  }
}
