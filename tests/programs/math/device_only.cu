// The intrinsics, and the functions that have no host form.
#include "../expect.h"

#include <math_constants.h>

#define EXACTLY(got, ...) X(got, (__VA_ARGS__), 0)
#define NEARLY(got, ...) X(got, (__VA_ARGS__), 1e-6)

// x is 3 and tiny is 2^-60, where the compiler cannot see it.
#define CASES                                                                                      \
  NEARLY(__expf(x), 20.085536923)                                                                  \
  NEARLY(__exp10f(x), 1000)                                                                        \
  NEARLY(__logf(x), 1.098612289)                                                                   \
  NEARLY(__log2f(x), 1.584962501)                                                                  \
  NEARLY(__log10f(x), 0.477121255)                                                                 \
  NEARLY(__sinf(x), 0.141120008)                                                                   \
  NEARLY(__cosf(x), -0.989992497)                                                                  \
  NEARLY(__tanf(x), -0.142546543)                                                                  \
  NEARLY(__tanhf(x), 0.995054754)                                                                  \
  NEARLY(__powf(x, 2.5f), 15.588457268)                                                            \
  NEARLY(tangent(x), -0.142546543)                                                                 \
  NEARLY(__fdividef(1, x) + fdividef(2, x) + fdivide(3, x), 2)                                     \
  NEARLY(cyl_bessel_i0f(x) + cyl_bessel_i1(double(x)), 4.880792586 + 3.953370217)                  \
  NEARLY(rhypotf(x, 4) + rhypot(x, 4), 0.4)                                                        \
  NEARLY(norm3df(x, 4, 12) + norm3d(x, 4, 12), 26)                                                 \
  NEARLY(rnorm3df(x, 4, 12) + rnorm3d(x, 4, 12), 2.0 / 13)                                         \
  NEARLY(norm4df(x, x, x, x) + norm4d(x, x, x, x), 12)                                             \
  NEARLY(rnorm4df(x, x, x, x) + rnorm4d(x, x, x, x), 1.0 / 3)                                      \
  NEARLY(normf(2, floats) + rnormf(2, floats) + norm(2, doubles) + rnorm(2, doubles), 10.4)        \
  EXACTLY(powif(x, 3) + powi(x, 2), 36)                                                            \
  EXACTLY(__saturatef(x), 1)                                                                       \
  EXACTLY(__saturatef(-x), 0)                                                                      \
  EXACTLY(__saturatef(CUDART_NAN_F), 0)                                                            \
  EXACTLY(__frsqrt_rn(x + 1), 0.5)                                                                 \
  EXACTLY(__fadd_ru(x, tiny), 3 + 0x1p-22)                                                         \
  EXACTLY(__fadd_rd(x, tiny), 3)                                                                   \
  EXACTLY(__fsub_rz(x, tiny), 3 - 0x1p-22)                                                         \
  EXACTLY(__dadd_ru(x, tiny), 3 + 0x1p-51)                                                         \
  EXACTLY(__dsub_rd(x, tiny), 3 - 0x1p-51)                                                         \
  EXACTLY(__fmaf_ru(tiny, tiny, x), 3 + 0x1p-22)                                                   \
  EXACTLY(__fma_rz(-tiny, tiny, x), 3 - 0x1p-51)                                                   \
  EXACTLY(__fdiv_ru(1, x) - __frcp_rd(x), 0x1p-25)                                                 \
  EXACTLY(__drcp_ru(x) - __ddiv_rz(1, x), 0x1p-54)                                                 \
  EXACTLY(__fsqrt_ru(x) - __fsqrt_rd(x), 0x1p-23)                                                  \
  EXACTLY(__dsqrt_ru(x) - __dsqrt_rz(x), 0x1p-52)                                                  \
  EXACTLY(__fmul_rz(CUDART_MAX_NORMAL_F, x), CUDART_MAX_NORMAL_F)                                  \
  EXACTLY(__fmaf_rn(x, 1 / x, -1), 0x1p-25)                                                        \
  EXACTLY(__fadd_rn(x * (1 / x), -1), 0)                                                           \
  EXACTLY(__fmul_rn(x, 1 / x) - 1, 0)                                                              \
  EXACTLY(__dmul_rn(x, 1.0 / x) - 1, 0)                                                            \
  EXACTLY(lrintf(x * 1e30f), 9223372036854775807.0)

__device__ float tangent(float x) {
  float sine, cosine;
  __sincosf(x, &sine, &cosine);
  return sine / cosine;
}

__global__ void evaluate(double *out, float x, float tiny) {
  const float floats[] = {x, 4};
  const double doubles[] = {x, 4};
#define X(got, want, tolerance) *out++ = got;
  CASES
#undef X
}

int main() {
  double *out;
  cudaMallocManaged(&out, 100 * sizeof *out);
  evaluate<<<1, 1>>>(out, 3, 0x1p-60f);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
#define X(got, want, tolerance)                                                                    \
  expectTrue(fabs(*out++ - want) <= tolerance * fabs(want), #got, __FILE__, __LINE__);
  CASES
  return verdict();
}
