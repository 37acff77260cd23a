// Overloads have the types and values of the host's, in kernels and in code that both sides share.
#include "../expect.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <math.h>
#include <type_traits>

#define HAS_TYPE(Type, ...) static_assert(std::is_same<decltype(__VA_ARGS__), Type>::value, "")

__global__ void haveTheRightTypes(float f, double d, int i, unsigned u, long l) {
  HAS_TYPE(float, exp(f));
  HAS_TYPE(float, std::erf(f));
  HAS_TYPE(double, exp(i));
  HAS_TYPE(double, std::sqrt(l));
  HAS_TYPE(float, pow(f, f));
  HAS_TYPE(double, std::pow(f, i));
  HAS_TYPE(double, fmax(f, d));
  HAS_TYPE(float, rsqrt(f));
  HAS_TYPE(double, rsqrt(i));
  HAS_TYPE(float, abs(f));
  HAS_TYPE(long, std::abs(l));
  HAS_TYPE(long long, llrint(f));
  HAS_TYPE(bool, isnan(f));
  HAS_TYPE(unsigned, min(i, u));
  HAS_TYPE(double, max(f, d));
  HAS_TYPE(unsigned long, max(l, sizeof f));
}

// clang-format off
#define EXPRESSIONS(X) \
  X(exp(f)) X(std::exp(d)) X(exp(i)) X(std::erf(f)) X(std::erf(i)) X(std::sqrtf(f)) X(sqrt(i)) \
  X(pow(f, 2)) X(std::pow(f, i)) X(pow(i, i)) X(pow(d, f)) X(pow(-d, i)) X(atan2(f, i)) \
  X(fmod(i, f)) X(fmax(f, 1)) X(fmin(d, f)) X(copysign(f, -d)) X(fma(f, d, i)) X(fabs(-i)) \
  X(ldexp(1, i)) X(scalbn(f, i)) X(scalbln(d, -5000000000L)) X(ilogb(d)) X(lround(-d)) X(llrint(d)) \
  X(round(d)) X(nearbyint(d)) X(floor(-f)) X(abs(-i)) X(abs(-f)) X(std::abs(-5000000000LL * i)) \
  X(labs(-i)) X(isnan(f)) X(std::isinf(d / (i - 3))) X(isfinite(i)) X(signbit(-f)) X(isnan(nanf(""))) \
  X(min(-i, 2u)) X(max(-i, 2)) X(min(f, NAN)) X(max(NAN, d)) X(umin(-i, 7)) X(llmax(-i, -9)) \
  X(ullmax(-i, 1)) X(min(short(i), 'a')) X(std::min(i, 2)) X(std::max(f, 9.0f)) \
  X(rsqrt(f)) X(rsqrtf(f)) X(rcbrt(d)) X(sinpi(f)) X(cospif(f)) X(exp10(f)) X(erfinv(1 / d)) \
  X(erfcinvf(f)) X(erfcx(d)) X(normcdf(f)) X(normcdfinv(1 / d)) X(j0(f)) X(yn(i, d)) \
  X(withPointers(f)) X(withPointers(d)) X(withStd(f, i)) X(apply(sinf, f))
// clang-format on

template <typename T> __host__ __device__ T withPointers(T x) {
  T sine, cosine, sineOfPi, cosineOfPi, whole;
  int exponent, quotient;
  sincos(x, &sine, &cosine);
  sincospi(x, &sineOfPi, &cosineOfPi);
  const T parts = frexp(x, &exponent) + std::modf(x, &whole) + remquo(x, T(0.75), &quotient);
  return sine + 2 * cosine + 3 * sineOfPi + 5 * cosineOfPi + parts + exponent + whole + quotient;
}

__host__ __device__ float withStd(float f, int i) {
  using namespace std;
  return max(f, 1.0f) + min(i, 9) + min<float>(f, i) + abs(-f) + log(f) + max(i, 1u);
}

__host__ __device__ float apply(float (*function)(float), float x) { return function(x); }

#define TEXT(...) #__VA_ARGS__,
const char *const texts[] = {EXPRESSIONS(TEXT)};
constexpr int count = sizeof texts / sizeof *texts;

#define STORE(...) *out++ = (__VA_ARGS__);
__host__ __device__ void evaluate(double *out, float f, double d, int i){EXPRESSIONS(STORE)}

__global__ void inKernel(double *out, float f, double d, int i) {
  evaluate(out + count, f, d, i);
  EXPRESSIONS(STORE)
}

int main() {
  double *got, want[count];
  cudaMallocManaged(&got, 2 * sizeof want);
  inKernel<<<1, 1>>>(got, 1.3f, 2.5, 3);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  evaluate(want, 1.3f, 2.5, 3);
  for (int k = 0; k < 2 * count; ++k)
    expectTrue(std::fabs(got[k] - want[k % count]) <= 1e-6 * std::fabs(want[k % count]),
               texts[k % count], __FILE__, __LINE__);
  EXPECT_EQ(min(-1, 2u), 2u);
  EXPECT_EQ(max(NAN, 2.0f), 2.0f);
  return verdict();
}
