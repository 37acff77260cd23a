// softmax(scale Q K') V with a running softmax: a query for each work-item, a head for each row of
// the grid. Keys and values pass through local memory.
#define FEATURES 64
#define TILE 32

__kernel void attention(__global const float *queries, __global const float *keys,
                        __global const float *values, __global float *out, int tokens,
                        float scale) {
  __local float tileK[TILE * FEATURES];
  __local float tileV[TILE * FEATURES];
  int head = get_global_id(1) * tokens * FEATURES;
  int mine = head + get_global_id(0) * FEATURES;

  float q[FEATURES], sum[FEATURES];
  for (int d = 0; d < FEATURES; d++) {
    q[d] = queries[mine + d] * scale;
    sum[d] = 0.0f;
  }

  float largest = -INFINITY, total = 0.0f;
  for (int first = 0; first < tokens; first += TILE) {
    for (int e = get_local_id(0); e < TILE * FEATURES; e += get_local_size(0)) {
      tileK[e] = keys[head + first * FEATURES + e];
      tileV[e] = values[head + first * FEATURES + e];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int j = 0; j < TILE; j++) {
      float score = 0.0f;
      for (int d = 0; d < FEATURES; d++)
        score += q[d] * tileK[j * FEATURES + d];
      float next = fmax(largest, score);
      float shrink = exp(largest - next);
      float weight = exp(score - next);
      total = total * shrink + weight;
      for (int d = 0; d < FEATURES; d++)
        sum[d] = sum[d] * shrink + weight * tileV[j * FEATURES + d];
      largest = next;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  for (int d = 0; d < FEATURES; d++)
    out[mine + d] = sum[d] / total;
}
