// Vectors are classes: Clang's own would take `int4(floats)` for a cast of the bits.
#pragma once

__CROSSLANE_BEGIN

namespace std {

template <class _T> class initializer_list {
public:
  constexpr initializer_list() = default;
  constexpr size_t size() const { return __size; }
  constexpr const _T *begin() const { return __first; }
  constexpr const _T *end() const { return __first + __size; }

private:
  const _T *__first = nullptr;
  size_t __size = 0;
};

} // namespace std

namespace metal {

template <class _T, int _N, bool _Packed = false> struct vec;
template <class _T, int _N> using packed_vec = vec<_T, _N, true>;

/// The number of components, and their type. A scalar has one.
template <class _T> struct __shape {
  static constexpr int __count = 1;
  using __element = _T;
};
template <class _T, int _N, bool _Packed> struct __shape<vec<_T, _N, _Packed>> {
  static constexpr int __count = _N;
  using __element = _T;
  using __vector = vec<_T, _N>;
};
template <class _T> constexpr int __count_of = __shape<_T>::__count;
template <class _T> using __element_of = typename __shape<_T>::__element;

template <class _T> struct vec_elements : integral_constant<int, __count_of<_T>> {};

/// The first vector among the types, unpacked. Substitution fails if there is none.
template <class... _All> struct __first_vector {};
template <class _First, class... _Rest>
struct __first_vector<_First, _Rest...>
    : conditional_t<(__count_of<_First> > 1), __shape<_First>, __first_vector<_Rest...>> {};
template <class... _All> using __vector_of = typename __first_vector<_All...>::__vector;

/// Returns the vector of _N components, each the macro applied to a component's accessor.
#define __CROSSLANE_EACH(Result, F, ...)                                                           \
  if constexpr (_N == 2)                                                                           \
    return Result(F(.x, __VA_ARGS__), F(.y, __VA_ARGS__));                                         \
  else if constexpr (_N == 3)                                                                      \
    return Result(F(.x, __VA_ARGS__), F(.y, __VA_ARGS__), F(.z, __VA_ARGS__));                     \
  else if constexpr (_N == 4)                                                                      \
    return Result(F(.x, __VA_ARGS__), F(.y, __VA_ARGS__), F(.z, __VA_ARGS__), F(.w, __VA_ARGS__)); \
  else {                                                                                           \
    Result __result{};                                                                             \
    for (int __i = 0; __i < _N; ++__i)                                                             \
      __result[__i] = F([__i], __VA_ARGS__);                                                       \
    return __result;                                                                               \
  }

template <class _T, int _N> struct __components {
  __components() = default;
  constexpr __components(_T __all) : __items{} {
    for (_T &__item : __items)
      __item = __all;
  }
  constexpr _T &operator[](int __i) { return __items[__i]; }
  constexpr const _T &operator[](int __i) const { return __items[__i]; }

  _T __items[_N];
};

// A constant expression may not step from one member to the next.
#define __CROSSLANE_SUBSCRIPTS(...)                                                                \
  constexpr _T &operator[](int __i) {                                                              \
    return __builtin_is_constant_evaluated() ? (__VA_ARGS__) : (&x)[__i];                          \
  }                                                                                                \
  constexpr const _T &operator[](int __i) const {                                                  \
    return __builtin_is_constant_evaluated() ? (__VA_ARGS__) : (&x)[__i];                          \
  }
#define __CROSSLANE_COMPONENT(position, colour)                                                    \
  union {                                                                                          \
    _T position, colour;                                                                           \
  };

template <class _T> struct __components<_T, 2> {
  __components() = default;
  constexpr __components(_T __all) : x(__all), y(__all) {}
  constexpr __components(_T __x, _T __y) : x(__x), y(__y) {}
  __CROSSLANE_SUBSCRIPTS(__i == 0 ? x : y)

  __CROSSLANE_COMPONENT(x, r)
  __CROSSLANE_COMPONENT(y, g)
};

template <class _T> struct __components<_T, 3> {
  __components() = default;
  constexpr __components(_T __all) : x(__all), y(__all), z(__all) {}
  constexpr __components(_T __x, _T __y, _T __z) : x(__x), y(__y), z(__z) {}
  __CROSSLANE_SUBSCRIPTS(__i == 0 ? x : __i == 1 ? y : z)

  __CROSSLANE_COMPONENT(x, r)
  __CROSSLANE_COMPONENT(y, g)
  __CROSSLANE_COMPONENT(z, b)
};

template <class _T> struct __components<_T, 4> {
  __components() = default;
  constexpr __components(_T __all) : x(__all), y(__all), z(__all), w(__all) {}
  constexpr __components(_T __x, _T __y, _T __z, _T __w) : x(__x), y(__y), z(__z), w(__w) {}
  __CROSSLANE_SUBSCRIPTS(__i == 0 ? x : __i == 1 ? y : __i == 2 ? z : w)

  __CROSSLANE_COMPONENT(x, r)
  __CROSSLANE_COMPONENT(y, g)
  __CROSSLANE_COMPONENT(z, b)
  __CROSSLANE_COMPONENT(w, a)
};

#undef __CROSSLANE_COMPONENT
#undef __CROSSLANE_SUBSCRIPTS

#define __CROSSLANE_BETWEEN(at, op) __a at op __b at
#define __CROSSLANE_BEFORE(at, op) op __a at
#define __CROSSLANE_BINARY(Result, op)                                                             \
  friend constexpr Result operator op(_Vector __a, _Vector __b) {                                  \
    __CROSSLANE_EACH(Result, __CROSSLANE_BETWEEN, op)                                              \
  }
#define __CROSSLANE_UNARY(Result, op)                                                              \
  friend constexpr Result operator op(_Vector __a) {                                               \
    __CROSSLANE_EACH(Result, __CROSSLANE_BEFORE, op)                                               \
  }
#define __CROSSLANE_ARITHMETIC(F) F(+) F(-) F(*) F(/) F(%) F(&) F(|) F(^) F(<<) F(>>)

/// They are no templates, so that scalars and packed vectors convert.
template <class _T, int _N> struct __operators {
  using _Vector = vec<_T, _N>;
  using _Truths = vec<bool, _N>;

#define __CROSSLANE_OPERATOR(op) __CROSSLANE_BINARY(_Vector, op)
  __CROSSLANE_ARITHMETIC(__CROSSLANE_OPERATOR)
#undef __CROSSLANE_OPERATOR
  __CROSSLANE_BINARY(_Truths, ==)
  __CROSSLANE_BINARY(_Truths, !=)
  __CROSSLANE_BINARY(_Truths, <)
  __CROSSLANE_BINARY(_Truths, <=)
  __CROSSLANE_BINARY(_Truths, >)
  __CROSSLANE_BINARY(_Truths, >=)
  __CROSSLANE_BINARY(_Truths, &&)
  __CROSSLANE_BINARY(_Truths, ||)
  __CROSSLANE_UNARY(_Vector, +)
  __CROSSLANE_UNARY(_Vector, -)
  __CROSSLANE_UNARY(_Vector, ~)
  __CROSSLANE_UNARY(_Truths, !)
};

#undef __CROSSLANE_BINARY
#undef __CROSSLANE_UNARY

/// A component of the values, counted through all of them.
template <int _I, class _T, class _First, class... _Rest>
constexpr _T __pick(_First __first, _Rest... __rest) {
  if constexpr (_I >= __count_of<_First>)
    return __pick<_I - __count_of<_First>, _T>(__rest...);
  else if constexpr (__count_of<_First> > 1)
    return static_cast<_T>(__first[_I]);
  else
    return static_cast<_T>(__first);
}

template <class _T, int _N, bool _Packed>
struct alignas(_Packed ? alignof(_T) : sizeof(_T) << (32 - __builtin_clz(2 * _N - 1) - 1)) vec
    : __components<_T, _N>,
      __operators<_T, _N> {
  using __components<_T, _N>::__components;

  vec() = default;

  /// Braces may leave the last components out.
  constexpr vec(std::initializer_list<_T> __list)
      : vec(__from_list(__list.begin(), __list.size())) {}

  template <bool _Other, enable_if_t<_Other != _Packed, int> = 0>
  constexpr vec(vec<_T, _N, _Other> __other) : vec(__converted(__other)) {}

  template <class _U, bool _Other, enable_if_t<!is_same_v<_T, _U>, int> = 0>
  constexpr explicit vec(vec<_U, _N, _Other> __other) : vec(__converted(__other)) {}

  template <class... _Parts, enable_if_t<(sizeof...(_Parts) > 1 && sizeof...(_Parts) < _N &&
                                          (0 + ... + __count_of<_Parts>) == _N),
                                         int> = 0>
  constexpr vec(_Parts... __parts) : vec(__joined(__parts...)) {}

#define __CROSSLANE_ASSIGN(op)                                                                     \
  constexpr vec &operator op## = (vec<_T, _N> __other) { return *this = *this op __other; }
  __CROSSLANE_ARITHMETIC(__CROSSLANE_ASSIGN)
#undef __CROSSLANE_ASSIGN

  constexpr vec &operator++() { return *this += _T(1); }
  constexpr vec &operator--() { return *this -= _T(1); }
  constexpr vec operator++(int) {
    const vec __before = *this;
    ++*this;
    return __before;
  }
  constexpr vec operator--(int) {
    const vec __before = *this;
    --*this;
    return __before;
  }

  // The compiler declares here, as properties, the swizzles that the source has.
  __crosslane_swizzles;

private:
#define __CROSSLANE_CAST(at, ...) static_cast<_T>(__other at)
  template <class _Other> static constexpr vec __converted(_Other __other) {
    __CROSSLANE_EACH(vec, __CROSSLANE_CAST)
  }
#undef __CROSSLANE_CAST

  template <class... _Parts> static constexpr vec __joined(_Parts... __parts) {
    if constexpr (_N == 3)
      return vec(__pick<0, _T>(__parts...), __pick<1, _T>(__parts...), __pick<2, _T>(__parts...));
    else
      return vec(__pick<0, _T>(__parts...), __pick<1, _T>(__parts...), __pick<2, _T>(__parts...),
                 __pick<3, _T>(__parts...));
  }

  static constexpr vec __from_list(const _T *__items, size_t __count) {
    struct {
      const _T *__items;
      size_t __count;
      constexpr _T operator[](size_t __i) const { return __i < __count ? __items[__i] : _T(0); }
    } __padded{__items, __count};
    if constexpr (_N == 2)
      return vec(__padded[0], __padded[1]);
    else if constexpr (_N == 3)
      return vec(__padded[0], __padded[1], __padded[2]);
    else if constexpr (_N == 4)
      return vec(__padded[0], __padded[1], __padded[2], __padded[3]);
    else
      return __converted(__padded);
  }
};

#undef __CROSSLANE_ARITHMETIC
#undef __CROSSLANE_BETWEEN
#undef __CROSSLANE_BEFORE

/// Applies a function of scalars to each component of vectors of one length.
#define __CROSSLANE_CALL(at, ...) __function(__values at...)
template <class _Function, class _First, class... _Values>
constexpr auto __each_of(_Function __function, _First, _Values... __values) {
  constexpr int _N = __count_of<_First>;
  using _Result = vec<decltype(__function(__values[0]...)), _N>;
  __CROSSLANE_EACH(_Result, __CROSSLANE_CALL)
}
#undef __CROSSLANE_CALL

/// The same, where any of them may be a scalar or packed. It gives the function's own type.
#define __CROSSLANE_EACH_OF(name, ...)                                                             \
  __each_of([](auto... __parts) { return name(__parts...); }, _V(), __VA_ARGS__)

} // namespace metal

/// What the compiler calls for `truths ? yes : no`.
template <class _C, class _Yes, class _No>
constexpr auto __crosslane_choose(_C __truths, _Yes __yes, _No __no) {
  using _Scalar = decltype(true ? metal::__element_of<_Yes>() : metal::__element_of<_No>());
  using _V = metal::__vector_of<_Yes, _No, metal::vec<_Scalar, metal::__count_of<_C>>>;
  static_assert(metal::__count_of<_V> == metal::__count_of<_C>,
                "a vector condition needs values with as many components");
  return metal::__each_of([](bool __holds, auto __a, auto __b) { return __holds ? __a : __b; },
                          _V(), __truths, _V(__yes), _V(__no));
}

__CROSSLANE_END

#define __CROSSLANE_VECTOR(T, N)                                                                   \
  typedef metal::vec<T, N> T##N;                                                                   \
  typedef metal::vec<T, N, true> packed_##T##N;                                                    \
  namespace metal {                                                                                \
  using ::packed_##T##N;                                                                           \
  using ::T##N;                                                                                    \
  }
#define __CROSSLANE_VECTORS(T)                                                                     \
  __CROSSLANE_VECTOR(T, 2) __CROSSLANE_VECTOR(T, 3) __CROSSLANE_VECTOR(T, 4)

__CROSSLANE_VECTORS(bool)
__CROSSLANE_VECTORS(char)
__CROSSLANE_VECTORS(uchar)
__CROSSLANE_VECTORS(short)
__CROSSLANE_VECTORS(ushort)
__CROSSLANE_VECTORS(int)
__CROSSLANE_VECTORS(uint)
__CROSSLANE_VECTORS(long)
__CROSSLANE_VECTORS(ulong)
__CROSSLANE_VECTORS(half)
__CROSSLANE_VECTORS(bfloat)
__CROSSLANE_VECTORS(float)

#undef __CROSSLANE_VECTORS
#undef __CROSSLANE_VECTOR
