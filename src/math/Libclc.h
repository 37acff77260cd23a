// The functions that we take from libclc, by their OpenCL names.
#pragma once

// clang-format off
#define LIBCLC_UNARY(X) \
  X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(cosh) X(expm1) X(lgamma) X(log1p) \
  X(sinh) X(sinpi) X(cospi) X(logb)
#define LIBCLC_BINARY(X) X(atan2) X(fdim) X(fmod) X(nextafter) X(remainder)
// clang-format on

// In the global namespace, C++ mangles these as OpenCL does.
#define DECLARE(name)                                                                              \
  float name(float);                                                                               \
  double name(double);
LIBCLC_UNARY(DECLARE)
#undef DECLARE

#define DECLARE(name)                                                                              \
  float name(float, float);                                                                        \
  double name(double, double);
LIBCLC_BINARY(DECLARE)
#undef DECLARE

float modf(float, float *);
double modf(double, double *);
float remquo(float, float, int *);
double remquo(double, double, int *);

// For huge arguments only.
double sin(double);
double cos(double);
double tan(double);
