// The edges of an 8-bit image.
__kernel void sobel(__global const uchar *in, __global uchar *out, uint width, uint height) {
  uint x = get_global_id(0);
  uint y = get_global_id(1);
  if (x < 1 || x >= width - 1 || y < 1 || y >= height - 1)
    return;
  uint i = y * width + x;
  int nw = in[i - width - 1], n = in[i - width], ne = in[i - width + 1];
  int w = in[i - 1], e = in[i + 1];
  int sw = in[i + width - 1], s = in[i + width], se = in[i + width + 1];
  int gx = ne + 2 * e + se - nw - 2 * w - sw;
  int gy = sw + 2 * s + se - nw - 2 * n - ne;
  out[i] = (uchar)min((int)(abs(gx) + abs(gy)) / 4, 255);
}
