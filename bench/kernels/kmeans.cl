// The nearest centre of each point. Points are stored feature by feature.
__kernel void assign(__global const float *points, __global const float *centres,
                     __global int *nearest, int n, int clusters, int features) {
  int p = get_global_id(0);
  if (p >= n)
    return;
  float least = INFINITY;
  int best = 0;
  for (int c = 0; c < clusters; c++) {
    float distance = 0.0f;
    for (int f = 0; f < features; f++) {
      float d = points[f * n + p] - centres[c * features + f];
      distance += d * d;
    }
    if (distance < least) {
      least = distance;
      best = c;
    }
  }
  nearest[p] = best;
}
