// The vector unit's functions, which work within DST. Their template arguments mostly choose
// between approximations, and we always compute the function itself.
#pragma once

#include "steps.h"

__CROSSLANE_BEGIN
namespace crosslane::engine {

constexpr uint8_t facesOf(int mode) {
  return mode == ckernel::RC  ? 0b1111
         : mode == ckernel::R ? 0b0011
         : mode == ckernel::C ? 0b0101
                              : 1;
}

constexpr uint32_t bitsOf(float value) { return __builtin_bit_cast(uint32_t, value); }

constexpr float valueOfFloat16(uint32_t bits) {
  const uint32_t magnitude = bits & 0x7fff ? ((bits & 0x7fff) << 13) + (112 << 23) : 0;
  return __builtin_bit_cast(float, (bits & 0x8000) << 16 | magnitude);
}

inline void apply(const SfpuCall &call) { MATH((crosslane_tt_sfpu(&call))); }

inline void applyUnary(SfpuFunction function, int mode, uint32_t dst, uint32_t p = 0,
                       uint32_t q = 0, uint32_t r = 0) {
  apply({function, facesOf(mode), dst, {dst, dst, dst}, {p, q, r}});
}

inline void applyBinary(SfpuFunction function, int mode, uint32_t x, uint32_t y, uint32_t output) {
  apply({function, facesOf(mode), output, {x, y, y}, {}});
}

constexpr bool isInteger(tt::DataFormat format) {
  using enum tt::DataFormat;
  return format == Int32 || format == UInt32 || format == UInt16 || format == Int8 ||
         format == UInt8;
}

} // namespace crosslane::engine

namespace ckernel {

using __Sfpu = __engine::SfpuFunction;

#define __CROSSLANE_Unary0(name)                                                                   \
  template <auto...> void name(uint32_t dst, int mode = RC) {                                      \
    __engine::applyUnary(__Sfpu::name, mode, dst);                                                 \
  }
#define __CROSSLANE_Unary1(name)                                                                   \
  template <auto...> void name(uint32_t dst, uint32_t p, int mode = RC) {                          \
    __engine::applyUnary(__Sfpu::name, mode, dst, p);                                              \
  }
#define __CROSSLANE_Unary2(name)                                                                   \
  template <auto...> void name(uint32_t dst, uint32_t p, uint32_t q) {                             \
    __engine::applyUnary(__Sfpu::name, RC, dst, p, q);                                             \
  }
#define __CROSSLANE_Unary3(name)                                                                   \
  template <auto...> void name(uint32_t dst, uint32_t p, uint32_t q, uint32_t r) {                 \
    __engine::applyUnary(__Sfpu::name, RC, dst, p, q, r);                                          \
  }
#define __CROSSLANE_Binary(name)                                                                   \
  template <auto...> void name(uint32_t x, uint32_t y, uint32_t output, int mode = RC) {           \
    __engine::applyBinary(__Sfpu::name, mode, x, y, output);                                       \
  }                                                                                                \
  template <auto...> void name(uint32_t x, uint32_t y) { name(x, y, x); }
#define __CROSSLANE_Special(name)

#define SFPU(form, name, ...)                                                                      \
  __CROSSLANE_##form(name) template <auto...> void name##_init(uint32_t = 0, uint32_t = 0) {       \
    MATH((__engine::crosslane_tt_init_sfpu(__Sfpu::name)));                                        \
  }
#include <crosslane/tt/sfpu_functions.def>

#define __CROSSLANE_ALIAS(alias, name)                                                             \
  template <auto..., class... Arguments> void alias(Arguments... arguments) { name(arguments...); }
// clang-format off
__CROSSLANE_ALIAS(binop_with_scalar_tile_init, add_unary_tile_init)
__CROSSLANE_ALIAS(rounding_op_tile_init, floor_tile_init)
__CROSSLANE_ALIAS(fill_tile_init, fill_tile_bitcast_init)
__CROSSLANE_ALIAS(typecast_tile_init, float_to_integer_init)
__CROSSLANE_ALIAS(copy_dest_values_init, identity_tile_init)
__CROSSLANE_ALIAS(max_tile_init, binary_max_tile_init)
__CROSSLANE_ALIAS(binary_bitwise_tile_init, bitwise_and_binary_tile_init)
__CROSSLANE_ALIAS(binary_shift_tile_init, binary_left_shift_tile_init)
__CROSSLANE_ALIAS(power_iterative_tile_init, power_tile_init)
__CROSSLANE_ALIAS(floor_tile_float32, floor_tile)
__CROSSLANE_ALIAS(ceil_tile_float32, ceil_tile)
__CROSSLANE_ALIAS(trunc_tile_float32, trunc_tile)
__CROSSLANE_ALIAS(eqz_tile_uint16, eqz_tile_int32)
__CROSSLANE_ALIAS(eqz_tile_uint32, eqz_tile_int32)
__CROSSLANE_ALIAS(nez_tile_uint16, nez_tile_int32)
__CROSSLANE_ALIAS(nez_tile_uint32, nez_tile_int32)
__CROSSLANE_ALIAS(logical_not_unary_tile_int32, eqz_tile_int32)
__CROSSLANE_ALIAS(logical_not_unary_tile_uint16, eqz_tile_int32)
__CROSSLANE_ALIAS(logical_not_unary_tile_uint32, eqz_tile_int32)
__CROSSLANE_ALIAS(add_int32_tile, add_int_tile)
__CROSSLANE_ALIAS(add_uint16_tile, add_int_tile)
__CROSSLANE_ALIAS(add_uint32_tile, add_int_tile)
__CROSSLANE_ALIAS(sub_int32_tile, sub_int_tile)
__CROSSLANE_ALIAS(sub_uint16_tile, sub_int_tile)
__CROSSLANE_ALIAS(mul_uint16_tile, mul_int_tile)
__CROSSLANE_ALIAS(bitwise_and_uint16_binary_tile, bitwise_and_binary_tile)
__CROSSLANE_ALIAS(bitwise_or_uint16_binary_tile, bitwise_or_binary_tile)
__CROSSLANE_ALIAS(bitwise_xor_uint16_binary_tile, bitwise_xor_binary_tile)
// clang-format on

template <bool = false, bool = true, bool isScaled = false, auto...>
void exp_tile(uint32_t dst, int mode = RC, uint16_t bfloat16Scale = 0x3f80) {
  __engine::applyUnary(__Sfpu::exp_tile, mode, dst,
                       uint32_t{isScaled ? bfloat16Scale : 0x3f80U} << 16);
}

template <int mode = RC, bool = false> void sigmoid_tile(uint32_t dst) {
  __engine::applyUnary(__Sfpu::sigmoid_tile, mode, dst);
}

/// Older kernels pass a 16-bit float, and newer ones a 32-bit one.
template <bool = false> void log_with_base_tile(uint32_t dst, uint32_t scale) {
  __engine::applyUnary(__Sfpu::log_with_base_tile, RC, dst,
                       scale >> 16 ? scale : __engine::bitsOf(__engine::valueOfFloat16(scale)));
}

/// Older kernels pass an integer, and newer ones the bits of a float.
inline void power_tile(uint32_t dst, uint32_t exponent) {
  __engine::applyUnary(__Sfpu::power_tile, RC, dst,
                       exponent >> 23 ? exponent : __engine::bitsOf(exponent));
}

inline void power_iterative_tile(uint32_t dst, uint32_t exponent) { power_tile(dst, exponent); }

inline void round_tile(uint32_t dst, int32_t decimals) {
  __engine::applyUnary(__Sfpu::round_tile, RC, dst, __engine::bitsOf(decimals));
}

template <RoundingMode rounding = RoundingMode::None>
void rdiv_tile(uint32_t dst, uint32_t numerator, int mode = RC) {
  __engine::applyUnary(__Sfpu::rdiv_tile, mode, dst, numerator);
  if constexpr (rounding == RoundingMode::Trunc)
    trunc_tile(dst, mode);
  else if constexpr (rounding == RoundingMode::Floor)
    floor_tile(dst, mode);
}

inline void fill_tile(uint32_t dst, float value) {
  fill_tile_bitcast(dst, __engine::bitsOf(value));
}

inline void bitwise_not_tile(uint32_t dst, uint32_t = 0) {
  __engine::applyUnary(__Sfpu::bitwise_not_tile, RC, dst);
}

// A card takes the second tile of these from just after the first, whatever is passed.
inline void max_tile(uint32_t dst, uint32_t, int mode = RC) {
  binary_max_tile(dst, dst + 1, dst, mode);
}

inline void mask_tile(uint32_t dst, uint32_t, tt::DataFormat = tt::DataFormat::Float16_b) {
  __engine::applyBinary(__Sfpu::mask_tile, RC, dst, dst + 1, dst);
}

inline void mask_posinf_tile(uint32_t dst, uint32_t) {
  __engine::applyBinary(__Sfpu::mask_posinf_tile, RC, dst, dst + 1, dst);
}

template <tt::DataFormat format>
void where_tile(uint32_t condition, uint32_t ifTrue, uint32_t ifFalse, uint32_t output) {
  constexpr uint32_t testedBits = __engine::isInteger(format) ? ~0U : ~0U >> 1;
  __engine::apply({__Sfpu::where_tile, 0b1111, output, {condition, ifTrue, ifFalse}, {testedBits}});
}

template <tt::DataFormat format>
void addcmul_tile(uint32_t x, uint32_t y, uint32_t z, uint32_t output, uint32_t factor) {
  static_assert(!__engine::isInteger(format),
                "Crosslane does not support addcmul_tile on integers");
  __engine::apply({__Sfpu::addcmul_tile, 0b1111, output, {x, y, z}, {factor}});
}

template <tt::DataFormat> void copy_dest_values(uint32_t from, uint32_t to) {
  __engine::applyBinary(__Sfpu::identity_tile, RC, from, from, to);
}

__attribute__((unavailable("releases disagree on which way it copies; give it a DataFormat"))) void
copy_dest_values(uint32_t, uint32_t);

/// Between floats, and between integers, the packer does most of the conversion.
template <uint32_t fromFormat, uint32_t toFormat> void typecast_tile(uint32_t dst) {
  using enum tt::DataFormat;
  constexpr auto from = static_cast<tt::DataFormat>(fromFormat);
  constexpr auto to = static_cast<tt::DataFormat>(toFormat);
  if constexpr (__engine::isInteger(from) && !__engine::isInteger(to))
    __engine::applyUnary(from == UInt32 ? __Sfpu::uint32_to_float : __Sfpu::int32_to_float, RC,
                         dst);
  else if constexpr (__engine::isInteger(from) && to == UInt16)
    clamp_tile_int32(dst, 0, 0xffff);
  else if constexpr (__engine::isInteger(from))
    identity_tile(dst);
  else if constexpr (to == UInt16)
    __engine::applyUnary(__Sfpu::float_to_integer, RC, dst, 0, 0xffff, true);
  else if constexpr (to == UInt32)
    __engine::applyUnary(__Sfpu::float_to_integer, RC, dst, 0, ~0U);
  else if constexpr (__engine::isInteger(to))
    __engine::applyUnary(__Sfpu::float_to_integer, RC, dst, 1U << 31, ~0U >> 1);
  else
    __engine::applyUnary(to == Float16_b ? __Sfpu::float_to_bfloat16 : __Sfpu::identity_tile, RC,
                         dst);
}

} // namespace ckernel
__CROSSLANE_END
