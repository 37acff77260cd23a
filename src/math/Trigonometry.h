// sin, cos and tan. Each takes whole quarter turns out of its argument's magnitude.
#pragma once

#include "Coefficients.h"
#include "Libclc.h"
#include "Pair.h"

namespace crosslane::math {

template <typename T> struct Angle {
  T rest;           ///< From -pi/4 to pi/4.
  Bits<T> quarters; ///< Only the low two bits count.
};

/// Beyond this, three parts of pi/2 are too few.
template <typename T> constexpr T hugeAngle = perType<T>(0x1p18, 0x1p40);

template <typename T> Angle<T> reduceAngle(T x) {
  constexpr T quarterTurn[] = {perType<T>(0x1.921fb6p0, 0x1.921fb54442d18p0),
                               perType<T>(-0x1.777a5cp-25, 0x1.1a62633145c07p-54),
                               perType<T>(-0x1.ee59dap-50, -0x1.f1976b7ed8fbcp-110)};
  T rest = abs(x);
  const T shifted = mulAdd<T>(rest, 2 / pi, shifter<T>);
  for (const T part : quarterTurn)
    rest = fma(shifted - shifter<T>, -part, rest);
  return {rest, toBits(shifted)};
}

template <typename T> T sinNearZero(T r) {
  return mulAdd(r * (r * r), polynomial(r * r, sinTerms<T>), r);
}

template <typename T> T cosNearZero(T r) {
  return mulAdd<T>(r * r, polynomial(r * r, cosTerms<T>), 1);
}

template <typename T> bool isOdd(Angle<T> angle) {
  return hasSignBit(fromBits<T>(angle.quarters << signPosition<T>));
}

/// The sine of the angle, negated if `sign` is negative.
template <typename T> T sinOf(Angle<T> angle, T sign) {
  const T value = select(isOdd(angle), cosNearZero(angle.rest), sinNearZero(angle.rest));
  return flipSign(value, (angle.quarters << (signPosition<T> - 1)) ^ toBits(sign));
}

template <typename T> T cosOf(Angle<T> angle) {
  const T value = select(isOdd(angle), sinNearZero(angle.rest), cosNearZero(angle.rest));
  return flipSign(value, (angle.quarters + 1) << (signPosition<T> - 1));
}

inline float tanOf(Angle<float> angle, float sign) { return sinOf(angle, sign) / cosOf(angle); }

// The bound for double leaves no room to round the sine and the cosine.
inline double tanOf(Angle<double> angle, double sign) {
  const double r = angle.rest;
  const double z = r * r;
  const Pair<double> sine = orderedSum(r, r * z * polynomial(z, sinTerms<double>));
  const Pair<double> cosine = orderedSum(1.0, z * polynomial(z, cosTerms<double>));
  const double ratio =
      rounded(select(isOdd(angle), cosine, sine) / select(isOdd(angle), sine, cosine));
  return flipSign(ratio, (angle.quarters << signPosition<double>)^toBits(sign));
}

template <typename T> T sin(T x);
template <typename T> T cos(T x);
template <typename T> T tan(T x);

// The back end calls these lane by lane. A huge float is mostly a modest double.
#define HUGE_ANGLE_PATH(name, huge)                                                                \
  [[gnu::noinline, gnu::const]] inline double huge(double x) { return ::name(x); }                 \
  [[gnu::noinline, gnu::const]] inline float huge(float x) {                                       \
    return static_cast<float>(name<double>(x));                                                    \
  }
HUGE_ANGLE_PATH(sin, hugeSin)
HUGE_ANGLE_PATH(cos, hugeCos)
HUGE_ANGLE_PATH(tan, hugeTan)
#undef HUGE_ANGLE_PATH

template <typename T> T sin(T x) {
  T result = sinOf(reduceAngle(x), x);
  if (rarely(abs(x) > hugeAngle<T>))
    result = hugeSin(x);
  return result;
}

template <typename T> T cos(T x) {
  T result = cosOf(reduceAngle(x));
  if (rarely(abs(x) > hugeAngle<T>))
    result = hugeCos(x);
  return result;
}

template <typename T> T tan(T x) {
  T result = tanOf(reduceAngle(x), x);
  if (rarely(abs(x) > hugeAngle<T>))
    result = hugeTan(x);
  return result;
}

template <typename T> void sincos(T x, T *sine, T *cosine) {
  const Angle<T> angle = reduceAngle(x);
  T sinX = sinOf(angle, x);
  T cosX = cosOf(angle);
  if (rarely(abs(x) > hugeAngle<T>)) {
    sinX = hugeSin(x);
    cosX = hugeCos(x);
  }
  *sine = sinX;
  *cosine = cosX;
}

/// Has no slow path: a huge angle loses its accuracy, but its sine stays within [-1, 1].
inline Angle<float> reduceRoughly(float x) {
  const auto [rest, quarters] = reduceAngle(x);
  return {clamp(rest, -1.0F, 1.0F), quarters};
}

inline float fastSin(float x) { return sinOf(reduceRoughly(x), x); }
inline float fastCos(float x) { return cosOf(reduceRoughly(x)); }
inline float fastTan(float x) { return tanOf(reduceRoughly(x), x); }

inline void fastSincos(float x, float *sine, float *cosine) {
  *sine = fastSin(x);
  *cosine = fastCos(x);
}

} // namespace crosslane::math
