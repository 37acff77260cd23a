/* The complex arithmetic of cuComplex.h and hip_complex.h, for C and C++. */
#pragma once

#include <math.h>
#include <vector_types.h>

#define __CROSSLANE_COMPLEX static __attribute__((unused)) __CROSSLANE_HOST_DEVICE

/* One precision: Z is made of two T, and the functions' names end in f. */
#define __CROSSLANE_COMPLEX_PRECISION(api, Z, T, f)                                                \
  typedef T##2 Z;                                                                                  \
  __CROSSLANE_COMPLEX Z make_##Z(T __re, T __im) {                                                 \
    const Z __z = {__re, __im};                                                                    \
    return __z;                                                                                    \
  }                                                                                                \
  __CROSSLANE_COMPLEX T api##Creal##f(Z __z) { return __z.x; }                                     \
  __CROSSLANE_COMPLEX T api##Cimag##f(Z __z) { return __z.y; }                                     \
  __CROSSLANE_COMPLEX T api##Cabs##f(Z __z) { return hypot##f(__z.x, __z.y); }                     \
  __CROSSLANE_COMPLEX Z api##Conj##f(Z __z) { return make_##Z(__z.x, -__z.y); }                    \
  __CROSSLANE_COMPLEX Z api##Cadd##f(Z __a, Z __b) {                                               \
    return make_##Z(__a.x + __b.x, __a.y + __b.y);                                                 \
  }                                                                                                \
  __CROSSLANE_COMPLEX Z api##Csub##f(Z __a, Z __b) {                                               \
    return make_##Z(__a.x - __b.x, __a.y - __b.y);                                                 \
  }                                                                                                \
  __CROSSLANE_COMPLEX Z api##Cmul##f(Z __a, Z __b) {                                               \
    return make_##Z(__a.x * __b.x - __a.y * __b.y, __a.x * __b.y + __a.y * __b.x);                 \
  }                                                                                                \
  __CROSSLANE_COMPLEX Z api##Cfma##f(Z __a, Z __b, Z __c) {                                        \
    return make_##Z(__a.x * __b.x + __c.x - __a.y * __b.y, __a.x * __b.y + __c.y + __a.y * __b.x); \
  }                                                                                                \
  /* Dividing by the divisor's larger part first keeps its square in range. */                     \
  __CROSSLANE_COMPLEX Z api##Cdiv##f(Z __a, Z __b) {                                               \
    const T __size = fmax##f(fabs##f(__b.x), fabs##f(__b.y));                                      \
    const Z __mirror = make_##Z(__b.x / __size, -__b.y / __size);                                  \
    const Z __product = api##Cmul##f(__a, __mirror);                                               \
    const T __divisor = __b.x * __mirror.x - __b.y * __mirror.y;                                   \
    return make_##Z(__product.x / __divisor, __product.y / __divisor);                             \
  }

#define __CROSSLANE_COMPLEX_FUNCTIONS(api)                                                         \
  __CROSSLANE_COMPLEX_PRECISION(api, api##FloatComplex, float, f)                                  \
  __CROSSLANE_COMPLEX_PRECISION(api, api##DoubleComplex, double, )                                 \
  typedef float2 api##Complex;                                                                     \
  __CROSSLANE_COMPLEX float2 make_##api##Complex(float __re, float __im) {                         \
    return make_##api##FloatComplex(__re, __im);                                                   \
  }                                                                                                \
  __CROSSLANE_COMPLEX double2 api##ComplexFloatToDouble(float2 __z) {                              \
    return make_##api##DoubleComplex(__z.x, __z.y);                                                \
  }                                                                                                \
  __CROSSLANE_COMPLEX float2 api##ComplexDoubleToFloat(double2 __z) {                              \
    return make_##api##FloatComplex((float)__z.x, (float)__z.y);                                   \
  }
