// Gives each function of the math library its name in the kernel IR. Stored programs use
// these names, so a row is never removed.

#include "Bessel.h"
#include "ErrorFunction.h"
#include "Gamma.h"
#include "HalfTurns.h"
#include "Hyperbolic.h"
#include "Roots.h"
#include "Rounding.h"

namespace crosslane::math {

// Defines crosslane.math.NAME.SUFFIX, in which T is the given type.
#define DEFINE(Type, suffix, Result, name, parameters, ...)                                        \
  namespace suffix {                                                                               \
  using T = Type;                                                                                  \
  Result name##Entry parameters __asm__("crosslane.math." #name "." #suffix);                      \
  Result name##Entry parameters { return static_cast<Result>(__VA_ARGS__); }                       \
  }
#define FLOAT(...) DEFINE(float, f32, __VA_ARGS__)
#define BOTH(...) FLOAT(__VA_ARGS__) DEFINE(double, f64, __VA_ARGS__)

#define UNARY(name) BOTH(T, name, (T x), name(x))
#define BINARY(name) BOTH(T, name, (T x, T y), name(x, y))

UNARY(acos)
UNARY(acosh)
UNARY(asin)
UNARY(asinh)
UNARY(atan)
UNARY(atanh)
UNARY(cbrt)
UNARY(cos)
UNARY(cosh)
UNARY(cospi)
UNARY(erf)
UNARY(erfc)
UNARY(erfcinv)
UNARY(erfcx)
UNARY(erfinv)
UNARY(exp)
UNARY(exp10)
UNARY(exp2)
UNARY(expm1)
UNARY(lgamma)
UNARY(log)
UNARY(log10)
UNARY(log1p)
UNARY(log2)
UNARY(logb)
UNARY(normcdf)
UNARY(normcdfinv)
UNARY(rcbrt)
UNARY(rsqrt)
UNARY(sin)
UNARY(sinh)
UNARY(sinpi)
UNARY(tan)
UNARY(tanh)
UNARY(tanpi)
UNARY(tgamma)

BINARY(atan2)
BINARY(fdim)
BINARY(fmod)
BINARY(nextafter)
BINARY(pow)
BINARY(remainder)

BOTH(T, divide, (T x, T y), x / y)
BOTH(T, frexp, (T x, int *exponent), frexp(x, exponent))
BOTH(int, ilogb, (T x), ilogb(x))
BOTH(T, ldexp, (T x, int n), ldexp(x, n))
BOTH(T, modf, (T x, T *whole), modf(x, whole))
BOTH(T, pown, (T x, int n), pown(x, n))
BOTH(T, remquo, (T x, T y, int *quotient), remquo(x, y, quotient))
BOTH(T, rootn, (T x, int n), rootn(x, n))
BOTH(T, scalbn, (T x, int n), ldexp(x, n))
BOTH(void, sincos, (T x, T *sine, T *cosine), sincos(x, sine, cosine))
BOTH(void, sincospi, (T x, T *sine, T *cosine), sincospi(x, sine, cosine))

BOTH(T, hypot, (T x, T y), normOf(x, y))
BOTH(T, norm3d, (T x, T y, T z), normOf(x, y, z))
BOTH(T, norm4d, (T x, T y, T z, T w), normOf(x, y, z, w))
BOTH(T, norm, (int count, const T *values), norm(count, values))
BOTH(T, rhypot, (T x, T y), rnormOf(x, y))
BOTH(T, rnorm3d, (T x, T y, T z), rnormOf(x, y, z))
BOTH(T, rnorm4d, (T x, T y, T z, T w), rnormOf(x, y, z, w))
BOTH(T, rnorm, (int count, const T *values), rnorm(count, values))

BOTH(T, j0, (T x), besselJ<0>(x))
BOTH(T, j1, (T x), besselJ<1>(x))
BOTH(T, jn, (int n, T x), jn(n, x))
BOTH(T, y0, (T x), besselY<0>(x))
BOTH(T, y1, (T x), besselY<1>(x))
BOTH(T, yn, (int n, T x), yn(n, x))
BOTH(T, cyl_bessel_i0, (T x), besselI<0>(x))
BOTH(T, cyl_bessel_i1, (T x), besselI<1>(x))

// Where the accurate function is as quick as any, it is the fast one too.
FLOAT(T, fast_cos, (T x), fastCos(x))
FLOAT(T, fast_divide, (T x, T y), x / y)
FLOAT(T, fast_exp, (T x), exp(x))
FLOAT(T, fast_exp10, (T x), exp10(x))
FLOAT(T, fast_log, (T x), log(x))
FLOAT(T, fast_log10, (T x), log10(x))
FLOAT(T, fast_log2, (T x), log2(x))
FLOAT(T, fast_pow, (T x, T y), fastPow(x, y))
FLOAT(T, fast_rsqrt, (T x), fastRsqrt(x))
FLOAT(T, fast_sin, (T x), fastSin(x))
FLOAT(void, fast_sincos, (T x, T *sine, T *cosine), fastSincos(x, sine, cosine))
FLOAT(T, fast_tan, (T x), fastTan(x))
FLOAT(T, fast_tanh, (T x), tanh(x))
FLOAT(T, rsqrt_rn, (T x), nearestRsqrt(x))
FLOAT(T, saturate, (T x), saturate(x))

#define ROUNDED(suffix, mode)                                                                      \
  BOTH(T, add_##suffix, (T x, T y), add<mode>(x, y))                                               \
  BOTH(T, sub_##suffix, (T x, T y), subtract<mode>(x, y))                                          \
  BOTH(T, mul_##suffix, (T x, T y), multiply<mode>(x, y))                                          \
  BOTH(T, div_##suffix, (T x, T y), divide<mode>(x, y))                                            \
  BOTH(T, rcp_##suffix, (T x), reciprocal<mode>(x))                                                \
  BOTH(T, sqrt_##suffix, (T x), squareRoot<mode>(x))                                               \
  BOTH(T, fma_##suffix, (T x, T y, T z), fusedMultiplyAdd<mode>(x, y, z))
ROUNDED(rn, Rounding::Nearest)
ROUNDED(rz, Rounding::TowardZero)
ROUNDED(ru, Rounding::Up)
ROUNDED(rd, Rounding::Down)

} // namespace crosslane::math
