// What the built-ins on real numbers share.
#pragma once

#include "builtins/Types.h"
#include "math/Arithmetic.h"

namespace crosslane::builtins {

/// The type that a T is computed in: halves are computed as floats.
template <Real T> using Wide = decltype(T{} + 0.0F);

template <Real T> Wide<T> widen(T x) { return x; }

/// The kernel IR's math operations, which each back end defines.
namespace operation {

#define DECLARE_AS(Type, suffix, Result, name, parameters)                                         \
  inline namespace suffix {                                                                        \
  using T = Type;                                                                                  \
  [[gnu::nothrow]] Result name parameters __asm__("crosslane.math." #name "." #suffix);            \
  }
#define DECLARE_FLOAT(...) DECLARE_AS(float, f32, __VA_ARGS__)
#define DECLARE_BOTH(...) DECLARE_FLOAT(__VA_ARGS__) DECLARE_AS(double, f64, __VA_ARGS__)

DECLARE_BOTH(T, rsqrt, (T))
DECLARE_FLOAT(T, fast_rsqrt, (T))

} // namespace operation

} // namespace crosslane::builtins
