// OpenBLAS's product of two matrices of floats, of the size that matmul.cc has.
#include "../programs/benchmark.h"
#include "shape.h"

#include <cblas.h>

int main() {
  const float *a = upload(randomFloats(side * side, -1, 1));
  const float *b = upload(randomFloats(side * side, -1, 1));
  float *c = upload(std::vector<float>(side * side));
  const double seconds = bestSeconds([&] {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, side, side, side, 1, a, side, b, side, 0,
                c, side);
  });

  double first = 0;
  for (uint32_t k = 0; k < side; ++k)
    first += double(a[k]) * b[k * side];
  std::printf("library: %s\n", openblas_get_config());
  return report(seconds, isNear(c[0], first, 1e-3));
}
