// The functions of floating-point numbers, in each of their three namespaces. Those of half are
// computed in float, and rounded once.
#pragma once

#define __METAL_PRECISE_MATH__ 0
#define __METAL_FAST_MATH__ 1
#ifdef __FAST_MATH__
#define __METAL_MAYBE_FAST_MATH__ __METAL_FAST_MATH__
#else
#define __METAL_MAYBE_FAST_MATH__ __METAL_PRECISE_MATH__
#endif

namespace metal {

template <class _T, int _N> constexpr _T __dot(vec<_T, _N> __a, vec<_T, _N> __b) {
  if constexpr (_N == 2)
    return __a.x * __b.x + __a.y * __b.y;
  else if constexpr (_N == 3)
    return __a.x * __b.x + __a.y * __b.y + __a.z * __b.z;
  else
    return __a.x * __b.x + __a.y * __b.y + __a.z * __b.z + __a.w * __b.w;
}

namespace precise {
#define __CROSSLANE_IS_FAST __METAL_PRECISE_MATH__
#include "math.inc"
} // namespace precise

namespace fast {
#define __CROSSLANE_IS_FAST __METAL_FAST_MATH__
#include "math.inc"
} // namespace fast

#define __CROSSLANE_IS_FAST __METAL_MAYBE_FAST_MATH__
#include "math.inc"

} // namespace metal
