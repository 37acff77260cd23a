// C = A B through square tiles in local memory. n is a multiple of TILE.
#define TILE 16

__kernel void matmul(__global const float *a, __global const float *b, __global float *c, int n) {
  __local float tileA[TILE][TILE];
  __local float tileB[TILE][TILE];
  int tx = get_local_id(0);
  int ty = get_local_id(1);
  int column = get_group_id(0) * TILE + tx;
  int row = get_group_id(1) * TILE + ty;

  float sum = 0.0f;
  for (int t = 0; t < n; t += TILE) {
    tileA[ty][tx] = a[row * n + t + tx];
    tileB[ty][tx] = b[(t + ty) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; k++)
      sum += tileA[ty][k] * tileB[k][tx];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}
