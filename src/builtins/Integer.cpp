// The integer functions, with those of cl_khr_extended_bit_ops.

#include "builtins/Types.h"
#include "math/Arithmetic.h"

namespace crosslane::builtins {

using math::select;

/// The high half of a 128-bit product, from products that vector units have.
inline ulong highProduct(ulong x, ulong y) {
  constexpr ulong lowHalf = 0xffffffff;
  const ulong middle = (x >> 32) * (y & lowHalf) + ((x & lowHalf) * (y & lowHalf) >> 32);
  const ulong otherMiddle = (x & lowHalf) * (y >> 32) + (middle & lowHalf);
  return (x >> 32) * (y >> 32) + (middle >> 32) + (otherMiddle >> 32);
}

inline long highProduct(long x, long y) {
  const ulong left = x;
  const ulong right = y;
  return highProduct(left, right) - select<ulong>(x < 0, right, 0) - select<ulong>(y < 0, left, 0);
}

template <typename T> struct Integer {
  using U = Unsigned<T>;
  using Signed = __make_signed(U);
  static constexpr uint width = 8 * sizeof(T);
  static constexpr bool isSigned = T(-1) < 0;
  static constexpr T highest = U(-1) >> (isSigned ? 1 : 0);
  static constexpr T lowest = ~highest;
  /// Twice as wide, but for the widest types.
  using DoubleBits = UnsignedOfSize<width == 64 ? 8 : 2 * sizeof(T)>;
  using Double = __type_pack_element<isSigned, DoubleBits, __make_signed(DoubleBits)>;

  static T max(T x, T y) { return select(x < y, y, x); }
  static T min(T x, T y) { return select(y < x, y, x); }
  static T clamp(T x, T low, T high) { return min(max(x, low), high); }
  static U abs(T x) { return select<U>(x < T{0}, -U(x), x); }
  static U abs_diff(T x, T y) { return U(max(x, y)) - U(min(x, y)); }

  static T add_sat(T x, T y) { return __builtin_elementwise_add_sat(x, y); }
  static T sub_sat(T x, T y) { return __builtin_elementwise_sub_sat(x, y); }
  static T hadd(T x, T y) { return (x & y) + ((x ^ y) >> 1); }
  static T rhadd(T x, T y) { return (x | y) - ((x ^ y) >> 1); }

  static T clz(T x) { return __builtin_clzg(U(x), int{width}); }
  static T ctz(T x) { return __builtin_ctzg(U(x), int{width}); }
  static T popcount(T x) { return __builtin_popcountg(U(x)); }
  static T rotate(T x, T places) { return __builtin_elementwise_fshl(x, x, places); }

  static T mul_hi(T x, T y) {
    if constexpr (width == 64)
      return highProduct(x, y);
    else
      return Double(Double{x} * y) >> width;
  }

  static T mad_hi(T x, T y, T z) { return U(mul_hi(x, y)) + U(z); }

  static T mad_sat(T x, T y, T z) {
    if constexpr (width == 64) {
      const U low = U(x) * U(y) + U(z);
      const T high = U(mul_hi(x, y)) + (low < U(z)) - (isSigned & (Signed(z) < 0));
      const bool fits = high == (isSigned ? T(low) >> (width - 1) : 0);
      return select<T>(fits, low, select(isSigned & (Signed(high) < 0), lowest, highest));
    } else {
      return math::clamp<Double>(Double{x} * y + z, lowest, highest);
    }
  }

  static Double upsample(T high, U low)
    requires(width < 64)
  {
    return DoubleBits{U(high)} << width | low;
  }

  // Operands beyond 24 bits may give any result, so these give the plain product.
  static T mul24(T x, T y)
    requires(width == 32)
  {
    return U(x) * U(y);
  }
  static T mad24(T x, T y, T z)
    requires(width == 32)
  {
    return U(x) * U(y) + U(z);
  }

  static T bit_reverse(T x) { return __builtin_elementwise_bitreverse(x); }

  static T bitfield_insert(T base, T field, uint offset, uint count) {
    const U mask = bitfield_extract_unsigned(-1, 0, count) << offset % width;
    return (base & ~mask) | (U(field) << offset % width & mask);
  }

  static U bitfield_extract_unsigned(T base, uint offset, uint count) {
    const U atTop = U(base) << (width - offset - count) % width;
    return select<U>(count == 0, 0, atTop >> (width - count) % width);
  }

  static Signed bitfield_extract_signed(T base, uint offset, uint count) {
    const U signBit = U{1} << (count - 1) % width;
    return (bitfield_extract_unsigned(base, offset, count) ^ signBit) - signBit;
  }
};

INSTANTIATE_FOR_INTEGERS(Integer);

} // namespace crosslane::builtins
