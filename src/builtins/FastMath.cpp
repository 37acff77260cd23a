// The float functions that trade accuracy for speed: native_, half_, and the relaxed_ variants that
// stand in for the full ones under -cl-fast-relaxed-math. None is less accurate than a GPU's.

#include "builtins/Real.h"

namespace crosslane::builtins {

namespace operation {
DECLARE_FLOAT(T, cos, (T))
DECLARE_FLOAT(T, exp2, (T))
DECLARE_FLOAT(T, log, (T))
DECLARE_FLOAT(T, log10, (T))
DECLARE_FLOAT(T, log2, (T))
DECLARE_FLOAT(T, sin, (T))
DECLARE_FLOAT(T, tan, (T))
DECLARE_FLOAT(T, fast_cos, (T))
DECLARE_FLOAT(T, fast_exp, (T))
DECLARE_FLOAT(T, fast_exp10, (T))
DECLARE_FLOAT(T, fast_log, (T))
DECLARE_FLOAT(T, fast_log10, (T))
DECLARE_FLOAT(T, fast_log2, (T))
DECLARE_FLOAT(T, fast_pow, (T, T))
DECLARE_FLOAT(T, fast_sin, (T))
DECLARE_FLOAT(T, fast_tan, (T))
} // namespace operation

#define NATIVE_AND_HALF(name, parameters, result)                                                  \
  float native_##name parameters { return result; }                                                \
  float half_##name parameters { return result; }

NATIVE_AND_HALF(divide, (float x, float y), x / y)
NATIVE_AND_HALF(exp, (float x), operation::fast_exp(x))
NATIVE_AND_HALF(exp10, (float x), operation::fast_exp10(x))
NATIVE_AND_HALF(exp2, (float x), operation::exp2(x))
NATIVE_AND_HALF(recip, (float x), 1 / x)
NATIVE_AND_HALF(rsqrt, (float x), operation::fast_rsqrt(x))
NATIVE_AND_HALF(sqrt, (float x), math::sqrt(x))

// Near a zero, a GPU's own forms of these are further out than half_'s 8192 ulp.
#define NATIVE_AND_FULL(name)                                                                      \
  float native_##name(float x) { return operation::fast_##name(x); }                               \
  float half_##name(float x) { return operation::name(x); }

NATIVE_AND_FULL(cos)
NATIVE_AND_FULL(log)
NATIVE_AND_FULL(log10)
NATIVE_AND_FULL(log2)
NATIVE_AND_FULL(sin)
NATIVE_AND_FULL(tan)

float native_powr(float x, float y) { return operation::exp2(operation::fast_log2(x) * y); }
float half_powr(float x, float y) { return operation::exp2(operation::log2(x) * y); }

float relaxed_cos(float x) { return native_cos(x); }
float relaxed_sin(float x) { return native_sin(x); }
float relaxed_tan(float x) { return native_tan(x); }
float relaxed_rsqrt(float x) { return native_rsqrt(x); }
float relaxed_powr(float x, float y) { return native_powr(x, y); }
float relaxed_pow(float x, float y) { return operation::fast_pow(x, y); }

float relaxed_sincos(float x, float *cosine) {
  *cosine = native_cos(x);
  return native_sin(x);
}

} // namespace crosslane::builtins
