// bfloat16, and vectors of it. Until September 2025 it truncated, and took an integer as its bits.
#pragma once

#include <bit>
#include <crosslane/tt/host/base.h>
#include <functional>
#include <ostream>

namespace crosslane::metalium {
/// Uniform in [offset, offset + range), from std::mt19937.
std::vector<float> randomFloats(std::size_t count, float range, int seed, float offset);
} // namespace crosslane::metalium

#if defined(CROSSLANE_TT_2024) || defined(CROSSLANE_TT_TRUNCATING_BFLOAT16)
inline namespace metalium_truncating {

class bfloat16 {
public:
  static constexpr std::size_t SIZEOF = 2;

  bfloat16() = default;
  constexpr bfloat16(float value) : bits_(std::bit_cast<uint32_t>(value) >> 16) {}
  constexpr bfloat16(uint32_t bits) : bits_(bits) {}
  constexpr bfloat16(uint16_t bits) : bits_(bits) {}
  constexpr bfloat16(int bits) : bits_(bits) {}

  constexpr float to_float() const { return std::bit_cast<float>(uint32_t{bits_} << 16); }
  constexpr explicit operator float() const { return to_float(); }
  constexpr uint16_t to_uint16() const { return bits_; }
  constexpr uint16_t to_packed() const { return bits_; }

  bool operator==(const bfloat16 &) const = default;
  constexpr bfloat16 operator*(bfloat16 other) const { return to_float() * other.to_float(); }
  friend std::ostream &operator<<(std::ostream &stream, bfloat16 value) {
    return stream << value.bits_;
  }

private:
  uint16_t bits_;
};

#else
inline namespace metalium_rounding {

class bfloat16 {
public:
  static constexpr std::size_t SIZEOF = 2;

  bfloat16() = default;
  template <class T>
    requires std::is_arithmetic_v<T>
  constexpr bfloat16(T value) noexcept : bits_(nearest(static_cast<float>(value))) {}

  static constexpr bfloat16 truncate(float value) {
    return std::bit_cast<float>(std::bit_cast<uint32_t>(value) & 0xffff0000);
  }

  constexpr float to_float() const { return std::bit_cast<float>(uint32_t{bits_} << 16); }
  constexpr operator float() const { return to_float(); }
  constexpr uint16_t to_uint16() const { return bits_; }
  constexpr uint16_t to_packed() const { return bits_; }

  // Two of them give a third. Any other pair of operands, and any comparison, works on floats.
#define CROSSLANE_TT_ARITHMETIC(op)                                                                \
  template <std::same_as<bfloat16> T> constexpr bfloat16 operator op(T other) const {              \
    return to_float() op other.to_float();                                                         \
  }                                                                                                \
  constexpr bfloat16 &operator op## = (bfloat16 other) { return *this = *this op other; }
  CROSSLANE_TT_ARITHMETIC(+)
  CROSSLANE_TT_ARITHMETIC(-)
  CROSSLANE_TT_ARITHMETIC(*)
  CROSSLANE_TT_ARITHMETIC(/)
#undef CROSSLANE_TT_ARITHMETIC

private:
  static constexpr uint16_t nearest(float value) {
    const auto bits = std::bit_cast<uint32_t>(value);
    const bool isNan = (bits & 0x7fffffff) > 0x7f800000;
    return isNan ? 0x7fc0 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }

  uint16_t bits_;
};

#endif

inline uint32_t pack_two_bfloat16_into_uint32(std::pair<bfloat16, bfloat16> two) {
  return two.first.to_uint16() | uint32_t{two.second.to_uint16()} << 16;
}

inline std::pair<bfloat16, bfloat16> unpack_two_bfloat16_from_uint32(uint32_t word) {
  return {std::bit_cast<bfloat16>(static_cast<uint16_t>(word)),
          std::bit_cast<bfloat16>(static_cast<uint16_t>(word >> 16))};
}

inline std::vector<uint32_t>
pack_bfloat16_vec_into_uint32_vec(const std::vector<bfloat16> &values) {
  std::vector<uint32_t> words((values.size() + 1) / 2);
  for (std::size_t at = 0; at < values.size(); ++at)
    words[at / 2] |= uint32_t{values[at].to_uint16()} << at % 2 * 16;
  return words;
}

inline bfloat16 bfloat16_identity_transform(const bfloat16 &value) { return value; }

inline std::vector<bfloat16> unpack_uint32_vec_into_bfloat16_vec(
    const std::vector<uint32_t> &words,
    const std::function<bfloat16(const bfloat16 &)> &transform = bfloat16_identity_transform) {
  std::vector<bfloat16> values;
  values.reserve(2 * words.size());
  for (const uint32_t word : words) {
    const auto [low, high] = unpack_two_bfloat16_from_uint32(word);
    values.push_back(transform(low));
    values.push_back(transform(high));
  }
  return values;
}

inline std::vector<bfloat16> create_random_vector_of_bfloat16_native(std::size_t bytes, float range,
                                                                     int seed, float offset = 0) {
  const auto values = crosslane::metalium::randomFloats(bytes / 2, range, seed, offset);
  return {values.begin(), values.end()};
}

inline std::vector<uint32_t> create_random_vector_of_bfloat16(std::size_t bytes, int range,
                                                              int seed, float offset = 0) {
  return pack_bfloat16_vec_into_uint32_vec(
      create_random_vector_of_bfloat16_native(bytes / 4 * 4, range, seed, offset));
}

inline std::vector<uint32_t> create_random_vector_of_bfloat16_1_1(std::size_t bytes, int seed) {
  return create_random_vector_of_bfloat16(bytes, 2, seed, -1);
}

inline std::vector<uint32_t> create_random_vector_of_bfloat16_0_2(std::size_t bytes, int seed) {
  return create_random_vector_of_bfloat16(bytes, 2, seed);
}

inline std::vector<uint32_t> create_constant_vector_of_bfloat16(std::size_t bytes, float value) {
  return pack_bfloat16_vec_into_uint32_vec(std::vector<bfloat16>(bytes / 2, bfloat16(value)));
}

inline std::vector<bfloat16> create_identity_matrix(int rows, int columns, int ones) {
  std::vector<bfloat16> values(static_cast<std::size_t>(rows) * columns, bfloat16(0.0f));
  for (int at = 0; at < ones; ++at)
    values.at(static_cast<std::size_t>(at) * columns + at) = bfloat16(1.0f);
  return values;
}

} // namespace metalium_truncating or metalium_rounding

bool is_close(float a, float b, float relative = 0.01f, float absolute = 0.001f);
bool equal_within_absolute_tolerance(float a, float b, float tolerance);

/// Compares the bfloat16 values that are packed in the two, and prints the first that differ.
bool packed_uint32_t_vector_comparison(const std::vector<uint32_t> &a,
                                       const std::vector<uint32_t> &b,
                                       const std::function<bool(float, float)> &agree,
                                       int *failed_word = nullptr);
