// array and uniform.
#pragma once

namespace metal {

template <class _T, size_t _N> struct array {
  using value_type = _T;

  constexpr size_t size() const { return _N; }
  constexpr size_t max_size() const { return _N; }
  constexpr bool empty() const { return _N == 0; }

#define __CROSSLANE_ACCESS(...)                                                                    \
  constexpr __VA_ARGS__ _T &operator[](size_t __i) __VA_ARGS__ { return __elements[__i]; }         \
  constexpr __VA_ARGS__ _T &front() __VA_ARGS__ { return __elements[0]; }                          \
  constexpr __VA_ARGS__ _T &back() __VA_ARGS__ { return __elements[_N - 1]; }                      \
  constexpr __VA_ARGS__ _T *data() __VA_ARGS__ { return __elements; }                              \
  constexpr __VA_ARGS__ _T *begin() __VA_ARGS__ { return __elements; }                             \
  constexpr __VA_ARGS__ _T *end() __VA_ARGS__ { return __elements + _N; }
  __CROSSLANE_ACCESS()
  __CROSSLANE_ACCESS(const)
  __CROSSLANE_ACCESS(device)
  __CROSSLANE_ACCESS(const device)
  __CROSSLANE_ACCESS(threadgroup)
  __CROSSLANE_ACCESS(const threadgroup)
  __CROSSLANE_ACCESS(constant)
#undef __CROSSLANE_ACCESS

  _T __elements[_N > 0 ? _N : 1];
};

/// The compiler finds out for itself which values all threads share.
template <class _T> using uniform = _T;
template <class _T> constexpr _T make_uniform(_T __value) { return __value; }

} // namespace metal
