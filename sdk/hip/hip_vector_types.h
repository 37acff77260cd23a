/* The short vectors with the element-wise operators that HIP gives them. The operators are
   templates, so a program's own (CUDA's helper_math.h, say) take precedence. */
#pragma once

#include <vector_functions.h>

#if defined(__cplusplus) && __cplusplus >= 201103L
extern "C++" {
namespace __crosslane {

// Empty for other types, which keeps the operators away from them.
template <class __V> struct __vector_traits {};
template <class __V> using __element_of = typename __vector_traits<__V>::__element;
template <class __V> using __length_of = typename __vector_traits<__V>::__length;

template <int __n> struct __length_tag {};
template <class __T, int __n> struct __vector_of {
  using __element = __T;
  using __length = __length_tag<__n>;
};

#define __CROSSLANE_TRAITS(V, T, n)                                                                \
  template <> struct __vector_traits<V> : __vector_of<T, n> {};
#define __CROSSLANE_FAMILY(prefix, T)                                                              \
  __CROSSLANE_TRAITS(prefix##1, T, 1)                                                              \
  __CROSSLANE_TRAITS(prefix##2, T, 2)                                                              \
  __CROSSLANE_TRAITS(prefix##3, T, 3)                                                              \
  __CROSSLANE_TRAITS(prefix##4, T, 4)
__CROSSLANE_VECTOR_FAMILIES(__CROSSLANE_FAMILY)
#undef __CROSSLANE_TRAITS
#undef __CROSSLANE_FAMILY

// Calls __visit with each element of __a and the same element of __b.
#define __CROSSLANE_ZIP(n, ...)                                                                    \
  template <class __V, class __Visit>                                                              \
  __CROSSLANE_HOST_DEVICE void __zip(__V &__a, const __V &__b, __Visit &__visit,                   \
                                     __length_tag<n>) {                                            \
    __VA_ARGS__;                                                                                   \
  }
__CROSSLANE_ZIP(1, __visit(__a.x, __b.x))
__CROSSLANE_ZIP(2, __zip(__a, __b, __visit, __length_tag<1>()), __visit(__a.y, __b.y))
__CROSSLANE_ZIP(3, __zip(__a, __b, __visit, __length_tag<2>()), __visit(__a.z, __b.z))
__CROSSLANE_ZIP(4, __zip(__a, __b, __visit, __length_tag<3>()), __visit(__a.w, __b.w))
#undef __CROSSLANE_ZIP

template <class __V, class __Visit>
__CROSSLANE_HOST_DEVICE __Visit __zip(__V &__a, const __V &__b, __Visit __visit) {
  __zip(__a, __b, __visit, __length_of<__V>());
  return __visit;
}

template <class __T> struct __fill {
  __T __value;
  __CROSSLANE_HOST_DEVICE void operator()(__T &__a, __T) { __a = __value; }
};
template <class __V> __CROSSLANE_HOST_DEVICE __V __splat(__element_of<__V> __value) {
  __V __result{};
  __zip(__result, __result, __fill<__element_of<__V>>{__value});
  return __result;
}

struct __compare {
  bool __equal;
  template <class __T> __CROSSLANE_HOST_DEVICE void operator()(__T __a, __T __b) {
    __equal &= __a == __b;
  }
};

} // namespace __crosslane

#define __CROSSLANE_OPERATOR                                                                       \
  template <class __V, class __T = __crosslane::__element_of<__V>> __CROSSLANE_HOST_DEVICE
#define __CROSSLANE_SCALAR __crosslane::__element_of<__V>

// A scalar on either side stands for a vector full of it.
#define __CROSSLANE_WITH_SCALARS(Result, op)                                                       \
  __CROSSLANE_OPERATOR Result operator op(const __V &__a, __CROSSLANE_SCALAR __b) {                \
    return __a op __crosslane::__splat<__V>(__b);                                                  \
  }                                                                                                \
  __CROSSLANE_OPERATOR Result operator op(__CROSSLANE_SCALAR __a, const __V &__b) {                \
    return __crosslane::__splat<__V>(__a) op __b;                                                  \
  }

#define __CROSSLANE_BINARY(name, op)                                                               \
  namespace __crosslane {                                                                          \
  struct name {                                                                                    \
    template <class __T> __CROSSLANE_HOST_DEVICE void operator()(__T &__a, __T __b) {              \
      __a = __T(__a op __b);                                                                       \
    }                                                                                              \
  };                                                                                               \
  }                                                                                                \
  __CROSSLANE_OPERATOR __V operator op(const __V &__a, const __V &__b) {                           \
    __V __result = __a;                                                                            \
    __crosslane::__zip(__result, __b, __crosslane::name());                                        \
    return __result;                                                                               \
  }                                                                                                \
  __CROSSLANE_WITH_SCALARS(__V, op)                                                                \
  __CROSSLANE_OPERATOR __V &operator op## = (__V & __a, const __V &__b) {                          \
    return __a = __a op __b;                                                                       \
  }                                                                                                \
  __CROSSLANE_OPERATOR __V &operator op## = (__V & __a, __CROSSLANE_SCALAR __b) {                  \
    return __a = __a op __b;                                                                       \
  }

__CROSSLANE_BINARY(__plus, +)
__CROSSLANE_BINARY(__minus, -)
__CROSSLANE_BINARY(__times, *)
__CROSSLANE_BINARY(__divide, /)
__CROSSLANE_BINARY(__modulo, %)
__CROSSLANE_BINARY(__bit_and, &)
__CROSSLANE_BINARY(__bit_or, |)
__CROSSLANE_BINARY(__bit_xor, ^)
__CROSSLANE_BINARY(__shift_left, <<)
__CROSSLANE_BINARY(__shift_right, >>)

__CROSSLANE_OPERATOR bool operator==(const __V &__a, const __V &__b) {
  __V __copy = __a;
  return __crosslane::__zip(__copy, __b, __crosslane::__compare{true}).__equal;
}
__CROSSLANE_OPERATOR bool operator!=(const __V &__a, const __V &__b) { return !(__a == __b); }
__CROSSLANE_WITH_SCALARS(bool, ==)
__CROSSLANE_WITH_SCALARS(bool, !=)

// Subtracting from minus zero flips the sign of a floating-point zero too.
__CROSSLANE_OPERATOR __V operator-(const __V &__a) { return __T(-__T(0)) - __a; }
__CROSSLANE_OPERATOR __V operator~(const __V &__a) { return __a ^ __T(-1); }
__CROSSLANE_OPERATOR __V &operator++(__V &__a) { return __a = __a + __T(1); }
__CROSSLANE_OPERATOR __V &operator--(__V &__a) { return __a = __a - __T(1); }
__CROSSLANE_OPERATOR __V operator++(__V &__a, int) {
  const __V __before = __a;
  ++__a;
  return __before;
}
__CROSSLANE_OPERATOR __V operator--(__V &__a, int) {
  const __V __before = __a;
  --__a;
  return __before;
}

#undef __CROSSLANE_OPERATOR
#undef __CROSSLANE_SCALAR
#undef __CROSSLANE_WITH_SCALARS
#undef __CROSSLANE_BINARY
}
#endif
