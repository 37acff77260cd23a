// The standard headers, whose contents vary with the C++ standard, work beside ours in kernels.
#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdio>
#include <cstdlib>

using namespace std;

__host__ __device__ double mixture(float f, int i) {
  const complex<float> z(f, 2);
  const complex<double> w = sqrt(complex<double>(-i, f));
  return abs(z * z / exp(z)) + arg(w) + norm(w) + std::min(i, 2) + max(f, 1.0f) + pow(f, i) +
         erf(i) + std::erfc(f) + abs(-i) + isnan(f) + fmin(f, i) + rsqrt(f);
}

__global__ void mix(double *out, float f, int i) { *out = mixture(f, i); }

int main() {
  double *out;
  cudaMallocManaged(&out, sizeof *out);
  mix<<<1, 1>>>(out, 1.3f, 3);
  const bool ran = cudaDeviceSynchronize() == cudaSuccess;
  const double want = mixture(1.3f, 3);
  printf("got %.9g, want %.9g\n", *out, want);
  return ran && fabs(*out / want - 1) < 1e-6 ? 0 : 1;
}
