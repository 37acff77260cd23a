// Moving values between rows and tiles, and packing tiles in the block formats.
#pragma once

#include <crosslane/tt/host/base.h>

enum class TensorLayoutType : uint8_t { LIN_ROW_MAJOR, TILED_SWIZZLED, TILED_NFACES };
using PhysicalSize = std::array<uint32_t, 2>;

namespace crosslane::metalium {

/// `from` holds one matrix of that size, or several in a row.
void rearrange(std::span<const std::byte> from, void *to, std::size_t valueBytes, PhysicalSize size,
               TensorLayoutType fromLayout, TensorLayoutType toLayout);

/// `bits` is 8 or 4. A short exponent has 5 bits.
std::vector<uint32_t> packBlocks(std::span<const float> values, unsigned bits, bool isRowMajor,
                                 bool hasShortExponent);
std::vector<float> unpackBlocks(std::span<const uint32_t> tiles, unsigned bits, bool isRowMajor,
                                bool hasShortExponent);

template <class Values> std::vector<float> floatsOf(const Values &values) {
  std::vector<float> floats;
  for (const auto &value : values)
    floats.push_back(static_cast<float>(value));
  return floats;
}

} // namespace crosslane::metalium

/// The last two of `shape` are a matrix's rows and columns.
template <class T>
std::vector<T> convert_layout(ttsl::Span<const T> values, ttsl::Span<const uint32_t> shape,
                              TensorLayoutType from, TensorLayoutType to) {
  std::vector<T> result(values.size());
  const std::size_t rank = shape.size();
  const PhysicalSize size = {rank > 1 ? shape[rank - 2] : 1, rank > 0 ? shape[rank - 1] : 1};
  crosslane::metalium::rearrange(std::as_bytes(std::span<const T>(values)), result.data(),
                                 sizeof(T), size, from, to);
  return result;
}

#define CROSSLANE_TT_REARRANGE(name, from, to)                                                     \
  template <class T>                                                                               \
  std::vector<T> name(const std::vector<T> &values, uint32_t rows, uint32_t columns) {             \
    return convert_layout<T>(values, {rows, columns}, TensorLayoutType::from,                      \
                             TensorLayoutType::to);                                                \
  }
CROSSLANE_TT_REARRANGE(tilize_nfaces, LIN_ROW_MAJOR, TILED_NFACES)
CROSSLANE_TT_REARRANGE(untilize_nfaces, TILED_NFACES, LIN_ROW_MAJOR)
CROSSLANE_TT_REARRANGE(tilize_swizzled, LIN_ROW_MAJOR, TILED_SWIZZLED)
CROSSLANE_TT_REARRANGE(untilize_swizzled, TILED_SWIZZLED, LIN_ROW_MAJOR)
#undef CROSSLANE_TT_REARRANGE

#define CROSSLANE_TT_BLOCK_FORMAT(bits)                                                            \
  inline std::vector<uint32_t> pack_fp32_vec_as_bfp##bits##_tiles(ttsl::Span<const float> values,  \
                                                                  bool row_major, bool is_exp_a) { \
    return crosslane::metalium::packBlocks(values, bits, row_major, is_exp_a);                     \
  }                                                                                                \
  template <class T>                                                                               \
  std::vector<uint32_t> pack_as_bfp##bits##_tiles(ttsl::Span<const T> values, bool row_major,      \
                                                  bool is_exp_a) {                                 \
    return crosslane::metalium::packBlocks(crosslane::metalium::floatsOf(values), bits, row_major, \
                                           is_exp_a);                                              \
  }                                                                                                \
  inline std::vector<float> unpack_bfp##bits##_tiles_into_float_vec(                               \
      ttsl::Span<const uint32_t> tiles, bool row_major, bool is_exp_a) {                           \
    return crosslane::metalium::unpackBlocks(tiles, bits, row_major, is_exp_a);                    \
  }
CROSSLANE_TT_BLOCK_FORMAT(8)
CROSSLANE_TT_BLOCK_FORMAT(4)
#undef CROSSLANE_TT_BLOCK_FORMAT

constexpr uint32_t round_up_to_mul16(uint32_t value) { return tt::round_up(value, 16u); }
constexpr uint32_t round_up_to_mul32(uint32_t value) { return tt::round_up(value, 32u); }
