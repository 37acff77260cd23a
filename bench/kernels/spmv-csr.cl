// y = A x for compressed sparse rows of uneven length, one row for each work-item.
__kernel void spmv(__global const int *starts, __global const int *columns,
                   __global const float *values, __global const float *x, __global float *y,
                   int rows) {
  int row = get_global_id(0);
  if (row < rows) {
    float sum = 0.0f;
    for (int e = starts[row]; e < starts[row + 1]; e++)
      sum += values[e] * x[columns[e]];
    y[row] = sum;
  }
}
