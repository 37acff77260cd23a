// What the collectives of sub-groups and of work-groups are made of.
#pragma once

#include "builtins/Threads.h"

namespace crosslane::builtins {

template <typename T> constexpr T greatest() {
  if constexpr (Real<T>)
    return static_cast<T>(__builtin_inf());
  else
    return static_cast<T>(~0UL >> (64 - 8 * sizeof(T) + (T(-1) < 0)));
}

template <typename T> constexpr T least() {
  if constexpr (Real<T>)
    return -greatest<T>();
  else
    return static_cast<T>(~greatest<T>());
}

#define COMBINER(Name, unit, ...)                                                                  \
  template <typename T> struct Name {                                                              \
    static constexpr T identity = unit;                                                            \
    static T combine(T a, T b) { return static_cast<T>(__VA_ARGS__); }                             \
  }

/// Integers wrap, as their unsigned forms do.
template <typename T> auto wrapping(T value) {
  if constexpr (Real<T>)
    return value;
  else
    return static_cast<ulong>(value);
}

template <typename T> bool isNan(T value) {
  if constexpr (Real<T>)
    return __builtin_isunordered(value, value);
  else
    return false;
}

// A NaN loses to any number, as in fmin and fmax.
COMBINER(Min, greatest<T>(), b < a || isNan(a) ? b : a);
COMBINER(Max, least<T>(), b > a || isNan(a) ? b : a);
COMBINER(Add, 0, wrapping(a) + wrapping(b));
COMBINER(Mul, 1, wrapping(a) * wrapping(b));
COMBINER(And, static_cast<T>(~0UL), (a & b));
COMBINER(Or, 0, a | b);
COMBINER(Xor, 0, a ^ b);
#undef COMBINER

/// The value's bits, with zeros above them.
template <typename T> ulong packed(T value) {
  ulong bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  return bits;
}

template <typename T> T unpacked(ulong bits) {
  T value;
  __builtin_memcpy(&value, &bits, sizeof value);
  return value;
}

template <typename T> T shuffle(Lanes lanes, T value, uint lane) {
  const ulong bits = packed(value);
  const ulong low = warpShuffle(lanes, bits, lane);
  const ulong high = sizeof(T) == 8 ? warpShuffle(lanes, bits >> 32, lane) : 0;
  return unpacked<T>(high << 32 | low);
}

/// Combines the values up to each lane's own. All of the warp's threads must call it.
template <template <typename> class Operation, typename T> T scanWarp(T value) {
  for (uint reach = 1; reach < warpSize; reach *= 2) {
    const T earlier = shuffle(wholeWarp, value, laneIndex() - reach);
    const T both = Operation<T>::combine(earlier, value);
    value = laneIndex() >= reach ? both : value;
  }
  return value;
}

/// The same without the lane's own value, given the result of scanWarp.
template <template <typename> class Operation, typename T> T withoutOwn(T scanned) {
  const T earlier = shuffle(wholeWarp, scanned, laneIndex() - 1);
  return laneIndex() == 0 ? Operation<T>::identity : earlier;
}

} // namespace crosslane::builtins
