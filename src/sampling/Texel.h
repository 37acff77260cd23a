// Converts between a texel's bytes and its colour. Kernels and the host share this code. It
// branches only on the layout, which all of a kernel's threads have in common.
#pragma once

#include "sampling/Image.h"

#include <bit>

namespace crosslane::sampling {

template <typename T> using Four = T __attribute__((ext_vector_type(4)));
using Floats = Four<float>;
using Integers = Four<int32_t>;
using Words = Four<uint32_t>;

template <typename T> T clamp(T x, T low, T high) {
  x = x < high ? x : high;
  return x > low ? x : low;
}

/// Gathers one member of the four fields.
template <typename T> Four<T> each(const TexelLayout &layout, T Field::*member) {
  const auto &[red, green, blue, alpha] = layout.fields;
  return {red.*member, green.*member, blue.*member, alpha.*member};
}

/// The bits of each component; signed ones are extended.
inline Words loadFields(const TexelLayout &layout, const std::byte *row, uint32_t x) {
  const auto *words = reinterpret_cast<const uint32_t *>(row);
  if (layout.bytes == 16) {
    const uint32_t *texel = words + 4 * size_t{x};
    return {texel[0], texel[1], texel[2], texel[3]};
  }
  const Words shift = each(layout, &Field::shift);
  Words source;
  if (layout.bytes == 4)
    source = words[x];
  else if (layout.bytes == 8)
    source = shift < 32 ? Words(words[2 * size_t{x}]) : Words(words[2 * size_t{x} + 1]);
  else if (layout.bytes == 2)
    source = reinterpret_cast<const uint16_t *>(row)[x];
  else
    source = reinterpret_cast<const uint8_t *>(row)[x];
  const Words sign = each(layout, &Field::signBit);
  return ((source >> (shift & 31) & each(layout, &Field::mask)) ^ sign) - sign;
}

inline void storeFields(const TexelLayout &layout, std::byte *row, uint32_t x, Words fields) {
  auto *words = reinterpret_cast<uint32_t *>(row);
  if (layout.bytes == 16) {
    for (size_t component = 0; component < 4; ++component)
      words[4 * size_t{x} + component] = fields[component];
    return;
  }
  const Words shift = each(layout, &Field::shift);
  const Words placed = (fields & each(layout, &Field::storeMask)) << (shift & 31);
  const auto merge = [](Words parts) { return parts.r | parts.g | parts.b | parts.a; };
  if (layout.bytes == 4) {
    words[x] = merge(placed);
  } else if (layout.bytes == 8) {
    words[2 * size_t{x}] = merge(shift < 32 ? placed : 0);
    words[2 * size_t{x} + 1] = merge(shift < 32 ? 0 : placed);
  } else if (layout.bytes == 2) {
    reinterpret_cast<uint16_t *>(row)[x] = merge(placed);
  } else {
    reinterpret_cast<uint8_t *>(row)[x] = merge(placed);
  }
}

/// Fields of 0 give 0 in every encoding.
inline Floats decodeFloats(const TexelLayout &layout, const float *linearValues, Words fields) {
  if (layout.encoding == Encoding::Float)
    return std::bit_cast<Floats>(fields);
  if (layout.encoding == Encoding::Half) {
    const auto halves = __builtin_convertvector(fields, Four<uint16_t>);
    return __builtin_convertvector(__builtin_bit_cast(Four<_Float16>, halves), Floats);
  }
  const auto codes = std::bit_cast<Integers>(fields);
  const Floats steps = __builtin_convertvector(codes, Floats);
  const Floats fine = steps * each(layout, &Field::fineStep);
  const Floats colour = steps * each(layout, &Field::coarseStep) + fine;
  if (layout.encoding == Encoding::Srgb)
    return {linearValues[codes.r], linearValues[codes.g], linearValues[codes.b], colour.a};
  const float least = layout.isSigned() ? -1.0F : -__builtin_inff();
  return colour < least ? least : colour;
}

/// Rounds to nearest even. The caller applies the curve of an sRGB format.
inline Words encode(const TexelLayout &layout, Floats colour) {
  if (layout.encoding == Encoding::Float)
    return std::bit_cast<Words>(colour);
  if (layout.encoding == Encoding::Half) {
    const auto halves = __builtin_convertvector(colour, Four<_Float16>);
    return __builtin_convertvector(__builtin_bit_cast(Four<uint16_t>, halves), Words);
  }
  const Floats least = layout.isSigned() ? -1.0F : 0.0F;
  const Floats number = colour == colour ? colour : 0; // NOLINT(misc-redundant-expression): NaN.
  const Floats scaled = clamp<Floats>(number, least, 1.0F) * each(layout, &Field::greatest);
  return std::bit_cast<Words>(
      __builtin_convertvector(__builtin_elementwise_rint(scaled), Integers));
}

/// Saturates; the colour is signed if the format is.
inline Words encode(const TexelLayout &layout, Integers colour) {
  const Words sign = each(layout, &Field::signBit);
  if (layout.isSigned())
    return std::bit_cast<Words>(
        clamp(colour, std::bit_cast<Integers>(-sign), std::bit_cast<Integers>(sign - 1)));
  return __builtin_elementwise_min(std::bit_cast<Words>(colour), each(layout, &Field::mask));
}

} // namespace crosslane::sampling
