// Block floats, many blocks at a time: element [i][lane] is the i-th of that lane's block.
#pragma once

#include "device/mncore/Inferred.h"
#include "device/mncore/numbers/Formats.h"

#include <array>
#include <limits>

namespace crosslane::mncore {

template <typename Format, size_t Size, size_t Lanes>
using Blocks = std::array<std::array<typename Format::Lane, Lanes>, Size>;

template <typename Format, size_t Size> struct BlockFormat {};

/// Calls `visit` with a value of the precision's BlockFormat.
void withBlockFormat(Precision precision, auto visit) {
  switch (precision) {
  case Precision::Double:
    return visit(BlockFormat<DoubleFormat, blockSizeOf(Precision::Double)>{});
  case Precision::Single:
    return visit(BlockFormat<SingleFormat, blockSizeOf(Precision::Single)>{});
  case Precision::PseudoSingle:
    return visit(BlockFormat<SingleFormat, blockSizeOf(Precision::PseudoSingle)>{});
  case Precision::Half:
    return visit(BlockFormat<HalfFormat, blockSizeOf(Precision::Half)>{});
  }
}

/// The element's fraction with its hidden bit, moved to the block's exponent.
template <typename Format, typename Lane = Format::Lane>
[[gnu::always_inline]] inline Lane alignedToBlock(Lane x, Lane common, bool carries, Lane dropped,
                                                  Lane raised, bool isExtended) {
  const Lane exponent = Format::exponentOf(x);
  const Lane distance = common - exponent;
  const bool isSmall = isExtended && distance >= halfExtension + raised + carries;
  const Lane shift = distance + 1 + dropped - (isSmall ? halfExtension : 0);
  const Lane rounded = shiftRounding<Lane>(Format::hiddenBit | Format::fractionOf(x),
                                           std::min<Lane>(shift, Format::fractionBits + 2));
  const Lane fraction = exponent == 0 ? 0 : rounded << dropped;
  const bool losesExponent = exponent == 0 ? isExtended && inferred::extendedZeroLosesExponent
                                           : isSmall || (isExtended && fraction == 0);
  const Lane finite = (losesExponent ? 0 : common << Format::fractionBits) | fraction;
  return (x & Format::sign) | (common >= Format::topExponent ? Format::infinity : finite);
}

/// Pseudo-single is the single format in blocks of 8.
template <typename Format, size_t Size, size_t Lanes>
[[gnu::always_inline]] inline void convertBlocks(Blocks<Format, Size, Lanes> &blocks,
                                                 BlockOptions options) {
  using Lane = Format::Lane;
  constexpr bool isHalf = Size == blockSizeOf(Precision::Half);
  constexpr Lane dropped = Size == blockSizeOf(Precision::PseudoSingle) ? pseudoSingleLoss : 0;
  // A half's fraction is shortened at its top, by a larger exponent.
  const Lane raised = isHalf ? Format::fractionBits - options.fractionBits : 0;
  const Lane ignored = (Lane{1} << (dropped + raised)) - 1;
  const auto carries = [&](Lane x) { return Format::fractionOf(~(x | ignored)) == 0; };

  std::array<Lane, Lanes> common{};
  for (const auto &elements : blocks)
    for (size_t lane = 0; lane < Lanes; ++lane) {
      const Lane exponent = Format::exponentOf(elements[lane]);
      common[lane] = std::max<Lane>(
          common[lane], exponent == 0 ? 0 : exponent + carries(elements[lane]) + raised);
    }
  for (auto &elements : blocks)
    for (size_t lane = 0; lane < Lanes; ++lane)
      elements[lane] = alignedToBlock<Format>(elements[lane], common[lane], carries(elements[lane]),
                                              dropped, raised, isHalf && options.isExtended);
}

/// Blocks of singles, pseudo-singles or halves as integers and a power of two. The sum of the
/// products of two blocks' terms is exact in a double.
template <typename Format, size_t Size, size_t Lanes> struct BlockTerms {
  static constexpr bool isHalf = Size == blockSizeOf(Precision::Half);
  static constexpr bool skipsBits = Size == blockSizeOf(Precision::Single);
  /// Where the multiplier skips the low bits' product, a second term takes that away and a third
  /// adds what stands in for it.
  static constexpr size_t count = skipsBits ? 3 * Size : Size;

  /// Of the two factors, one is the row.
  [[gnu::always_inline]] void decode(const Blocks<Format, Size, Lanes> &blocks, bool isRow) {
    std::array<uint32_t, Lanes> common{};
    for (size_t i = 0; i < Size; ++i)
      for (size_t lane = 0; lane < Lanes; ++lane) {
        const uint32_t x = blocks[i][lane];
        const uint32_t exponent = Format::exponentOf(x);
        common[lane] = inferred::blockExponent(common[lane], exponent);
        const auto withSign = [x](int32_t value) { return x & Format::sign ? -value : value; };
        const int32_t fraction = Format::fractionOf(x);
        if constexpr (isHalf) {
          terms[i][lane] = withSign(exponent == 0 ? fraction : fraction << halfExtension);
        } else if constexpr (skipsBits) {
          const int32_t low = fraction & ((1 << Format::skippedBits) - 1);
          terms[i][lane] = withSign(fraction);
          terms[Size + i][lane] = withSign(isRow ? -low : low);
          terms[2 * Size + i][lane] = withSign(low == 0 ? 0 : 1 << (Format::skippedBits - 1));
        } else {
          terms[i][lane] = withSign(fraction & -(1 << pseudoSingleLoss));
        }
      }
    constexpr uint64_t offset = DoubleFormat::bias - Format::bias - (Format::fractionBits - 1) -
                                (isHalf ? halfExtension : 0);
    for (size_t lane = 0; lane < Lanes; ++lane) {
      const uint64_t exponent = common[lane] == Format::topExponent ? DoubleFormat::topExponent
                                : common[lane] == 0                 ? 0
                                                                    : common[lane] + offset;
      scales[lane] = std::bit_cast<double>(exponent << DoubleFormat::fractionBits);
    }
  }

  std::array<std::array<double, Lanes>, count> terms;
  /// Zero and infinity stand for blocks of those.
  std::array<double, Lanes> scales;
};

/// Lane by lane, or one row with every lane. The scales are not yet applied.
template <typename Format, size_t Size, size_t RowLanes, size_t Lanes>
[[gnu::always_inline]] inline std::array<double, Lanes>
dotsOf(const BlockTerms<Format, Size, RowLanes> &row, const BlockTerms<Format, Size, Lanes> &x) {
  // Nothing here is rounded, so fusing changes no result.
#pragma clang fp contract(fast)
  using Doubles [[gnu::vector_size(Lanes * sizeof(double))]] = double;
  Doubles dots{};
  for (size_t term = 0; term < x.count; ++term) {
    if constexpr (RowLanes == 1)
      dots += row.terms[term][0] * __builtin_bit_cast(Doubles, x.terms[term]);
    else
      dots +=
          __builtin_bit_cast(Doubles, row.terms[term]) * __builtin_bit_cast(Doubles, x.terms[term]);
  }
  return __builtin_bit_cast(std::array<double, Lanes>, dots);
}

} // namespace crosslane::mncore
