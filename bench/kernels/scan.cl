// An exclusive prefix sum. Each group sweeps up and down a tree over its span; the spans' totals
// are scanned in turn, and added back.
#define GROUP 256
#define SPAN (2 * GROUP)

__kernel void scanSpans(__global const uint *in, __global uint *out, __global uint *totals, int n) {
  __local uint tree[SPAN];
  int t = get_local_id(0);
  int i = get_group_id(0) * SPAN + t;
  tree[t] = i < n ? in[i] : 0;
  tree[t + GROUP] = i + GROUP < n ? in[i + GROUP] : 0;

  int stride = 1;
  for (int active = GROUP; active > 0; active >>= 1, stride <<= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < active)
      tree[stride * (2 * t + 2) - 1] += tree[stride * (2 * t + 1) - 1];
  }
  if (t == 0) {
    totals[get_group_id(0)] = tree[SPAN - 1];
    tree[SPAN - 1] = 0;
  }
  for (int active = 1; active <= GROUP; active <<= 1) {
    stride >>= 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < active) {
      int left = stride * (2 * t + 1) - 1;
      int right = left + stride;
      uint carried = tree[left];
      tree[left] = tree[right];
      tree[right] += carried;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (i < n)
    out[i] = tree[t];
  if (i + GROUP < n)
    out[i + GROUP] = tree[t + GROUP];
}

__kernel void addOffsets(__global uint *out, __global const uint *offsets, int n) {
  int i = get_global_id(0);
  if (i < n)
    out[i] += offsets[i / SPAN];
}
