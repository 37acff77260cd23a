// Kernels are instantiated for the type that they compute in. The types in memory are only known as
// they run, which costs a branch that all threads take alike.
#pragma once

#include "api/libraries/Failure.cuh"

#include <cstdint>
#include <cuda_fp8.h>
#include <type_traits>

#define ANYWHERE __host__ __device__

namespace crosslane::libraries {

using Index = int64_t;

template <typename R> struct Complex {
  Complex() = default;
  ANYWHERE constexpr Complex(R re, R im = 0) : re(re), im(im) {}
  template <typename Other> ANYWHERE explicit Complex(Complex<Other> z) : re(z.re), im(z.im) {}

  friend ANYWHERE Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
  friend ANYWHERE Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
  friend ANYWHERE Complex operator*(Complex a, Complex b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  friend ANYWHERE Complex operator/(Complex a, Complex b) {
    const R scale = 1 / (fabs(b.re) + fabs(b.im));
    const Complex unit = {b.re * scale, -b.im * scale};
    const Complex product = Complex(a.re * scale, a.im * scale) * unit;
    const R norm = unit.re * unit.re + unit.im * unit.im;
    return {product.re / norm, product.im / norm};
  }
  friend ANYWHERE bool operator==(Complex a, Complex b) { return a.re == b.re && a.im == b.im; }

  R re, im;
};

template <typename T> constexpr bool isComplex = false;
template <typename R> constexpr bool isComplex<Complex<R>> = true;

template <typename T> ANYWHERE T realPart(T x) { return x; }
template <typename R> ANYWHERE R realPart(Complex<R> z) { return z.re; }
template <typename T> ANYWHERE T imaginaryPart(T) { return 0; }
template <typename R> ANYWHERE R imaginaryPart(Complex<R> z) { return z.im; }
template <typename T> ANYWHERE T conjugate(T x) { return x; }
template <typename R> ANYWHERE Complex<R> conjugate(Complex<R> z) { return {z.re, -z.im}; }
/// BLAS's measure of size.
template <typename T> ANYWHERE auto oneNorm(T x) {
  return fabs(realPart(x)) + fabs(imaginaryPart(x));
}

template <typename T> using RealOf = decltype(realPart(T()));

template <typename T>
constexpr cudaDataType typeOf =
    std::is_same_v<RealOf<T>, float> ? (isComplex<T> ? CUDA_C_32F : CUDA_R_32F)
                                     : (isComplex<T> ? CUDA_C_64F : CUDA_R_64F);

/// Refuses a type that we cannot read.
inline size_t sizeOf(cudaDataType type) {
  switch (type) {
  case CUDA_R_8I:
  case CUDA_R_8F_E4M3:
  case CUDA_R_8F_E5M2:
    return 1;
  case CUDA_R_16F:
  case CUDA_R_16BF:
    return 2;
  case CUDA_R_32F:
  case CUDA_R_32I:
    return 4;
  case CUDA_R_64F:
  case CUDA_C_32F:
    return 8;
  case CUDA_C_64F:
    return 16;
  default:
    refuseUnsupported("that type of data in the math libraries");
  }
}

/// Calls `body` with a value of the type in which to compute with the given one. A double holds
/// every sum of 32-bit integers that does not overflow.
inline void withComputeType(cudaDataType type, auto body) {
  sizeOf(type);
  if (type == CUDA_C_32F)
    body(Complex<float>());
  else if (type == CUDA_C_64F)
    body(Complex<double>());
  else if (type == CUDA_R_64F || type == CUDA_R_32I)
    body(double());
  else
    body(float());
}

/// An array of any type.
struct Values {
  Values() = default;
  ANYWHERE Values(const void *data, cudaDataType type)
      : data(const_cast<void *>(data)), type(type) {}

  template <typename T> ANYWHERE T get(Index at) const {
    if (type == typeOf<T>)
      return as<T>(at);
    if constexpr (isComplex<T>)
      return as<RealOf<T>>(at);
    else if (type == CUDA_R_32F)
      return as<float>(at);
    else if (type == CUDA_R_16F)
      return float(as<__half>(at));
    else if (type == CUDA_R_16BF)
      return float(as<__nv_bfloat16>(at));
    else if (type == CUDA_R_32I)
      return as<int>(at);
    else if (type == CUDA_R_8I)
      return as<int8_t>(at);
    else
      return __half2float(__nv_cvt_fp8_to_halfraw(as<uint8_t>(at), smallFormat()));
  }

  template <typename T> ANYWHERE void set(Index at, T value) const {
    if (type == typeOf<T>)
      as<T>(at) = value;
    else if constexpr (isComplex<T>)
      as<RealOf<T>>(at) = value.re;
    else if (type == CUDA_R_32F)
      as<float>(at) = value;
    else if (type == CUDA_R_16F)
      as<__half>(at) = float(value);
    else if (type == CUDA_R_16BF)
      as<__nv_bfloat16>(at) = float(value);
    else if (type == CUDA_R_32I)
      as<int>(at) = Index(value);
    else if (type == CUDA_R_8I)
      as<int8_t>(at) = rint(fmin(fmax(value, T(-128)), T(127)));
    else
      as<uint8_t>(at) = __nv_cvt_float_to_fp8(value, __NV_SATFINITE, smallFormat());
  }

  /// Refuses a type that a `T` cannot stand for.
  template <typename T> void requireFits() const {
    sizeOf(type);
    const bool isOther = type == CUDA_R_64F || type == CUDA_C_32F || type == CUDA_C_64F;
    if (type != typeOf<T> && (isComplex<T> ? type != typeOf<RealOf<T>> : isOther))
      refuseUnsupported("that mixture of types in the math libraries");
  }

  void *data = nullptr;
  cudaDataType type = CUDA_R_32F;

private:
  template <typename T> ANYWHERE T &as(Index at) const { return static_cast<T *>(data)[at]; }
  ANYWHERE __nv_fp8_interpretation_t smallFormat() const {
    return type == CUDA_R_8F_E4M3 ? __NV_E4M3 : __NV_E5M2;
  }
};

/// A factor such as alpha, which the host reads at once unless it is on the device.
template <typename T> struct Scalar {
  Scalar(T value = 0) : value(value) {}
  Scalar(Values given, bool isOnDevice) : value(0) {
    require(given.data != nullptr);
    given.requireFits<T>();
    if (isOnDevice)
      onDevice = given;
    else
      value = given.get<T>(0);
  }

  ANYWHERE T get() const { return onDevice.data ? onDevice.get<T>(0) : value; }

  T value;
  Values onDevice;
};

/// Where beta is 0, the old value is not read, and may be anything.
template <typename T> ANYWHERE T plusScaled(T term, T beta, auto old) {
  return beta == T(0) ? term : term + beta * old();
}

} // namespace crosslane::libraries
