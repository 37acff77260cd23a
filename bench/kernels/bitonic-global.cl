// One step of a bitonic sort in global memory. The host launches every step.
__kernel void bitonicStep(__global float *keys, uint size, uint stride) {
  uint i = get_global_id(0);
  uint partner = i ^ stride;
  if (partner > i) {
    float a = keys[i];
    float b = keys[partner];
    bool ascending = (i & size) == 0;
    if (ascending ? a > b : a < b) {
      keys[i] = b;
      keys[partner] = a;
    }
  }
}
