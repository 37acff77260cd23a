// SFPI's functions. Where a card may round stochastically, they round to the nearest.
#pragma once

#include "conditions.h"
#include "registers.h"

__CROSSLANE_BEGIN
namespace sfpi {

inline vInt exexp_nodebias(const vFloat &v) { return __Raw{v.bits >> 23 & 255}; }
inline vInt exexp(const vFloat &v) { return exexp_nodebias(v) - 127; }
/// With the hidden bit, and without.
inline vInt exman8(const vFloat &v) { return __Raw{(v.bits & __mantissaBits) | 1 << 23}; }
inline vInt exman9(const vFloat &v) { return __Raw{v.bits & __mantissaBits}; }

inline vFloat setexp(const vFloat &v, const vUInt &exponent) {
  return __Raw{(v.bits & ~__exponentBits) | (exponent.bits & 255) << 23};
}

inline vFloat setman(const vFloat &v, const vUInt &mantissa) {
  return __Raw{(v.bits & ~__mantissaBits) | (mantissa.bits & __mantissaBits)};
}

inline vFloat addexp(const vFloat &v, int32_t amount) {
  const vInt old = exexp_nodebias(v);
  return __Raw{old.bits == 255 ? v.bits : setexp(v, old + amount).bits};
}

template <class Vector> Vector setsgn(const Vector &v, const __vBase &sign) {
  return __Raw{(v.bits & ~__signBit) | (sign.bits & __signBit)};
}

template <class Vector> Vector setsgn(const Vector &v, int32_t sign) {
  return setsgn(v, vInt(sign & 1) << 31);
}

inline vFloat abs(const vFloat &v) { return setsgn(v, 0); }
inline vInt abs(const vInt &v) { return __Raw{__Ints(v.bits) < 0 ? -v.bits : v.bits}; }

inline vInt lz(const __vBase &v) {
  return __Raw{__builtin_elementwise_clzg(v.bits, __Words{} + 32)};
}

inline vInt lz_nosgn(const __vBase &v) { return lz({v.bits & ~__signBit}); }

/// To the left, or by a negative count to the right.
inline vUInt shft(const vUInt &v, const vInt &count) {
  return __Raw{__Ints(count.bits) < 0 ? (v >> -count).bits : (v << count).bits};
}

/// The integers of these conversions are a sign and a magnitude.
inline vFloat int32_to_float(const vInt &v, int = 1) {
  const auto magnitude = __builtin_convertvector(__Ints(v.bits & ~__signBit), __Floats);
  return __Raw{__Words(magnitude) | (v.bits & __signBit)};
}

inline vUInt __roundedTo(const vFloat &v, unsigned mantissa) {
  const __Words exponent = v.bits & __exponentBits;
  const __Words near = (v.bits + (1U << (22 - mantissa))) & ~0U << (23 - mantissa);
  return __Raw{exponent == 0                ? __Words{}
               : exponent == __exponentBits ? v.bits & ~__mantissaBits
                                            : near};
}

inline vUInt float_to_fp16a(const vFloat &v, int = 1) { return __roundedTo(v, 10); }
inline vUInt float_to_fp16b(const vFloat &v, int = 1) { return __roundedTo(v, 7); }

/// An even number of bits is for an unsigned result.
inline vUInt __saturated(const __vBase &magnitude, const __vBase &sign, unsigned bits) {
  const __Words kept = __builtin_elementwise_min(magnitude.bits, __Words{} + ((1U << bits) - 1));
  return __Raw{kept == 0 ? kept : kept | (sign.bits & (bits % 2 ? __signBit : 0))};
}

inline vUInt __fromFloat(const vFloat &v, unsigned bits) {
  const __Words limited = __builtin_elementwise_min(abs(v).bits, vFloat(65536.0F).bits);
  const __Ints halves = __builtin_convertvector(__Floats(limited) * 2, __Ints);
  return __saturated({__Words(halves + 1) >> 1}, v, bits);
}

inline vUInt float_to_uint8(const vFloat &v, int = 1) { return __fromFloat(v, 8); }
inline vUInt float_to_int8(const vFloat &v, int = 1) { return __fromFloat(v, 7); }
inline vUInt float_to_uint16(const vFloat &v, int = 1) { return __fromFloat(v, 16); }
inline vUInt float_to_int16(const vFloat &v, int = 1) { return __fromFloat(v, 15); }

inline vUInt __descaled(const vInt &v, const vUInt &places, unsigned bits) {
  return __saturated((((vUInt(v) << 1) >> places) + 1) >> 1, v, bits);
}

inline vUInt int32_to_uint8(const vInt &v, const vUInt &places, int = 1) {
  return __descaled(v, places, 8);
}

inline vUInt int32_to_int8(const vInt &v, const vUInt &places, int = 1) {
  return __descaled(v, places, 7);
}

/// The entry for magnitudes below 1, below 2, or the rest.
inline vUInt __entryFor(const vFloat &v, const __vBase &first, const __vBase &second,
                        const __vBase &third) {
  const auto size = __Floats(abs(v).bits);
  return __Raw{size < 1 ? first.bits : size < 2 ? second.bits : third.bits};
}

inline vFloat __fromTableByte(const vUInt &v) {
  const __Words bits = v.bits & 255;
  const __Words value = bits >> 7 << 31 | (127 - (bits >> 4 & 7)) << 23 | (bits & 15) << 19;
  return __Raw{bits == 255 ? __Words{} : value};
}

inline vFloat __fromTableHalf(const vUInt &v) {
  const __Words value = (v.bits & 0x8000) << 16 | (((v.bits & 0x7fff) << 13) + (112 << 23));
  return __Raw{(v.bits & 0x7c00) == 0x7c00 ? __Words{} : value};
}

// Piecewise linear functions of |v|. The forms with _sign give the line's sign, and the others v's.
inline vFloat lut_sign(const vFloat &v, const vUInt &l0, const vUInt &l1, const vUInt &l2) {
  const vUInt entry = __entryFor(v, l0, l1, l2);
  return __fromTableByte(entry >> 8) * abs(v) + __fromTableByte(entry);
}

inline vFloat lut2_sign(const vFloat &v, const vUInt &l0, const vUInt &l1, const vUInt &l2) {
  const vUInt entry = __entryFor(v, l0, l1, l2);
  return __fromTableHalf(entry >> 16) * abs(v) + __fromTableHalf(entry);
}

inline vFloat lut2_sign(const vFloat &v, const vFloat &a0, const vFloat &a1, const vFloat &a2,
                        const vFloat &b0, const vFloat &b1, const vFloat &b2) {
  return reinterpret<vFloat>(__entryFor(v, a0, a1, a2)) * abs(v) +
         reinterpret<vFloat>(__entryFor(v, b0, b1, b2));
}

inline vFloat lut2_sign(const vFloat &v, const vUInt &a01, const vUInt &a23, const vUInt &a45,
                        const vUInt &b01, const vUInt &b23, const vUInt &b45, int mode = 1) {
  const vUInt middle = __entryFor(v, vFloat(0.5F), vFloat(1.5F), vFloat(mode == 1 ? 3.0F : 4.0F));
  const vUInt places = vUInt(abs(v) >= reinterpret<vFloat>(middle)) << 4;
  return __fromTableHalf(__entryFor(v, a01, a23, a45) >> places) * abs(v) +
         __fromTableHalf(__entryFor(v, b01, b23, b45) >> places);
}

inline vFloat lut(const vFloat &v, const vUInt &l0, const vUInt &l1, const vUInt &l2) {
  return setsgn(lut_sign(v, l0, l1, l2), v);
}

template <class... Table> vFloat lut2(const vFloat &v, const Table &...table) {
  return setsgn(lut2_sign(v, table...), v);
}

template <class Vector> void vec_swap(Vector &a, Vector &b) {
  const Vector old = a;
  a = b;
  b = old;
}

/// It orders all types by sign and magnitude.
template <class Vector> void vec_min_max(Vector &least, Vector &greatest) {
  const vInt a = __Raw{__Ints(least.bits) < 0 ? least.bits ^ ~__signBit : least.bits};
  const vInt b = __Raw{__Ints(greatest.bits) < 0 ? greatest.bits ^ ~__signBit : greatest.bits};
  v_if(a > b) { vec_swap(least, greatest); }
  v_endif
}

/// Within each group of 8 lanes.
inline __Raw subvec_shflror1(const __vBase &v) {
  __Raw result;
  for (int lane = 0; lane < 32; ++lane)
    result.bits[lane] = v.bits[(lane & ~7) | ((lane - 1) & 7)];
  return result;
}

inline __Raw subvec_shflshr1(const __vBase &v) {
  return {(vConstTileId.bits & 15) == 0 ? __Words{} : subvec_shflror1(v).bits};
}

/// Transposes the 4x4 groups of 8 lanes.
template <class Vector> void subvec_transp(Vector &a, Vector &b, Vector &c, Vector &d) {
  const __vBase old[] = {a, b, c, d};
  __Raw turned[4];
  for (int vector = 0; vector < 4; ++vector)
    for (int lane = 0; lane < 32; ++lane)
      turned[vector].bits[lane] = old[lane / 8].bits[vector * 8 + lane % 8];
  a = turned[0];
  b = turned[1];
  c = turned[2];
  d = turned[3];
}

} // namespace sfpi

namespace ckernel::sfpu {

struct Converter {
  static float as_float(uint32_t bits) { return __builtin_bit_cast(float, bits); }
};

} // namespace ckernel::sfpu
__CROSSLANE_END

// Kernels count on the vendor's headers for this.
using namespace sfpi;
