// y = A x, one row for each work-item.
__kernel void matvec(__global const float *a, __global const float *x, __global float *y, uint rows,
                     uint columns) {
  uint row = get_global_id(0);
  if (row < rows) {
    __global const float *values = a + row * columns;
    float sum = 0.0f;
    for (uint k = 0; k < columns; k++)
      sum += values[k] * x[k];
    y[row] = sum;
  }
}
