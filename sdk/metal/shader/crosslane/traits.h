// Type traits.
#pragma once

namespace metal {

template <class _T, _T _Value> struct integral_constant {
  using value_type = _T;
  using type = integral_constant;
  static constexpr _T value = _Value;
  constexpr operator _T() const { return _Value; }
  constexpr _T operator()() const { return _Value; }
};

template <bool _Value> using bool_constant = integral_constant<bool, _Value>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <bool, class _T = void> struct enable_if {};
template <class _T> struct enable_if<true, _T> {
  using type = _T;
};
template <bool _Holds, class _T = void> using enable_if_t = typename enable_if<_Holds, _T>::type;

template <bool, class _Yes, class _No> struct conditional {
  using type = _Yes;
};
template <class _Yes, class _No> struct conditional<false, _Yes, _No> {
  using type = _No;
};
template <bool _Holds, class _Yes, class _No>
using conditional_t = typename conditional<_Holds, _Yes, _No>::type;

template <class _T> struct remove_addrspace {
  using type = _T;
};
#define __CROSSLANE_SPACE(number)                                                                  \
  template <class _T> struct remove_addrspace<__attribute__((address_space(number))) _T> {         \
    using type = _T;                                                                               \
  };
__CROSSLANE_SPACE(1)
__CROSSLANE_SPACE(3)
__CROSSLANE_SPACE(4)
#undef __CROSSLANE_SPACE
template <class _T> using remove_addrspace_t = typename remove_addrspace<_T>::type;

#define __CROSSLANE_CHANGE(name, ...)                                                              \
  template <class _T> struct name {                                                                \
    using type = __VA_ARGS__;                                                                      \
  };                                                                                               \
  template <class _T> using name##_t = typename name<_T>::type;
__CROSSLANE_CHANGE(remove_const, __remove_const(_T))
__CROSSLANE_CHANGE(remove_volatile, __remove_volatile(_T))
__CROSSLANE_CHANGE(remove_cv, __remove_cv(_T))
__CROSSLANE_CHANGE(remove_reference, __remove_reference_t(_T))
__CROSSLANE_CHANGE(remove_pointer, __remove_pointer(_T))
__CROSSLANE_CHANGE(remove_extent, __remove_extent(_T))
__CROSSLANE_CHANGE(remove_all_extents, __remove_all_extents(_T))
__CROSSLANE_CHANGE(add_const, const _T)
__CROSSLANE_CHANGE(add_volatile, volatile _T)
__CROSSLANE_CHANGE(add_cv, const volatile _T)
__CROSSLANE_CHANGE(decay, __decay(_T))
__CROSSLANE_CHANGE(make_signed, __make_signed(_T))
__CROSSLANE_CHANGE(make_unsigned, __make_unsigned(_T))
__CROSSLANE_CHANGE(underlying_type, __underlying_type(_T))
#undef __CROSSLANE_CHANGE

#define __CROSSLANE_TEST(name)                                                                     \
  template <class _T> struct name : bool_constant<__##name(_T)> {};                                \
  template <class _T> constexpr bool name##_v = name<_T>::value;
__CROSSLANE_TEST(is_void)
__CROSSLANE_TEST(is_integral)
__CROSSLANE_TEST(is_floating_point)
__CROSSLANE_TEST(is_arithmetic)
__CROSSLANE_TEST(is_signed)
__CROSSLANE_TEST(is_unsigned)
__CROSSLANE_TEST(is_scalar)
__CROSSLANE_TEST(is_array)
__CROSSLANE_TEST(is_enum)
__CROSSLANE_TEST(is_class)
__CROSSLANE_TEST(is_union)
__CROSSLANE_TEST(is_pointer)
__CROSSLANE_TEST(is_reference)
__CROSSLANE_TEST(is_const)
__CROSSLANE_TEST(is_volatile)
__CROSSLANE_TEST(is_trivially_copyable)
#undef __CROSSLANE_TEST

#define __CROSSLANE_RELATION(name)                                                                 \
  template <class _A, class _B> struct name : bool_constant<__##name(_A, _B)> {};                  \
  template <class _A, class _B> constexpr bool name##_v = __##name(_A, _B);
__CROSSLANE_RELATION(is_same)
__CROSSLANE_RELATION(is_convertible)
__CROSSLANE_RELATION(is_base_of)
#undef __CROSSLANE_RELATION

template <class... _Tests> struct conjunction : bool_constant<(bool(_Tests::value) && ...)> {};
template <class... _Tests> struct disjunction : bool_constant<(bool(_Tests::value) || ...)> {};
template <class _Test> struct negation : bool_constant<!_Test::value> {};
template <class... _Tests> using _conjunction = conjunction<_Tests...>;
template <class... _Tests> using _disjunction = disjunction<_Tests...>;

template <class _T> _T &&declval();

} // namespace metal
