// The math functions. Those that take more than a few instructions are operations.

#include "builtins/Real.h"
#include "math/Pair.h"

namespace crosslane::builtins {

using math::select;

#define DECLARE_OPERATION(...)                                                                     \
  namespace operation {                                                                            \
  DECLARE_BOTH(__VA_ARGS__)                                                                        \
  }
#define FOR_REALS(DEFINE, name) DEFINE(half, name) DEFINE(float, name) DEFINE(double, name)

#define FORWARD_UNARY(T, name)                                                                     \
  T name(T x) { return operation::name(widen(x)); }
#define FORWARD_BINARY(T, name)                                                                    \
  T name(T x, T y) { return operation::name(widen(x), widen(y)); }
#define FORWARD_WITH_INT(T, name)                                                                  \
  T name(T x, int n) { return operation::name(widen(x), n); }

// Each of these built-ins is the operation of the same name.
#define UNARY(name) DECLARE_OPERATION(T, name, (T)) FOR_REALS(FORWARD_UNARY, name)
#define BINARY(name) DECLARE_OPERATION(T, name, (T, T)) FOR_REALS(FORWARD_BINARY, name)
#define WITH_INT(name) DECLARE_OPERATION(T, name, (T, int)) FOR_REALS(FORWARD_WITH_INT, name)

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
UNARY(sin)
UNARY(sinh)
UNARY(sinpi)
UNARY(tan)
UNARY(tanh)
UNARY(tanpi)
UNARY(tgamma)
FOR_REALS(FORWARD_UNARY, rsqrt)

BINARY(atan2)
BINARY(fmod)
BINARY(hypot)
BINARY(pow)
BINARY(remainder)

WITH_INT(ldexp)
WITH_INT(pown)
WITH_INT(rootn)

DECLARE_OPERATION(T, frexp, (T, int *))
DECLARE_OPERATION(int, ilogb, (T))
DECLARE_OPERATION(T, remquo, (T, T, int *))
DECLARE_OPERATION(void, sincos, (T, T *, T *))

/// The product of two halves is an exact float. A sum whose last bit tells that it is inexact
/// rounds to the same half as the exact one.
inline half fuseHalves(float x, float y, float z) {
  const auto [sum, error] = math::exactSum(x * y, z);
  const bool inexact = (error < 0) | (error > 0);
  const bool tooLarge = inexact & (math::hasSignBit(sum) != math::hasSignBit(error));
  return math::fromBits<float>((math::toBits(sum) - tooLarge) | inexact);
}

template <Real T> struct Math {
  using W = Wide<T>;
  using Bits = Unsigned<T>;
  static constexpr W pi = math::pi;
  static constexpr W infinity = math::infinity<W>;

  static T ceil(T x) { return __builtin_elementwise_ceil(widen(x)); }
  static T floor(T x) { return __builtin_elementwise_floor(widen(x)); }
  static T rint(T x) { return math::rint(widen(x)); }
  static T round(T x) { return __builtin_elementwise_round(widen(x)); }
  static T trunc(T x) { return math::trunc(widen(x)); }
  static T sqrt(T x) { return math::sqrt(widen(x)); }
  static T fabs(T x) { return math::abs(x); }
  static T copysign(T x, T sign) { return math::copysign(x, sign); }

  static T fmax(T x, T y) { return __builtin_elementwise_maxnum(widen(x), widen(y)); }
  static T fmin(T x, T y) { return __builtin_elementwise_minnum(widen(x), widen(y)); }
  static T finite_fmax(T x, T y) { return math::atLeast(x, y); }
  static T finite_fmin(T x, T y) { return math::atMost(x, y); }
  static T fdim(T x, T y) { return select<W>(x <= y, 0, widen(x) - y); }

  static T maxmag(T x, T y) {
    return select(fabs(x) > fabs(y), x, select(fabs(y) > fabs(x), y, fmax(x, y)));
  }
  static T minmag(T x, T y) {
    return select(fabs(x) < fabs(y), x, select(fabs(y) < fabs(x), y, fmin(x, y)));
  }

  static T mad(T x, T y, T z) { return math::mulAdd<W>(x, y, z); }
  static T fma(T x, T y, T z) {
    if constexpr (OneOf<T, half>)
      return fuseHalves(x, y, z);
    else
      return math::fma(x, y, z);
  }

  // Unlike a product with 1/pi, the quotient is exact for the angles that OpenCL lists.
  static T acospi(T x) { return operation::acos(widen(x)) / pi; }
  static T asinpi(T x) { return operation::asin(widen(x)) / pi; }
  static T atanpi(T x) { return operation::atan(widen(x)) / pi; }
  static T atan2pi(T y, T x) { return operation::atan2(widen(y), widen(x)) / pi; }

  static T sincos(T x, T *cosine) {
    W results[2];
    operation::sincos(widen(x), &results[0], &results[1]);
    *cosine = results[1];
    return results[0];
  }

  /// As exp(y log(x)), it has no value where that product is zero times infinity.
  static T powr(T x, T y) {
    const bool logIsInfinite = (x == 0) | (x == infinity);
    const bool undefined = !(x >= 0) | math::isNan(y) | (logIsInfinite & (y == 0)) |
                           ((x == 1) & (fabs(y) == infinity));
    return select(undefined, math::notANumber<W>, operation::pow(widen(fabs(x)), widen(y)));
  }

  static T lgamma_r(T x, int *sign) {
    const W whole = floor(x);
    const bool odd = math::trunc(whole / 2) != whole / 2;
    *sign = select(x > 0, 1, select(x > whole, select(odd, -1, 1), 0));
    return operation::lgamma(widen(x));
  }

  static T fract(T x, T *whole) {
    constexpr T belowOne = __builtin_bit_cast(T, Bits(__builtin_bit_cast(Bits, T(1)) - 1));
    *whole = floor(x);
    const T fraction = math::atMost<W>(widen(x) - floor(x), belowOne);
    return select((x == 0) | (fabs(x) == infinity), copysign(0, x), fraction);
  }

  static T modf(T x, T *whole) {
    *whole = trunc(x);
    return copysign(select<W>(fabs(x) == infinity, 0, widen(x) - trunc(x)), x);
  }

  static T frexp(T x, int *exponent) {
    int result;
    const T fraction = operation::frexp(widen(x), &result);
    *exponent = result;
    return fraction;
  }

  static T remquo(T x, T y, int *quotient) {
    int result;
    const T rest = operation::remquo(widen(x), widen(y), &result);
    *quotient = select(math::isNan(rest), 0, result);
    return rest;
  }

  /// FP_ILOGBNAN is the largest int, where the operation gives the smallest.
  static int ilogb(T x) { return select(math::isNan(x), __INT_MAX__, operation::ilogb(widen(x))); }

  static T nan(Bits code) {
    return __builtin_bit_cast(T, Bits(code | __builtin_bit_cast(Bits, math::notANumber<T>)));
  }

  static T nextafter(T x, T y) {
    const Bits bits = __builtin_bit_cast(Bits, select(x == 0, copysign(0, y), x));
    const bool grows = (x == 0) | ((x < y) == (x > 0));
    const T neighbour = __builtin_bit_cast(T, select<Bits>(grows, bits + 1, bits - 1));
    return select<T>(math::isNan(x) | math::isNan(y), x + y, select(x == y, y, neighbour));
  }
};

INSTANTIATE_FOR_REALS(Math);

} // namespace crosslane::builtins
