// A seven-point step of the heat equation in double. Each work-item marches along z.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void diffuse(__global const double *in, __global double *out, double rate, int nx, int ny,
                      int nz) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  if (x < 1 || x >= nx - 1 || y < 1 || y >= ny - 1)
    return;
  size_t plane = (size_t)nx * ny;
  size_t i = plane + y * nx + x;
  double below = in[i - plane];
  double here = in[i];
  for (int z = 1; z < nz - 1; z++, i += plane) {
    double above = in[i + plane];
    double around = in[i - 1] + in[i + 1] + in[i - nx] + in[i + nx] + below + above;
    out[i] = here + rate * (around - 6.0 * here);
    below = here;
    here = above;
  }
}
