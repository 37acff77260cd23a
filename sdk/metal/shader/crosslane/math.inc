// One namespace's math. __CROSSLANE_IS_FAST says whether it may trade accuracy for speed.

#define __CROSSLANE_REAL1(name, ...)                                                               \
  inline float name(float __x) { return __VA_ARGS__; }                                             \
  inline half name(half __x) { return name(float(__x)); }                                          \
  __CROSSLANE_VECTOR1(name)
#define __CROSSLANE_REAL2(name, ...)                                                               \
  inline float name(float __x, float __y) { return __VA_ARGS__; }                                  \
  inline half name(half __x, half __y) { return name(float(__x), float(__y)); }                    \
  __CROSSLANE_VECTOR2(name)
#define __CROSSLANE_REAL3(name, ...)                                                               \
  inline float name(float __x, float __y, float __z) { return __VA_ARGS__; }                       \
  inline half name(half __x, half __y, half __z) {                                                 \
    return name(float(__x), float(__y), float(__z));                                               \
  }                                                                                                \
  __CROSSLANE_VECTOR3(name)
#define __CROSSLANE_LIBRARY(name) __CROSSLANE_REAL1(name, __operation::name(__x))
#if __CROSSLANE_IS_FAST
#define __CROSSLANE_MAYBE_FAST(name) __CROSSLANE_REAL1(name, __operation::fast_##name(__x))
#else
#define __CROSSLANE_MAYBE_FAST __CROSSLANE_LIBRARY
#endif

__CROSSLANE_LIBRARY(acos)
__CROSSLANE_LIBRARY(acosh)
__CROSSLANE_LIBRARY(asin)
__CROSSLANE_LIBRARY(asinh)
__CROSSLANE_LIBRARY(atan)
__CROSSLANE_LIBRARY(atanh)
__CROSSLANE_LIBRARY(cos)
__CROSSLANE_LIBRARY(cosh)
__CROSSLANE_LIBRARY(cospi)
__CROSSLANE_LIBRARY(exp2)
__CROSSLANE_LIBRARY(sin)
__CROSSLANE_LIBRARY(sinh)
__CROSSLANE_LIBRARY(sinpi)
__CROSSLANE_LIBRARY(tan)
__CROSSLANE_LIBRARY(tanh)
__CROSSLANE_LIBRARY(tanpi)
__CROSSLANE_MAYBE_FAST(exp)
__CROSSLANE_MAYBE_FAST(exp10)
__CROSSLANE_MAYBE_FAST(log)
__CROSSLANE_MAYBE_FAST(log10)
__CROSSLANE_MAYBE_FAST(log2)
__CROSSLANE_MAYBE_FAST(rsqrt)

__CROSSLANE_REAL1(abs, __builtin_fabsf(__x))
__CROSSLANE_REAL1(fabs, __builtin_fabsf(__x))
__CROSSLANE_REAL1(ceil, __builtin_ceilf(__x))
__CROSSLANE_REAL1(floor, __builtin_floorf(__x))
__CROSSLANE_REAL1(rint, __builtin_rintf(__x))
__CROSSLANE_REAL1(round, __builtin_roundf(__x))
__CROSSLANE_REAL1(trunc, __builtin_truncf(__x))
__CROSSLANE_REAL1(sqrt, __builtin_sqrtf(__x))
__CROSSLANE_REAL1(sign, __x > 0 ? 1.0f : __x < 0 ? -1.0f : __x == 0 ? __x : 0.0f)

__CROSSLANE_REAL2(atan2, __operation::atan2(__x, __y))
__CROSSLANE_REAL2(copysign, __builtin_copysignf(__x, __y))
__CROSSLANE_REAL2(divide, __x / __y)
__CROSSLANE_REAL2(fdim, __operation::fdim(__x, __y))
__CROSSLANE_REAL2(fmax, __builtin_fmaxf(__x, __y))
__CROSSLANE_REAL2(fmin, __builtin_fminf(__x, __y))
__CROSSLANE_REAL2(fmod, __operation::fmod(__x, __y))
__CROSSLANE_REAL2(max, __builtin_fmaxf(__x, __y))
__CROSSLANE_REAL2(min, __builtin_fminf(__x, __y))
__CROSSLANE_REAL2(pow, __operation::pow(__x, __y))
__CROSSLANE_REAL2(powr, __x < 0 ? NAN : __operation::pow(__builtin_fabsf(__x), __y))
__CROSSLANE_REAL2(step, __y < __x ? 0.0f : 1.0f)

__CROSSLANE_REAL3(clamp, fmin(fmax(__x, __y), __z))
__CROSSLANE_REAL3(fma, __builtin_fmaf(__x, __y, __z))
__CROSSLANE_REAL3(fmax3, fmax(fmax(__x, __y), __z))
__CROSSLANE_REAL3(fmin3, fmin(fmin(__x, __y), __z))
__CROSSLANE_REAL3(fmedian3, fmax(fmin(__x, __y), fmin(fmax(__x, __y), __z)))
__CROSSLANE_REAL3(max3, fmax3(__x, __y, __z))
__CROSSLANE_REAL3(min3, fmin3(__x, __y, __z))
__CROSSLANE_REAL3(median3, fmedian3(__x, __y, __z))
__CROSSLANE_REAL3(mix, __x + (__y - __x) * __z)
__CROSSLANE_REAL1(saturate, clamp(__x, 0.0f, 1.0f))
__CROSSLANE_REAL3(smoothstep, (__x = saturate((__z - __x) / (__y - __x)), __x * __x * (3 - 2 * __x)))

// The result is below 1 even for a tiny negative operand.
inline float fract(float __x) { return isnan(__x) ? __x : fmin(__x - floor(__x), 0x1.fffffep-1f); }
inline half fract(half __x) { return isnan(__x) ? __x : fmin(fract(float(__x)), 0x1.ffcp-1f); }
__CROSSLANE_VECTOR1(fract)

inline float nextafter(float __x, float __y) { return __operation::nextafter(__x, __y); }
inline half nextafter(half __x, half __y) {
  if (!(__x < __y || __x > __y))
    return __x == __y ? __y : __x + __y;
  if (__x == 0)
    return copysign(0x1p-24h, __y);
  return as_type<half>(ushort(as_type<ushort>(__x) + ((__x < __y) == (__x > 0) ? 1 : -1)));
}
__CROSSLANE_VECTOR2(nextafter)

inline int ilogb(float __x) { return __operation::ilogb(__x); }
inline int ilogb(half __x) { return __operation::ilogb(__x); }
__CROSSLANE_VECTOR1(ilogb)

#define __CROSSLANE_TWO_RESULTS(T)                                                                 \
  inline T ldexp(T __x, int __power) { return __operation::ldexp(__x, __power); }                  \
  inline T frexp(T __x, thread int &__power) { return __operation::frexp(__x, &__power); }         \
  inline T modf(T __x, thread T &__whole) {                                                        \
    __whole = trunc(__x);                                                                          \
    return copysign(isinf(__x) ? T(0) : T(__x - __whole), __x);                                    \
  }                                                                                                \
  inline T sincos(T __x, thread T &__cosine) {                                                     \
    float __first, __second;                                                                       \
    __operation::sincos(__x, &__first, &__second);                                                 \
    __cosine = __second;                                                                           \
    return __first;                                                                                \
  }
__CROSSLANE_TWO_RESULTS(float)
__CROSSLANE_TWO_RESULTS(half)

template <class _A, class _V = __vector_of<_A>> _V ldexp(_A __x, vec<int, __count_of<_A>> __power) {
  return __CROSSLANE_EACH_OF(ldexp, __x, __power);
}

#define __CROSSLANE_WITH_OUTPUT(name, ...)                                                         \
  template <class _A, class _V = __vector_of<_A>> _V name(_A __x, thread __VA_ARGS__ &__other) {   \
    _V __result;                                                                                   \
    _Pragma("unroll") for (int __i = 0; __i < __count_of<_A>; ++__i) __result[__i] =               \
        name(__x[__i], __other[__i]);                                                              \
    return __result;                                                                               \
  }
__CROSSLANE_WITH_OUTPUT(frexp, vec<int, __count_of<_A>>)
__CROSSLANE_WITH_OUTPUT(modf, __vector_of<_A>)
__CROSSLANE_WITH_OUTPUT(sincos, __vector_of<_A>)

// Geometry, which programs also ask for by namespace.
template <class _A, class _V = __vector_of<_A>> __element_of<_V> length(_A __x) {
  const vec<float, __count_of<_A>> __wide(__x);
  return sqrt(__dot(__wide, __wide));
}

template <class _A, class _B, class _V = __vector_of<_A, _B>>
__element_of<_V> distance(_A __a, _B __b) {
  return (length)(_V(__a) - _V(__b));
}

template <class _A, class _V = __vector_of<_A>> _V normalize(_A __x) {
  const vec<float, __count_of<_A>> __wide(__x);
  return _V(__wide * rsqrt(__dot(__wide, __wide)));
}

#undef __CROSSLANE_WITH_OUTPUT
#undef __CROSSLANE_TWO_RESULTS
#undef __CROSSLANE_MAYBE_FAST
#undef __CROSSLANE_LIBRARY
#undef __CROSSLANE_REAL1
#undef __CROSSLANE_REAL2
#undef __CROSSLANE_REAL3
#undef __CROSSLANE_IS_FAST
