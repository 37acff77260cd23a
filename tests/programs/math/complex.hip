// The complex types of HIP, CUDA and C, and HIP's named constants.
#include "../expect.h"

#include <cuComplex.h>
#include <hip/hip_complex.h>
#include <hip/hip_math_constants.h>
#include <hip/hip_runtime.h>

__global__ void calculate(hipDoubleComplex *out, float three) {
  const hipFloatComplex z = make_hipFloatComplex(three, 4);
  const hipComplex huge = make_hipComplex(three * 0x1p100f, 0x1p102f);
  *out++ = hipComplexFloatToDouble(hipCmulf(z, hipConjf(z)));
  *out++ = hipComplexFloatToDouble(hipCdivf(hipCmulf(huge, z), huge));
  *out++ = make_hipDoubleComplex(hipCabsf(huge), hipCsqabsf(z));

  const cuDoubleComplex w = make_cuDoubleComplex(1, three);
  *out++ = cuCfma(w, w, cuCsub(cuCadd(w, w), w));
  *out++ = make_cuDoubleComplex(cuCimag(w) * HIP_PI, cuCreal(w) * HIP_INF_F);

  // Clang multiplies and divides these through helpers, as it does std::complex.
  const _Complex float c = __builtin_complex(three, 4.0f);
  const _Complex float ratio = c * c / c;
  const _Complex double infinite =
      __builtin_complex(HIP_INF, HIP_NAN) * __builtin_complex(1.0, w.y);
  *out++ = make_hipDoubleComplex(__real__ ratio, __imag__ ratio);
  *out++ = make_hipDoubleComplex(__real__ infinite, __real__(c / infinite));
}

int main() {
  const double want[][2] = {{25, 0}, {3, 4},       {5 * 0x1p100, 25}, {-7, 9}, {3 * M_PI, INFINITY},
                            {3, 4},  {INFINITY, 0}};
  hipDoubleComplex *out;
  hipMallocManaged(&out, sizeof want);
  calculate<<<1, 1>>>(out, 3);
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
  for (const auto &parts : want) {
    EXPECT_EQ(hipCreal(*out), parts[0]);
    EXPECT_EQ(hipCimag(*out), parts[1]);
    ++out;
  }
  return verdict();
}
