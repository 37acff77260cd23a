// The board's arithmetic as plain functions on bit patterns, in the library crosslane_vsm.
//
// A float has no NaNs or subnormals: an exponent of zeros is zero, and one of ones is infinity.
// Results are rounded once, to nearest even.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace crosslane::mncore {

/// Sign, exponent and fraction have 1/11/52, 1/8/23 or 1/6/9 bits. Pseudo-single exists only as a
/// block float: a single with 18 bits of fraction.
enum class Precision : uint8_t { Double, Single, PseudoSingle, Half };

constexpr unsigned bitsOf(Precision precision) {
  return precision == Precision::Double ? 64 : precision == Precision::Half ? 16 : 32;
}

/// How many block floats share an exponent, which is the length of one dot product.
constexpr unsigned blockSizeOf(Precision precision) {
  return precision == Precision::Half ? 16 : precision == Precision::PseudoSingle ? 8 : 4;
}

/// The precision in which products are added up.
constexpr Precision accumulatorOf(Precision precision) {
  return precision == Precision::Double ? Precision::Double : Precision::Single;
}

/// Exact.
double valueOf(Precision precision, uint64_t bits);
/// Keeps the sign of a zero. A NaN becomes an infinity.
uint64_t roundTo(Precision precision, double value);

inline uint16_t toHalf(float value) { return roundTo(Precision::Half, value); }
inline float fromHalf(uint16_t bits) { return static_cast<float>(valueOf(Precision::Half, bits)); }

/// x * y + z, as the vector instructions give it. z has the accumulator's precision.
uint64_t multiplyAdd(Precision precision, uint64_t x, uint64_t y, uint64_t z, Precision result);

/// Only halves have these choices: `hbfn/N` and `hbfe/N`.
struct BlockOptions {
  uint8_t fractionBits = 9;
  /// Whether small elements get an exponent that is 6 lower.
  bool isExtended = false;
};

/// Converts one block in place.
void toBlockFloats(Precision precision, std::span<uint64_t> block, BlockOptions options = {});
/// The values of one block. They are exact, unless a double's is below the normal range.
void fromBlockFloats(Precision precision, std::span<const uint64_t> block,
                     std::span<double> values);

/// One element of Ax + y, from a block of A's row and the block x.
uint64_t dotAdd(Precision precision, std::span<const uint64_t> row, std::span<const uint64_t> x,
                uint64_t y, Precision result);

/// c += a * transpose(b), where a is rows x depth, b is columns x depth, and all three are dense
/// and row-major. As on the matrix unit, the factors are rounded to `precision` (not Double) and
/// become block floats along the depth, and the blocks' dot products are added to c in turn.
void multiplyMatrices(Precision precision, const float *a, const float *b, float *c, size_t rows,
                      size_t columns, size_t depth);

/// One stage of a reduction's float addition: up to 8 terms, aligned with 3 guard bits.
uint64_t alignedSum(Precision precision, std::span<const uint64_t> terms, Precision result);

} // namespace crosslane::mncore
