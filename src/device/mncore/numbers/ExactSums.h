// Sums in the host's floats that lose nothing, so that the board's one rounding can follow.
#pragma once

#include "device/mncore/Inferred.h"
#include "device/mncore/numbers/Formats.h"

#include <cmath>
#include <limits>

namespace crosslane::mncore {

template <typename Real>
using FormatOf = std::conditional_t<sizeof(Real) == sizeof(float), SingleFormat, DoubleFormat>;

/// What `sum`, which is a + b rounded, lacks (Knuth's TwoSum).
template <typename Real> [[gnu::always_inline]] inline Real errorOfSum(Real a, Real b, Real sum) {
  const Real partOfB = sum - a;
  return (a - (sum - partOfB)) + (b - partOfB);
}

/// a + b, rounded to the odd neighbour unless it is exact. Rounding that to fewer bits is the same
/// as rounding the exact sum (Boldo and Melquiond, 2008). Infinities and NaNs come through.
template <typename Real> [[gnu::always_inline]] inline Real sumToOdd(Real a, Real b) {
  using Format = FormatOf<Real>;
  using Lane = Format::Lane;
  const Real sum = a + b;
  const Real error = errorOfSum(a, b, sum);
  const auto bits = std::bit_cast<Lane>(sum);
  const Lane overshot = (bits ^ std::bit_cast<Lane>(error)) >> (Format::bits - 1);
  return std::bit_cast<Real>(std::abs(error) > 0 ? (bits - overshot) | 1 : bits);
}

/// dot * scaleA * scaleB + y, for the dot product of two blocks' integers and a single y. It needs
/// BoardFloatMode.
template <typename Result>
[[gnu::always_inline]] inline uint32_t addScaled(double dot, double scaleA, double scaleB,
                                                 uint32_t y) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  static_assert(!inferred::isProductInfinite(true, true) && !inferred::isInfiniteSumNegative(true),
                "the comparisons below give zero and +inf for the NaNs of those cases");
  const double scale = scaleA * scaleB;
  const double product = scale < infinity ? dot * scale : scale == infinity ? infinity : 0;
  const uint32_t addend =
      (y & SingleFormat::sign) | std::min(SingleFormat::magnitudeOf(y), SingleFormat::infinity);
  const double odd = sumToOdd<double>(product, std::bit_cast<float>(addend));
  const double sum = odd < infinity ? odd : infinity;
  if constexpr (Result::bits == 32)
    return std::bit_cast<uint32_t>(static_cast<float>(sum) + 0.0F); // Which makes -0 into +0.
  else
    return Result::withoutNegativeZero(
        narrowed<DoubleFormat, Result>(std::bit_cast<uint64_t>(sum)));
}

} // namespace crosslane::mncore
