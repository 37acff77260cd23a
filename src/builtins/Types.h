// OpenCL C's types, for the built-in library.
//
// The library is C++ for nvptx64. A built-in is a function with external linkage, or a static
// member of an explicitly instantiated class template, that has the built-in's name and parameters.
// Namespaces, qualifiers, _Atomic and address spaces play no part in the match: pointers arrive
// generic. Vector forms that work on each component alone are made from the scalar form when a
// program is linked (frontend/opencl/builtins).
#pragma once

namespace crosslane::builtins {

using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;
using half = _Float16;

template <typename T, int Count> using Vector [[clang::ext_vector_type(Count)]] = T;

template <typename T, typename... Candidates>
concept OneOf = (__is_same(T, Candidates) || ...);

template <typename T>
concept Real = OneOf<T, half, float, double>;

template <unsigned long Bytes>
using UnsignedOfSize = __type_pack_element<__builtin_ctzl(Bytes), uchar, ushort, uint, ulong>;

/// The unsigned integer type that is as large as T.
template <typename T> using Unsigned = UnsignedOfSize<sizeof(T)>;

/// As a built-in's last parameter, which programs do not pass: its `void *` parameters then match
/// pointers to any arithmetic or vector type, and this is that type's size.
enum class ElementBytes : ulong {};

} // namespace crosslane::builtins

#define INSTANTIATE_FOR_INTEGERS(Family)                                                           \
  template struct Family<char>;                                                                    \
  template struct Family<uchar>;                                                                   \
  template struct Family<short>;                                                                   \
  template struct Family<ushort>;                                                                  \
  template struct Family<int>;                                                                     \
  template struct Family<uint>;                                                                    \
  template struct Family<long>;                                                                    \
  template struct Family<ulong>

#define INSTANTIATE_FOR_REALS(Family)                                                              \
  template struct Family<half>;                                                                    \
  template struct Family<float>;                                                                   \
  template struct Family<double>
