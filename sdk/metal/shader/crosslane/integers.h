// The functions of integers. Those that floating-point types have too get their vector forms there.
#pragma once

namespace metal {

// Wide holds a product. The unsigned type is U.
#define __CROSSLANE_INTEGER(T, U, Wide)                                                            \
  constexpr T max(T __a, T __b) { return __a > __b ? __a : __b; }                                  \
  constexpr T min(T __a, T __b) { return __a < __b ? __a : __b; }                                  \
  constexpr T max3(T __a, T __b, T __c) { return max(max(__a, __b), __c); }                        \
  constexpr T min3(T __a, T __b, T __c) { return min(min(__a, __b), __c); }                        \
  constexpr T median3(T __a, T __b, T __c) { return max(min(__a, __b), min(max(__a, __b), __c)); } \
  constexpr T clamp(T __x, T __low, T __high) { return min(max(__x, __low), __high); }             \
  constexpr T abs(T __x) { return __x < 0 ? T(0 - U(__x)) : __x; }                                 \
  constexpr U absdiff(T __a, T __b) { return U(max(__a, __b)) - U(min(__a, __b)); }                \
  inline T addsat(T __a, T __b) { return __builtin_elementwise_add_sat(__a, __b); }                \
  inline T subsat(T __a, T __b) { return __builtin_elementwise_sub_sat(__a, __b); }                \
  constexpr T hadd(T __a, T __b) { return (__a >> 1) + (__b >> 1) + (__a & __b & 1); }             \
  constexpr T rhadd(T __a, T __b) { return (__a >> 1) + (__b >> 1) + ((__a | __b) & 1); }          \
  constexpr T clz(T __x) { return __builtin_clzg(U(__x), int(8 * sizeof(T))); }                    \
  constexpr T ctz(T __x) { return __builtin_ctzg(U(__x), int(8 * sizeof(T))); }                    \
  constexpr T popcount(T __x) { return __builtin_popcountg(U(__x)); }                              \
  inline T reverse_bits(T __x) { return __builtin_elementwise_bitreverse(U(__x)); }                \
  constexpr T mulhi(T __a, T __b) { return Wide(__a) * Wide(__b) >> 8 * sizeof(T); }               \
  constexpr T madhi(T __a, T __b, T __c) { return U(mulhi(__a, __b)) + U(__c); }                   \
  constexpr T madsat(T __a, T __b, T __c) {                                                        \
    const Wide __sum = Wide(__a) * Wide(__b) + __c;                                                \
    return __sum > numeric_limits<T>::max()   ? numeric_limits<T>::max()                           \
           : __sum < numeric_limits<T>::min() ? numeric_limits<T>::min()                           \
                                              : T(__sum);                                          \
  }                                                                                                \
  constexpr T rotate(T __x, T __by) {                                                              \
    constexpr uint __last = 8 * sizeof(T) - 1;                                                     \
    return U(__x) << (uint(__by) & __last) | U(__x) >> (-uint(__by) & __last);                     \
  }                                                                                                \
  constexpr T extract_bits(T __x, uint __offset, uint __bits) {                                    \
    constexpr uint __width = 8 * sizeof(T);                                                        \
    return __bits == 0 ? 0 : T(U(__x) << (__width - __offset - __bits)) >> (__width - __bits);     \
  }                                                                                                \
  constexpr T insert_bits(T __base, T __field, uint __offset, uint __bits) {                       \
    const U __mask = __bits == 0 ? 0 : ULONG_MAX >> (64 - __bits) << __offset;                     \
    return (U(__base) & ~__mask) | (U(__field) << __offset & __mask);                              \
  }

__CROSSLANE_INTEGER(char, uchar, int)
__CROSSLANE_INTEGER(int8_t, uchar, int)
__CROSSLANE_INTEGER(uchar, uchar, uint)
__CROSSLANE_INTEGER(short, ushort, int)
__CROSSLANE_INTEGER(ushort, ushort, uint)
__CROSSLANE_INTEGER(int, uint, long)
__CROSSLANE_INTEGER(uint, uint, ulong)
__CROSSLANE_INTEGER(long, ulong, __int128_t)
__CROSSLANE_INTEGER(ulong, ulong, __uint128_t)
#undef __CROSSLANE_INTEGER

// For operands that fit 24 bits, which is all that these are defined for.
constexpr int mul24(int __a, int __b) { return uint(__a) * uint(__b); }
constexpr uint mul24(uint __a, uint __b) { return __a * __b; }
constexpr int mad24(int __a, int __b, int __c) { return uint(__a) * uint(__b) + uint(__c); }
constexpr uint mad24(uint __a, uint __b, uint __c) { return __a * __b + __c; }

// Each defines the form of a function for vectors, among whose operands may be scalars.
#define __CROSSLANE_VECTOR1(name)                                                                  \
  template <class _A, class _V = __vector_of<_A>> constexpr auto name(_A __a) {                    \
    return __CROSSLANE_EACH_OF(name, __a);                                                         \
  }
#define __CROSSLANE_VECTOR2(name)                                                                  \
  template <class _A, class _B, class _V = __vector_of<_A, _B>>                                    \
  constexpr auto name(_A __a, _B __b) {                                                            \
    const _V __first = __a, __second = __b;                                                        \
    return __CROSSLANE_EACH_OF(name, __first, __second);                                           \
  }
#define __CROSSLANE_VECTOR3(name)                                                                  \
  template <class _A, class _B, class _C, class _V = __vector_of<_A, _B, _C>>                      \
  constexpr auto name(_A __a, _B __b, _C __c) {                                                    \
    const _V __first = __a, __second = __b, __third = __c;                                         \
    return __CROSSLANE_EACH_OF(name, __first, __second, __third);                                  \
  }

__CROSSLANE_VECTOR1(clz)
__CROSSLANE_VECTOR1(ctz)
__CROSSLANE_VECTOR1(popcount)
__CROSSLANE_VECTOR1(reverse_bits)
__CROSSLANE_VECTOR2(absdiff)
__CROSSLANE_VECTOR2(addsat)
__CROSSLANE_VECTOR2(subsat)
__CROSSLANE_VECTOR2(hadd)
__CROSSLANE_VECTOR2(rhadd)
__CROSSLANE_VECTOR2(mulhi)
__CROSSLANE_VECTOR2(mul24)
__CROSSLANE_VECTOR2(rotate)
__CROSSLANE_VECTOR3(madhi)
__CROSSLANE_VECTOR3(madsat)
__CROSSLANE_VECTOR3(mad24)

template <class _A, class _V = __vector_of<_A>>
constexpr _V extract_bits(_A __x, uint __offset, uint __bits) {
  return __each_of([=](auto __part) { return extract_bits(__part, __offset, __bits); }, _V(), __x);
}

template <class _A, class _V = __vector_of<_A>>
constexpr _V insert_bits(_A __base, __vector_of<_A> __field, uint __offset, uint __bits) {
  return __each_of([=](auto... __parts) { return insert_bits(__parts..., __offset, __bits); }, _V(),
                   __base, __field);
}

} // namespace metal
