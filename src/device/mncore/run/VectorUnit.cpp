// x * y + z in the host's own floats, with the board's result, in three tiers:
//
// 1. The board's multiplier is off by very little. Where the sum rounds the same way at both ends
//    of that range, it is the result.
// 2. Otherwise a row is done again with the multiplier's exact error.
// 3. Lanes that leave the range where that is exact are done again in integers.
#include "device/mncore/numbers/ExactSums.h"
#include "device/mncore/run/Sources.h"
#include "device/mncore/run/Units.h"
#include "support/x86/Vectorised.h"

namespace crosslane::mncore {
namespace {

/// No result has this high word, since infinities have no fraction.
constexpr Word unfinished = ~Word{0};

using Rows = View::value_type;

/// What the multiplier gives: the first factor alone, a product of halves, or one of longer
/// numbers.
enum class Product : uint8_t { None, Exact, Shortened };

struct Operands {
  const View &x;
  const View &y;
  const View &z;
  /// Of each cycle.
  unsigned elements;
};

template <typename Real, typename Result> struct Arithmetic {
  using Format = FormatOf<Real>;
  using Lane = Format::Lane;
  static constexpr bool isDouble = Format::bits == 64;
  static constexpr bool narrows = !std::is_same_v<Format, Result>;

  [[gnu::always_inline]] static Real masked(Real value, Lane mask) {
    return std::bit_cast<Real>(std::bit_cast<Lane>(value) & mask);
  }

  [[gnu::always_inline]] static Lane rounded(Real a, Real b, bool isExact) {

    // Adding zero turns -0 into +0.
    const Real sum = narrows ? sumToOdd(a, b) : a + b + 0;
    Lane bits = std::bit_cast<Lane>(sum);
    if constexpr (narrows)
      bits = Result::withoutNegativeZero(narrowed<Format, Result>(bits));
    return isExact && std::abs(sum) < std::numeric_limits<Real>::infinity() ? bits : ~Lane{0};
  }

  /// The host's fused multiply-add gives the product as two floats, and the board's shortcut in the
  /// low bits changes only the second.
  [[gnu::always_inline]] static Lane multiplyAdd(Real x, Real y, Real z) {
    constexpr Lane keptBits = ~Lane{0} << Format::skippedBits;
    constexpr Lane powerBits = Format::sign | Format::infinity;
    constexpr Real standInScale = isDouble ? 0x1p-74 : 0x1p-38;
    // Below this, a part of the sum could underflow.
    constexpr Real leastExact = isDouble ? 0x1p-800 : 0x1p-50;

    const Real high = x * y;
    const Real skipped = (x - masked(x, keptBits)) * (y - masked(y, keptBits));
    const Real standIn = masked(x, powerBits) * masked(y, powerBits) * standInScale;
    const Real low = std::fma(x, y, -high) + ((skipped != 0 ? standIn : 0) - skipped);
    const Real sum = high + z;
    const Real lesserFactor = std::min(std::abs(x), std::abs(y));
    const bool isExact = lesserFactor == 0 || std::min(lesserFactor, std::abs(high)) >= leastExact;
    return rounded(sum, sumToOdd(errorOfSum(high, z, sum), low), isExact);
  }

  [[gnu::always_inline]] static Lane load(const Rows &rows, unsigned element, unsigned pe) {
    return isDouble ? joined((*rows[0])[pe], (*rows[1])[pe]) : (*rows[element])[pe];
  }

  [[gnu::always_inline]] static Real real(const Rows &rows, unsigned element, unsigned pe) {
    return std::bit_cast<Real>(load(rows, element, pe));
  }

  [[gnu::always_inline]] static void store(Row *rows, unsigned element, unsigned pe, Lane bits) {
    if constexpr (Result::bits == 64) {
      rows[0][pe] = bits >> 32;
      rows[1][pe] = bits;
    } else {
      rows[element][pe] = bits;
    }
  }

  /// Returns whether the whole row is settled.
  [[gnu::always_inline]] static bool estimateRow(const Rows &x, const Rows &y, const Rows &z,
                                                 unsigned element, Row *__restrict out) {
    // They bound the multiplier's error, the tail's rounding, and whatever underflows.
    constexpr Real ofProduct = isDouble ? 0x1p-72 : 0x1p-36;
    constexpr Real ofTail = isDouble ? 0x1p-51 : 0x1p-22;
    constexpr Real least = std::numeric_limits<Real>::min() * 64;
    Lane doubts = 0;
    for (unsigned pe = 0; pe < pesPerL1b; ++pe) {
      const Real a = real(x, element, pe);
      const Real b = real(y, element, pe);
      const Real c = real(z, element, pe);
      const Real high = a * b;
      const Real sum = high + c;
      const Real tail = errorOfSum(high, c, sum) + std::fma(a, b, -high);
      const Real slack =
          std::fma(std::abs(tail), ofTail,
                   std::fma(std::abs(high), ofProduct, a == 0 || b == 0 ? 0 : least));
      const Real above = sum + (tail + slack);
      // Infinities leave a NaN here.
      doubts |= std::bit_cast<Lane>(above - (sum + (tail - slack)));
      store(out, element, pe, std::bit_cast<Lane>(above));
    }
    return doubts == 0;
  }

  /// Returns whether any lane is unfinished.
  template <Product Kind> static bool computeAll(const Operands *operands, Bus *__restrict out) {
    Word largest = 0;
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle) {
      const Rows &x = operands->x[cycle];
      const Rows &y = operands->y[cycle];
      const Rows &z = operands->z[cycle];
      Row *rows = out->words[cycle].data();
      for (unsigned element = 0; element < operands->elements; ++element) {
        if (Kind == Product::Shortened && !narrows && estimateRow(x, y, z, element, rows))
          continue;
        for (unsigned pe = 0; pe < pesPerL1b; ++pe) {
          const Real a = real(x, element, pe);
          const Real b = real(y, element, pe);
          const Real c = real(z, element, pe);
          const Lane bits = Kind == Product::Shortened
                                ? multiplyAdd(a, b, c)
                                : rounded(Kind == Product::Exact ? a * b : a, c, true);
          store(rows, element, pe, bits);
          largest = std::max<Word>(largest, Result::bits == 64 ? uint64_t{bits} >> 32 : bits);
        }
      }
    }
    return largest == unfinished;
  }

  static void compute(const MauOperation &mau, const Operands &operands, Bus &out) {
    out.width = Result::bits == 64 ? 2 : operands.elements;
    const bool multiplies = mau.factors == 2;
    const bool isUnfinished = !multiplies ? vectorised<computeAll<Product::None>>(&operands, &out)
                              : mau.precision == Precision::Half
                                  ? vectorised<computeAll<Product::Exact>>(&operands, &out)
                                  : vectorised<computeAll<Product::Shortened>>(&operands, &out);
    if (!isUnfinished)
      return;
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
      for (unsigned element = 0; element < operands.elements; ++element)
        for (unsigned pe = 0; pe < pesPerL1b; ++pe) {
          if (out.words[cycle][element][pe] != unfinished)
            continue;
          const auto of = [&](const View &view) { return load(view[cycle], element, pe); };
          store(out.words[cycle].data(), element, pe,
                mncore::multiplyAdd(accumulatorOf(mau.precision), of(operands.x),
                                    multiplies ? of(operands.y) : Format::one, of(operands.z),
                                    mau.result()));
        }
  }
};

} // namespace

void runVectorUnit(const MauOperation &mau, const L1b &l1b, Bus &out) {
  std::array<Source, 2> factors;
  for (unsigned index = 0; index < mau.factors; ++index) {
    factors[index].read(l1b, mau.inputs[index], mau.precision);
    if (mau.precision == Precision::Half)
      factors[index].widenHalves();
  }
  if (mau.firstPe)
    factors[0].keepPair(*mau.firstPe);
  Source addend;
  if (mau.hasAddend())
    addend.read(l1b, mau.inputs[mau.factors], accumulatorOf(mau.precision));

  const Operands operands{factors[0].view, factors[1].view, addend.view,
                          64 / bitsOf(mau.precision)};
  if (mau.precision == Precision::Double && mau.narrows) {
    Arithmetic<double, SingleFormat>::compute(mau, operands, out);
  } else if (mau.precision == Precision::Double) {
    Arithmetic<double, DoubleFormat>::compute(mau, operands, out);
  } else if (mau.narrows) {
    Arithmetic<float, HalfFormat>::compute(mau, operands, out);
    packHalves(out);
  } else {
    Arithmetic<float, SingleFormat>::compute(mau, operands, out);
  }
}

void addSignFlags(const MauOperation &mau, Bus &bus) {
  const unsigned elements = 64 / bitsOf(mau.precision);
  const unsigned flagsEach = 4 / elements;
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle) {
    Row flags{};
    for (unsigned element = 0; element < elements; ++element) {
      const unsigned fromTop = element * bitsOf(mau.result());
      const Row &row = bus.words[cycle][fromTop / 32];
      const Word sign = Word{1} << (31 - fromTop % 32);
      for (unsigned pe = 0; pe < pesPerL1b; ++pe)
        flags[pe] = flags[pe] << flagsEach | (row[pe] & sign ? 0 : (1 << flagsEach) - 1);
    }
    bus.flags[cycle] = flags;
  }
}

} // namespace crosslane::mncore
