// Tests of values, and choices by them.
#pragma once

namespace metal {

#define __CROSSLANE_TESTS(T)                                                                       \
  constexpr bool isfinite(T __x) { return __builtin_isfinite(__x); }                               \
  constexpr bool isinf(T __x) { return __builtin_isinf(__x); }                                     \
  constexpr bool isnan(T __x) { return __x != __x; }                                               \
  constexpr bool isnormal(T __x) { return __builtin_isnormal(__x); }                               \
  constexpr bool isordered(T __a, T __b) { return __a == __a && __b == __b; }                      \
  constexpr bool isunordered(T __a, T __b) { return !isordered(__a, __b); }                        \
  constexpr bool signbit(T __x) { return as_type<int>(float(__x)) < 0; }
__CROSSLANE_TESTS(float)
__CROSSLANE_TESTS(half)
#undef __CROSSLANE_TESTS

__CROSSLANE_VECTOR1(isfinite)
__CROSSLANE_VECTOR1(isinf)
__CROSSLANE_VECTOR1(isnan)
__CROSSLANE_VECTOR1(isnormal)
__CROSSLANE_VECTOR1(signbit)
__CROSSLANE_VECTOR2(isordered)
__CROSSLANE_VECTOR2(isunordered)

constexpr bool all(bool __x) { return __x; }
constexpr bool any(bool __x) { return __x; }

template <int _N, bool _Packed> constexpr bool all(vec<bool, _N, _Packed> __x) {
  return __x[0] & __x[1] & __x[_N - 2] & __x[_N - 1];
}

template <int _N, bool _Packed> constexpr bool any(vec<bool, _N, _Packed> __x) {
  return __x[0] | __x[1] | __x[_N - 2] | __x[_N - 1];
}

template <
    class _No, class _Yes, class _C,
    enable_if_t<is_arithmetic_v<__element_of<_No>> && is_arithmetic_v<__element_of<_Yes>>, int> = 0>
constexpr auto select(_No __no, _Yes __yes, _C __condition) {
  return __condition ? __yes : __no;
}

} // namespace metal
