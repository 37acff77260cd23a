#include "device/mncore/numbers/Reduction.h"

#include "device/mncore/Inferred.h"
#include "device/mncore/numbers/Formats.h"
#include "support/x86/Vectorised.h"

#include <cassert>
#include <vector>

namespace crosslane::mncore {
namespace {

using Terms = std::span<const LongWord *const>;
using Lanes = std::array<uint64_t, longestReduction>;

constexpr unsigned guardBits = 3;

/// One element of each long word: the one that is `shift` bits up.
template <typename Format> struct Elements {
  Terms terms;
  size_t count;
  unsigned shift;

  [[nodiscard]] Format::Lane at(const LongWord *term, size_t lane) const {
    return (term[lane] >> shift) & (~uint64_t{0} >> (64 - Format::bits));
  }
};

/// total * 2^scale, rounded.
template <typename Result>
[[gnu::always_inline]] inline uint64_t scaled(auto total, int64_t scale) {
  // The conversion is exact for singles and halves, and is the one rounding of doubles.
  const auto bits = std::bit_cast<uint64_t>(static_cast<double>(total));
  const int64_t exponent = static_cast<int64_t>(DoubleFormat::exponentOf(bits)) + scale;
  const uint64_t bounded = std::clamp<int64_t>(exponent, 0, DoubleFormat::topExponent);
  const uint64_t value = (bits & ~DoubleFormat::infinity) | bounded << DoubleFormat::fractionBits;
  return total == 0 ? 0 : Result::withoutNegativeZero(narrowed<DoubleFormat, Result>(value));
}

template <typename Format, typename Result> void addAligned(Elements<Format> elements, Lanes *out) {
  Lanes top;
  Lanes hasPositiveInfinity;
  Lanes totals;
  for (Lanes *lanes : {&top, &hasPositiveInfinity, &totals})
    std::fill_n(lanes->begin(), elements.count, 0);
  for (const LongWord *term : elements.terms)
    for (size_t lane = 0; lane < elements.count; ++lane) {
      const auto x = elements.at(term, lane);
      top[lane] = std::max<int64_t>(top[lane], Format::exponentOf(x));
      hasPositiveInfinity[lane] |= x >> Format::fractionBits == Format::topExponent;
    }
  for (const LongWord *term : elements.terms)
    for (size_t lane = 0; lane < elements.count; ++lane) {
      const auto x = elements.at(term, lane);
      const uint64_t exponent = Format::exponentOf(x);
      const uint64_t significand = exponent == 0 ? 0 : Format::hiddenBit | Format::fractionOf(x);
      const auto aligned = shiftRounding<uint64_t>(significand << guardBits,
                                                   std::min<int64_t>(top[lane] - exponent, 62));
      totals[lane] += x & Format::sign ? -aligned : aligned;
    }
  for (size_t lane = 0; lane < elements.count; ++lane) {
    const bool isNegative = inferred::isInfiniteSumNegative(hasPositiveInfinity[lane] != 0);
    const int64_t scale = top[lane] - Format::bias - Format::fractionBits - guardBits;
    (*out)[lane] = top[lane] == Format::topExponent
                       ? Result::infinity | (isNegative ? Result::sign : 0)
                       : scaled<Result>(static_cast<Format::Signed>(totals[lane]), scale);
  }
}

template <typename Format, typename Result>
void reduceElements(Reducer reducer, Elements<Format> elements, Lanes &out) {
  using Lane = Format::Lane;
  const auto fold = [&](auto combine) {
    for (size_t lane = 0; lane < elements.count; ++lane)
      out[lane] = elements.at(elements.terms[0], lane);
    for (const LongWord *term : elements.terms.subspan(1))
      for (size_t lane = 0; lane < elements.count; ++lane)
        out[lane] = combine(static_cast<Lane>(out[lane]), elements.at(term, lane));
  };
  const auto finish = [&](auto change) {
    std::transform(out.begin(), out.begin() + elements.count, out.begin(), change);
  };
  switch (reducer) {
  case Reducer::FloatAdd:
    return vectorised<addAligned<Format, Result>>(elements, &out);
  case Reducer::Max:
  case Reducer::Min:
    fold([isMax = reducer == Reducer::Max](Lane a, Lane b) {
      return (Format::rankOf(a) > Format::rankOf(b)) == isMax ? a : b;
    });
    if constexpr (!std::is_same_v<Format, Result>)
      finish(narrowed<Format, Result>);
    return;
  case Reducer::IntegerAdd:
    return fold([](Lane a, Lane b) { return (a + b) & (Format::sign | (Format::sign - 1)); });
  case Reducer::BitAnd:
    return fold(std::bit_and<Lane>());
  case Reducer::BitOr:
    return fold(std::bit_or<Lane>());
  case Reducer::And:
  case Reducer::Or:
    fold([isAnd = reducer == Reducer::And](Lane a, Lane b) {
      return isAnd ? std::min(a, b) : std::max(a, b);
    });
    return finish([](uint64_t x) { return x == 0 ? 0 : inferred::logicalTrue; });
  }
}

template <typename Format, typename Result>
void reduceAs(Reducer reducer, Terms terms, std::span<LongWord> result) {
  std::ranges::fill(result, 0);
  Lanes lanes;
  for (unsigned element = 1; element <= 64 / Format::bits; ++element) {
    reduceElements<Format, Result>(reducer, {terms, result.size(), 64 - element * Format::bits},
                                   lanes);
    for (size_t lane = 0; lane < result.size(); ++lane)
      result[lane] |= lanes[lane] << (64 - element * Result::bits);
  }
}

} // namespace

void reduce(Reduction reduction, Terms terms, std::span<LongWord> result) {
  assert(!terms.empty() && result.size() <= longestReduction);
  if (reduction.narrows)
    return reduceAs<SingleFormat, HalfFormat>(reduction.reducer, terms, result);
  withFormat(reduction.precision, [&]<typename Format>(Format) {
    reduceAs<Format, Format>(reduction.reducer, terms, result);
  });
}

uint64_t alignedSum(Precision precision, std::span<const uint64_t> terms, Precision result) {
  std::vector<const LongWord *> pointers;
  for (const uint64_t &term : terms)
    pointers.push_back(&term);
  const bool narrows = bitsOf(result) != bitsOf(precision);
  assert(!narrows || (precision == Precision::Single && result == Precision::Half));
  LongWord sum = 0;
  reduce({Reducer::FloatAdd, precision, narrows}, pointers, {&sum, 1});
  return narrows ? sum >> 32 : sum;
}

} // namespace crosslane::mncore
