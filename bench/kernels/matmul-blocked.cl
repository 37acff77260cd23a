// C = A B, where each work-item keeps WORK x WORK results in registers. n is a multiple of TILE.
#define SIDE 16
#define WORK 4
#define TILE (SIDE * WORK)
#define DEPTH 16

__kernel void matmul(__global const float *a, __global const float *b, __global float *c, int n) {
  __local float tileA[TILE][DEPTH + 1];
  __local float tileB[DEPTH][TILE];
  const int tx = get_local_id(0);
  const int ty = get_local_id(1);
  const int firstColumn = get_group_id(0) * TILE;
  const int firstRow = get_group_id(1) * TILE;

  float sums[WORK][WORK] = {{0.0f}};
  for (int t = 0; t < n; t += DEPTH) {
    for (int e = ty * SIDE + tx; e < TILE * DEPTH; e += SIDE * SIDE) {
      tileA[e / DEPTH][e % DEPTH] = a[(firstRow + e / DEPTH) * n + t + e % DEPTH];
      tileB[e / TILE][e % TILE] = b[(t + e / TILE) * n + firstColumn + e % TILE];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int k = 0; k < DEPTH; k++) {
      float fromB[WORK];
#pragma unroll
      for (int j = 0; j < WORK; j++)
        fromB[j] = tileB[k][tx + j * SIDE];
#pragma unroll
      for (int i = 0; i < WORK; i++) {
        float fromA = tileA[ty + i * SIDE][k];
#pragma unroll
        for (int j = 0; j < WORK; j++)
          sums[i][j] += fromA * fromB[j];
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  for (int i = 0; i < WORK; i++)
    for (int j = 0; j < WORK; j++)
      c[(firstRow + ty + i * SIDE) * n + firstColumn + tx + j * SIDE] = sums[i][j];
}
