// What every function of the library is built from, for float and double alike.
//
// The back end vectorises this code across threads. So a choice is a `select` of two finished
// values, conditions join with & and |, and a branch is either `rarely` taken or in cold code.
// A rare branch overrides a finished result and has no else, so the usual path needs no mask.
#pragma once

namespace crosslane::math {

template <typename T> constexpr bool isFloat = sizeof(T) == sizeof(float);

/// The first value for float, the second for double.
template <typename T> constexpr T perType(double forFloat, double forDouble) {
  return static_cast<T>(isFloat<T> ? forFloat : forDouble);
}

template <typename T> struct Format;
template <> struct Format<float> {
  using Bits = __UINT32_TYPE__;
};
template <> struct Format<double> {
  using Bits = __UINT64_TYPE__;
};
template <typename T> using Bits = typename Format<T>::Bits;

template <typename T> constexpr int fractionBits = isFloat<T> ? 23 : 52;
template <typename T> constexpr int exponentBias = isFloat<T> ? 127 : 1023;
template <typename T> constexpr int signPosition = sizeof(T) * 8 - 1;
template <typename T> constexpr Bits<T> signMask = Bits<T>{1} << signPosition<T>;
template <typename T> constexpr Bits<T> fractionMask = (Bits<T>{1} << fractionBits<T>)-1;
template <typename T> constexpr T infinity = __builtin_inf();
template <typename T> constexpr T notANumber = __builtin_nan("");
template <typename T> constexpr T smallestNormal = perType<T>(0x1p-126, 0x1p-1022);

/// Adding this rounds a small value to an integer, which the sum's low bits then hold.
template <typename T> constexpr T shifter = perType<T>(0x1.8p23, 0x1.8p52);

constexpr double pi = 3.14159265358979323846;
constexpr double sqrt2 = 1.41421356237309504880;
constexpr double ln2 = 0.69314718055994530942;
constexpr double log2OfE = 1.44269504088896340736;
constexpr double log2Of10 = 3.32192809488736234787;

template <typename T> constexpr Bits<T> toBits(T x) { return __builtin_bit_cast(Bits<T>, x); }
template <typename T> constexpr T fromBits(Bits<T> bits) { return __builtin_bit_cast(T, bits); }

template <typename T> T select(bool condition, T ifTrue, T ifFalse) {
  return condition ? ifTrue : ifFalse;
}

// A macro, because the hint must reach the branch before anything is inlined.
#define rarely(condition) __builtin_expect(condition, false)

template <typename T> T abs(T x) { return __builtin_elementwise_abs(x); }
template <typename T> T sqrt(T x) { return __builtin_elementwise_sqrt(x); }
template <typename T> T rint(T x) { return __builtin_elementwise_rint(x); }
template <typename T> T trunc(T x) { return __builtin_elementwise_trunc(x); }
template <typename T> T copysign(T x, T sign) { return __builtin_elementwise_copysign(x, sign); }
template <typename T> bool isNan(T x) { return __builtin_isnan(x); }
template <typename T> bool isFinite(T x) { return abs(x) < infinity<T>; }
template <typename T> bool hasSignBit(T x) { return (toBits(x) & signMask<T>) != 0; }

/// Negates x if the top bit of `sign` is set.
template <typename T> T flipSign(T x, Bits<T> sign) {
  return fromBits<T>(toBits(x) ^ (sign & signMask<T>));
}

// These keep a NaN in x, and are one instruction each.
template <typename T> T atMost(T x, T limit) { return select(limit < x, limit, x); }
template <typename T> T atLeast(T x, T limit) { return select(limit > x, limit, x); }
template <typename T> T clamp(T x, T low, T high) { return atMost(atLeast(x, low), high); }

/// x y + z with one rounding: a slow library call on processors that cannot fuse.
template <typename T> T fma(T x, T y, T z) { return __builtin_elementwise_fma(x, y, z); }

/// x y + z, fused where that is quicker.
template <typename T> T mulAdd(T x, T y, T z) {
#pragma clang fp contract(on)
  return x * y + z;
}

/// Horner's rule; the coefficients run from degree 0 up.
template <typename T, typename Coefficient, int count>
T polynomial(T x, const Coefficient (&coefficients)[count]) {
  T sum = coefficients[count - 1];
#pragma unroll
  for (int degree = count - 2; degree >= 0; --degree)
    sum = mulAdd(sum, x, static_cast<T>(coefficients[degree]));
  return sum;
}

} // namespace crosslane::math
