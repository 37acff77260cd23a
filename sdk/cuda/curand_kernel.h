// cuRAND's device API: distributions over the generators of random_engines.h.
#pragma once
#define CURAND_KERNEL_H_

#include "crosslane/device/random_engines.h"
#include "curand.h"

#include <math.h>

namespace __crosslane {

// Each is above 0, and at most 1.
__CROSSLANE_RANDOM float __uniform(unsigned __x) { return __x * 0x1p-32f + 0x1p-33f; }
__CROSSLANE_RANDOM float __uniform(unsigned long long __x) {
  return __uniform(unsigned(__x >> 32));
}
__CROSSLANE_RANDOM double __uniform_double(unsigned __x) { return __x * 0x1p-32 + 0x1p-32; }
__CROSSLANE_RANDOM double __uniform_double(unsigned long long __x) {
  return (__x >> 11) * 0x1p-53 + 0x1p-54;
}
__CROSSLANE_RANDOM double __uniform_double(unsigned __low, unsigned __high) {
  return (__low ^ 1ull * __high << 21) * 0x1p-53 + 0x1p-54;
}

template <class __State> __CROSSLANE_RANDOM double __fine_uniform(__State *__s) {
  const unsigned __low = curand(__s);
  return __uniform_double(__low, curand(__s));
}
__CROSSLANE_RANDOM double __fine_uniform(curandStateMRG32k3a *__s) {
  return __next(*__s) * 2.3283065498378288e-10;
}

// Box and Muller's transform.
__CROSSLANE_RANDOM float2 __normals(float __u, float __v) {
  const float __radius = sqrtf(-2 * logf(__u)), __angle = 6.2831855f * __v;
  return make_float2(__radius * sinf(__angle), __radius * cosf(__angle));
}
__CROSSLANE_RANDOM double2 __normals(double __u, double __v) {
  const double __radius = sqrt(-2 * log(__u)), __angle = 6.283185307179586 * __v;
  return make_double2(__radius * sin(__angle), __radius * cos(__angle));
}

// A quasirandom point must keep its place, so it goes through the inverse distribution.
template <class __Word> __CROSSLANE_RANDOM double __quasi_normal(__Word __x) {
  const bool __is_upper = __x >> (8 * sizeof __x - 1);
  const __Word __tail = __is_upper ? ~__x : __x;
  return (__is_upper ? -1 : 1) * normcdfinv((__tail + 0.5) * (sizeof __x == 4 ? 0x1p-32 : 0x1p-64));
}

} // namespace __crosslane

template <class __State> __CROSSLANE_RANDOM float curand_uniform(__State *__s) {
  return __crosslane::__uniform(curand(__s));
}
__CROSSLANE_RANDOM float curand_uniform(curandStateMRG32k3a *__s) {
  return float(__crosslane::__fine_uniform(__s));
}

template <class __State> __CROSSLANE_RANDOM double curand_uniform_double(__State *__s) {
  return __crosslane::__uniform_double(curand(__s));
}
__CROSSLANE_RANDOM double curand_uniform_double(curandStateXORWOW *__s) {
  return __crosslane::__fine_uniform(__s);
}
__CROSSLANE_RANDOM double curand_uniform_double(curandStateMRG32k3a *__s) {
  return __crosslane::__fine_uniform(__s);
}

template <class __State> __CROSSLANE_RANDOM float2 curand_normal2(__State *__s) {
  const float __first = curand_uniform(__s);
  return __crosslane::__normals(__first, curand_uniform(__s));
}
template <class __State> __CROSSLANE_RANDOM double2 curand_normal2_double(__State *__s) {
  const double __first = __crosslane::__fine_uniform(__s);
  return __crosslane::__normals(__first, __crosslane::__fine_uniform(__s));
}

#define __CROSSLANE_NORMALS(T, suffix)                                                             \
  template <class __State>                                                                         \
  __CROSSLANE_RANDOM auto curand_normal##suffix(__State *__s)                                      \
      -> decltype(void(__s->__spare), T()) {                                                       \
    if (!(__s->__spare.boxmuller_flag##suffix ^= 1))                                               \
      return __s->__spare.boxmuller_extra##suffix;                                                 \
    const T##2 __pair = curand_normal2##suffix(__s);                                               \
    __s->__spare.boxmuller_extra##suffix = __pair.y;                                               \
    return __pair.x;                                                                               \
  }                                                                                                \
  template <class __Word>                                                                          \
  __CROSSLANE_RANDOM T curand_normal##suffix(__crosslane_sobol<__Word> *__s) {                     \
    return T(__crosslane::__quasi_normal(curand(__s)));                                            \
  }                                                                                                \
  template <class __State>                                                                         \
  __CROSSLANE_RANDOM T curand_log_normal##suffix(__State *__s, T __mean, T __deviation) {          \
    return exp(__mean + __deviation * curand_normal##suffix(__s));                                 \
  }                                                                                                \
  template <class __State>                                                                         \
  __CROSSLANE_RANDOM T##2 curand_log_normal2##suffix(__State *__s, T __mean, T __deviation) {      \
    const T##2 __pair = curand_normal2##suffix(__s);                                               \
    return make_##T##2(exp(__mean + __deviation * __pair.x),                                       \
                       exp(__mean + __deviation * __pair.y));                                      \
  }
__CROSSLANE_NORMALS(float, )
__CROSSLANE_NORMALS(double, _double)
#undef __CROSSLANE_NORMALS

__CROSSLANE_RANDOM float4 curand_uniform4(curandStatePhilox4_32_10 *__s) {
  using __crosslane::__uniform;
  const uint4 __x = curand4(__s);
  return make_float4(__uniform(__x.x), __uniform(__x.y), __uniform(__x.z), __uniform(__x.w));
}
__CROSSLANE_RANDOM double2 curand_uniform2_double(curandStatePhilox4_32_10 *__s) {
  const uint4 __x = curand4(__s);
  return make_double2(__crosslane::__uniform_double(__x.x, __x.y),
                      __crosslane::__uniform_double(__x.z, __x.w));
}
__CROSSLANE_RANDOM float4 curand_normal4(curandStatePhilox4_32_10 *__s) {
  const float4 __u = curand_uniform4(__s);
  const float2 __first = __crosslane::__normals(__u.x, __u.y),
               __second = __crosslane::__normals(__u.z, __u.w);
  return make_float4(__first.x, __first.y, __second.x, __second.y);
}

// Exact, and so not NVIDIA's numbers: by products for a small mean, and else by Hormann's
// transformed rejection.
template <class __State> __CROSSLANE_RANDOM unsigned curand_poisson(__State *__s, double __mean) {
  if (!(__mean >= 10)) {
    unsigned __count = 0;
    for (double __rest = exp(__mean); (__rest *= curand_uniform_double(__s)) > 1;)
      ++__count;
    return __count;
  }
  const double __b = 0.931 + 2.53 * sqrt(__mean), __a = 0.02483 * __b - 0.059;
  for (;;) {
    const double __u = curand_uniform_double(__s) - 0.5, __v = curand_uniform_double(__s);
    const double __edge = 0.5 - fabs(__u),
                 __k = floor((2 * __a / __edge + __b) * __u + __mean + 0.43);
    if (__k >= 0 && log(__v * (1.1239 + 1.1328 / (__b - 3.4)) / (__a / (__edge * __edge) + __b)) <=
                        __k * log(__mean) - __mean - lgamma(__k + 1))
      return unsigned(__k);
  }
}
