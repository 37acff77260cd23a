// The math functions, by origin and shape. A row is the name of the double form; the float form
// ends in `f`.
#pragma once

// clang-format off

// Standard functions of the math library.
#define __CROSSLANE_UNARY_MATH(X) \
  X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(cosh) X(erf) X(erfc) X(exp2) \
  X(expm1) X(lgamma) X(log1p) X(logb) X(sinh) X(tgamma)
#define __CROSSLANE_BINARY_MATH(X) X(atan2) X(fdim) X(fmod) X(hypot) X(nextafter) X(remainder)

// Standard functions whose float form fast math replaces with an intrinsic.
#define __CROSSLANE_UNARY_FAST_MATH(X) X(cos) X(exp) X(log) X(log10) X(log2) X(sin) X(tan) X(tanh)

// Standard functions that are one LLVM intrinsic.
#define __CROSSLANE_UNARY_BUILTIN_MATH(X) \
  X(ceil) X(floor) X(nearbyint) X(rint) X(round) X(sqrt) X(trunc)

// Standard functions that round to an integer type: result, name, rounding.
#define __CROSSLANE_INTEGER_ROUNDING_MATH(X) \
  X(long, lrint, rint) X(long long, llrint, rint) \
  X(long, lround, round) X(long long, llround, round)

// Standard functions whose other parameter is not a real: name, that parameter's type.
#define __CROSSLANE_EXPONENT_MATH(X) X(frexp, int *) X(ldexp, int) X(scalbln, long) X(scalbn, int)

// Functions that C++ lacks.
#define __CROSSLANE_UNARY_EXTRA_MATH(X) \
  X(cospi) X(cyl_bessel_i0) X(cyl_bessel_i1) X(erfcinv) X(erfcx) X(erfinv) X(j0) X(j1) \
  X(normcdf) X(normcdfinv) X(rcbrt) X(sinpi) X(y0) X(y1)

// clang-format on
