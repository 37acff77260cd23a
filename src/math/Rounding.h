// Arithmetic in a named rounding mode. The processor stays in round-to-nearest: we find on which
// side of that result the exact one lies, and step to the neighbour if the mode asks for it.
#pragma once

#include "Pair.h"
#include "Representation.h"

namespace crosslane::math {

enum class Rounding : char { Nearest, TowardZero, Up, Down };

/// Where the exact result lies, seen from the nearest.
struct Side {
  bool below;
  bool above;
};

template <typename T> Side sideOf(T error) { return {error < 0, error > 0}; }

/// The sign of x y + z, even if that underflows: an exact zero is +0 whichever way we ask.
template <typename T> Side sideOf(T x, T y, T z) {
  const auto isNegative = [](T value) -> bool { return hasSignBit(value) & !isNan(value); };
  return {isNegative(fma(x, y, z)), isNegative(fma(-x, y, -z))};
}

template <Rounding mode, typename T> T adjust(T nearest, Side side) {
  const bool negative = hasSignBit(nearest);
  const bool down = mode == Rounding::Down || (mode == Rounding::TowardZero && !negative);
  const bool step = mode != Rounding::Nearest && select(down, side.below, side.above);
  const Bits<T> neighbour = select(down == negative, toBits(nearest) + 1, toBits(nearest) - 1);
  return select(step, fromBits<T>(neighbour), nearest);
}

// Rounding down, x - x is -0; so sums are then negated twice.

template <Rounding mode, typename T> T add(T x, T y) {
  const T nearest = mode == Rounding::Down ? -(-x - y) : x + y;
  const bool ordered = abs(x) >= abs(y);
  return adjust<mode>(nearest,
                      sideOf(orderedSum(select(ordered, x, y), select(ordered, y, x)).low));
}

template <Rounding mode, typename T> T subtract(T x, T y) { return add<mode>(x, -y); }

template <Rounding mode, typename T> T multiply(T x, T y) {
  return adjust<mode>(x * y, sideOf(x, y, -(x * y)));
}

template <Rounding mode, typename T> T divide(T x, T y) {
  return adjust<mode>(x / y, sideOf(-(x / y), abs(y), flipSign(x, toBits(y))));
}

template <Rounding mode, typename T> T reciprocal(T x) { return divide<mode, T>(1, x); }

template <Rounding mode, typename T> T squareRoot(T x) {
  return adjust<mode>(sqrt(x), sideOf(-sqrt(x), sqrt(x), abs(x)));
}

/// A number with the sign of the exact sum of the terms. They become an expansion whose parts do
/// not overlap (Shewchuk, 1997), so the last part that is not zero decides.
template <int count> double signOfSum(double (&terms)[count]) {
#pragma unroll
  for (int added = 1; added < count; ++added) {
#pragma unroll
    for (int part = 0; part < added; ++part) {
      const Pair<double> sum = exactSum(terms[added], terms[part]);
      terms[added] = sum.high;
      terms[part] = sum.low;
    }
  }
  double sign = 0;
  for (const double part : terms)
    sign = select(part != 0, part, sign);
  return sign;
}

/// A number with the sign of x y + z - nearest, for a finite `nearest` and x y other than 0.
inline double fmaError(double x, double y, double z, double nearest) {
  constexpr int gap = 200; // A term this many bits below the other counts by its sign alone.
  const Parts<double> left = split(x);
  const Parts<double> right = split(y);
  const Parts<double> addend = split(z);
  const int exponent = left.exponent + right.exponent;
  const int scale = select(z == 0, exponent, atLeast(exponent, addend.exponent - gap));
  const Pair<double> product = exactProduct(left.fraction, right.fraction);
  double terms[] = {product.low, product.high,
                    addend.fraction * powerOfTwo<double>(clamp(addend.exponent - scale, -gap, gap)),
                    -ldexp(nearest, -scale)};
  return signOfSum(terms);
}

template <Rounding mode, typename T> T fusedMultiplyAdd(T x, T y, T z) {
  const T nearest = mode == Rounding::Down ? -fma(-x, y, -z) : fma(x, y, z);
  const bool exact = (x == 0) | (y == 0) | !(isFinite(x) & isFinite(y) & isFinite(z));
  const double error = select<double>(isFinite(nearest), fmaError(x, y, z, nearest), -nearest);
  return adjust<mode>(nearest, sideOf(select(exact, 0.0, error)));
}

} // namespace crosslane::math
