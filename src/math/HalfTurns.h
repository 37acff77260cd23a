// sinpi, cospi and tanpi. Their argument counts half turns, so quarter turns come out of it
// exactly.
#pragma once

#include "Trigonometry.h"

namespace crosslane::math {

template <typename T> struct ExactAngle {
  Angle<T> angle;
  T error; ///< What rounding took from `angle.rest`.
};

template <typename T> ExactAngle<T> reduceHalfTurns(T x) {
  constexpr Pair<T> halfTurn = splitConstant<T>(pi, 1.2246467991473532e-16);
  const T withinTurn = mulAdd<T>(trunc(abs(x) / 2), -2, abs(x));
  const T shifted = mulAdd<T>(withinTurn, 2, shifter<T>);
  const Pair<T> rest = halfTurn * mulAdd<T>(shifted - shifter<T>, -0.5, withinTurn);
  return {{rest.high, toBits(shifted)}, rest.low};
}

/// The sine after some more quarter turns. A zero is positive.
template <typename T> T sinAfter(ExactAngle<T> exact, int moreQuarters) {
  const Angle<T> angle = {exact.angle.rest, exact.angle.quarters + moreQuarters};
  const T r = angle.rest;
  const T z = r * r;
  const T sine = r + mulAdd(r * z, polynomial(z, sinTerms<T>), exact.error);
  const T cosine = 1 + mulAdd(z, polynomial(z, cosTerms<T>), -r * exact.error);
  return flipSign(select(isOdd(angle), cosine, sine), angle.quarters << (signPosition<T> - 1)) + 0;
}

template <typename T> T sinpi(T x) { return flipSign(sinAfter(reduceHalfTurns(x), 0), toBits(x)); }
template <typename T> T cospi(T x) { return sinAfter(reduceHalfTurns(x), 1); }
template <typename T> T tanpi(T x) { return sinpi(x) / cospi(x); }

template <typename T> void sincospi(T x, T *sine, T *cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}

} // namespace crosslane::math
