// The common functions on real numbers.

#include "builtins/Real.h"

namespace crosslane::builtins {

using math::select;

template <Real T> struct Common {
  using W = Wide<T>;

  // Unlike fmax and fmin these need not care for NaN, so each is one instruction.
  static T max(T x, T y) { return math::atLeast(x, y); }
  static T min(T x, T y) { return math::atMost(x, y); }

  static T clamp(T x, T low, T high) {
    return __builtin_elementwise_minnum(__builtin_elementwise_maxnum(widen(x), widen(low)),
                                        widen(high));
  }
  static T finite_clamp(T x, T low, T high) { return math::clamp(x, low, high); }

  static T degrees(T radians) { return radians * static_cast<W>(180 / math::pi); }
  static T radians(T degrees) { return degrees * static_cast<W>(math::pi / 180); }

  static T mix(T x, T y, T share) { return math::mulAdd<W>(widen(y) - x, share, x); }
  static T step(T edge, T x) { return select<T>(x < edge, 0, 1); }

  static T smoothstep(T low, T high, T x) {
    const W t = math::clamp<W>((widen(x) - low) / (widen(high) - low), 0, 1);
    return t * t * math::mulAdd<W>(t, -2, 3);
  }

  static T sign(T x) {
    return select<T>(math::isNan(x), 0, math::copysign(select<T>(x == 0, 0, 1), x));
  }
};

INSTANTIATE_FOR_REALS(Common);

} // namespace crosslane::builtins
