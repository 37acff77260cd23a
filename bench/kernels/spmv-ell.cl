// y = A x for sparse rows padded to one length and stored by column. Padding has the column -1.
__kernel void spmv(__global const int *columns, __global const float *values,
                   __global const float *x, __global float *y, int rows, int longest) {
  int row = get_global_id(0);
  if (row >= rows)
    return;
  float sum = 0.0f;
  for (int k = 0; k < longest; k++) {
    int column = columns[k * rows + row];
    if (column >= 0)
      sum += values[k * rows + row] * x[column];
  }
  y[row] = sum;
}
