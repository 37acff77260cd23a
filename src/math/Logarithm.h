// Logarithms and pow. Each splits its argument as 2^e m, with m from sqrt(1/2) to sqrt(2).
#pragma once

#include "Exponential.h"

namespace crosslane::math {

template <typename T> struct LogArgument {
  T mantissa;
  /// Also carries the logarithm of zero, infinity, NaN or a negative number.
  T exponent;
};

template <typename T> LogArgument<T> splitPositiveNormal(T x) {
  constexpr Bits<T> lowest = toBits(static_cast<T>(sqrt2 / 2));
  if constexpr (isFloat<T>) {
    const Bits<T> bits = toBits(x) - lowest;
    return {fromBits<T>((bits & fractionMask<T>)+lowest),
            static_cast<T>(static_cast<int>(bits) >> fractionBits<T>)};
  } else { // AVX2 has neither the signed shift nor the conversion for 64 bits.
    const Bits<T> bits = toBits(x) + (toBits(1.0) - lowest);
    return {fromBits<T>((bits & fractionMask<T>)+lowest),
            fromBits<T>(bits >> fractionBits<T> | toBits(0x1p52)) - (0x1p52 + exponentBias<T>)};
  }
}

template <typename T> LogArgument<T> splitForLog(T x) {
  LogArgument<T> parts = splitPositiveNormal(x);
  if (rarely(!((x >= smallestNormal<T>)&(x < infinity<T>)))) {
    parts = splitPositiveNormal(x * T(0x1p64));
    const T ofOthers = select(x == 0, -infinity<T>, select(x < 0, notANumber<T>, x));
    parts.exponent = select((x > 0) & (x < infinity<T>), parts.exponent - 64, ofOthers);
  }
  return parts;
}

/// log(1 + f) - f, as two factors for the caller to fuse with an addition.
template <typename T> struct LogExcess {
  T left;
  T right;
};

inline LogExcess<float> logExcess(float f) { return {f * f, polynomial(f, log1pTerms)}; }

// log(1 + f) is 2 atanh(s), and 2 s is f - s f.
inline LogExcess<double> logExcess(double f) {
  const double s = f / (2 + f);
  const double z = s * s;
  return {s, mulAdd(z, polynomial(z, atanhTerms), -f)};
}

template <typename T> T log(T x) {
  const auto [mantissa, exponent] = splitForLog(x);
  const T f = mantissa - 1;
  const auto [left, right] = logExcess(f);
  if constexpr (isFloat<T>) // Rounded to float, ln2 happens to be good to 28 bits.
    return mulAdd<T>(exponent, ln2, mulAdd(left, right, f));
  else
    return mulAdd(exponent, splitLn2<T>.high, f + mulAdd(left, right, exponent * splitLn2<T>.low));
}

template <typename T> T log1p(T x) {
  const Pair<T> sum = exactSum<T>(1, x);
  const auto [mantissa, exponent] = splitForLog(sum.high);
  const T f = mantissa - 1;
  const auto [left, right] = logExcess(f);
  const T small = mulAdd(exponent, splitLn2<T>.low, sum.low / sum.high);
  const T result = mulAdd(exponent, splitLn2<T>.high, f + mulAdd(left, right, small));
  return select(x == 0, x, select(isFinite(exponent), result, exponent));
}

/// log(mantissa) factor + small.
template <typename T> T scaledLog(T mantissa, Pair<T> factor, T small) {
  const T f = mantissa - 1;
  const auto [left, right] = logExcess(f);
  return fma(f, factor.high, mulAdd(left * right, factor.high, mulAdd(f, factor.low, small)));
}

template <typename T> T log2(T x) {
  constexpr Pair<T> factor = splitConstant<T>(log2OfE, 2.0355273740931033e-17);
  const auto [mantissa, exponent] = splitForLog(x);
  return exponent + scaledLog<T>(mantissa, factor, -0.0);
}

template <typename T> T log10(T x) {
  constexpr Pair<T> factor = splitConstant<T>(0.4342944819032518, 1.098319650216765e-17);
  const auto [mantissa, exponent] = splitForLog(x);
  return mulAdd(exponent, splitLog10Of2<T>.high,
                scaledLog(mantissa, factor, exponent * splitLog10Of2<T>.low));
}

/// The logarithm to 64 bits: pow multiplies its error by up to 745.
inline Pair<double> wideLog(double x) {
  constexpr Pair<double> twoThirds = {2.0 / 3, 3.700743415417188e-17};
  const auto [mantissa, exponent] = splitForLog(x);
  const auto [s, sError] = Pair<double>{mantissa - 1, -0.0} / orderedSum(1.0, mantissa);
  const Pair<double> square = exactProduct(s, s);
  const double z = square.high;
  const Pair<double> series = orderedSum(twoThirds.high, z * polynomial(z, wideAtanhTerms));
  const Pair<double> rest = square * s * Pair<double>{series.high, series.low + twoThirds.low};

  const Pair<double> leading = orderedSum(exponent * splitLn2<double>.high, 2 * s);
  const Pair<double> sum = orderedSum(leading.high, rest.high);
  const double slope = 2 * mulAdd(z, z + 1, 1.0);
  const double low = mulAdd(sError, slope, rest.low) + (leading.low + sum.low);
  return {sum.high, mulAdd(exponent, splitLn2<double>.low, low)};
}

inline double positivePow(double x, double y) { return exp(wideLog(x) * y); }

inline float positivePow(float x, double y) {
  const auto [mantissa, exponent] = splitForLog(x);
  const double s = (mantissa - 1.0) / (mantissa + 1.0);
  const double power = y * mulAdd<double>(s, polynomial(s * s, log2Terms), exponent);
  const double limited = clamp(power, lowestExponent<float>, highestExponent<float>);
  return static_cast<float>(normalExp2<float>(limited));
}

/// x^y from |x|^y, with the special cases of C.
template <typename T> T signedPow(T x, T y, T ofMagnitude) {
  const bool integer = trunc(y) == y;
  const bool odd = integer & (trunc(y / 2) != y / 2);
  T result = select<T>((abs(x) == 1) | (y == 0), 1, ofMagnitude);
  result = flipSign(result, select<Bits<T>>(odd, toBits(x), 0));
  result = select((x < 0) & (x > -infinity<T>)&!integer, notANumber<T>, result);
  // Where the exponent is the constant 2, as it often is, all but the product folds away.
  return select(y == 2, x * x, result);
}

template <typename T> T pow(T x, T y) { return signedPow(x, y, positivePow(abs(x), y)); }

/// Where n is a small constant, all but its product folds away.
template <typename T> T pown(T x, int n) {
  const T ofMagnitude = select<T>(n == 0, 1, positivePow(abs(x), n));
  const T result = flipSign(ofMagnitude, select<Bits<T>>((n & 1) != 0, toBits(x), 0));
  const T square = x * x;
  return select(n == 2, square,
                select(n == 3, square * x, select(n == 4, square * square, result)));
}

inline float positiveRoot(float x, int n) { return positivePow(x, 1.0 / n); }

inline double positiveRoot(double x, int n) {
  return exp(wideLog(x) / Pair<double>{static_cast<double>(n), 0});
}

template <typename T> T rootn(T x, int n) {
  const bool odd = (n & 1) != 0;
  const T result = flipSign(positiveRoot(abs(x), n), select<Bits<T>>(odd, toBits(x), 0));
  return select((n == 0) | ((x < 0) & !odd), notANumber<T>, result);
}

inline float fastPow(float x, float y) { return signedPow(x, y, exp2(y * log2(abs(x)))); }

} // namespace crosslane::math
