// x * y + z in the host's own floats, with the board's result. The host's fused multiply-add gives
// the product as two floats, and the board's shortcut in the low bits changes only the second.
// Lanes that leave the range where this is exact are done again in integers.
#include "device/mncore/numbers/ExactSums.h"
#include "device/mncore/run/Sources.h"
#include "device/mncore/run/Units.h"
#include "support/x86/Vectorised.h"

namespace crosslane::mncore {
namespace {

/// No result has this high word, since infinities have no fraction.
constexpr Word unfinished = ~Word{0};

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

  [[gnu::always_inline]] static Real masked(Real value, Lane mask) {
    return std::bit_cast<Real>(std::bit_cast<Lane>(value) & mask);
  }

  [[gnu::always_inline]] static Lane rounded(Real a, Real b, bool isExact) {
    constexpr bool narrows = !std::is_same_v<Format, Result>;
    // Adding zero turns -0 into +0.
    const Real sum = narrows ? sumToOdd(a, b) : a + b + 0;
    Lane bits = std::bit_cast<Lane>(sum);
    if constexpr (narrows)
      bits = Result::withoutNegativeZero(narrowed<Format, Result>(bits));
    return isExact && std::abs(sum) < std::numeric_limits<Real>::infinity() ? bits : ~Lane{0};
  }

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

  [[gnu::always_inline]] static Lane load(const Row *const *rows, unsigned element, unsigned pe) {
    return isDouble ? joined((*rows[0])[pe], (*rows[1])[pe]) : (*rows[element])[pe];
  }

  [[gnu::always_inline]] static void store(Row *rows, unsigned element, unsigned pe, Lane bits) {
    if constexpr (Result::bits == 64) {
      rows[0][pe] = bits >> 32;
      rows[1][pe] = bits;
    } else {
      rows[element][pe] = bits;
    }
  }

  /// Returns whether any lane is unfinished.
  template <bool Multiplies> static bool computeAll(const Operands *operands, Bus *__restrict out) {
    Word largest = 0;
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle) {
      const auto x = operands->x[cycle];
      const auto y = operands->y[cycle];
      const auto z = operands->z[cycle];
      for (unsigned element = 0; element < operands->elements; ++element)
        for (unsigned pe = 0; pe < pesPerL1b; ++pe) {
          const auto real = [&](const auto &rows) {
            return std::bit_cast<Real>(load(rows.data(), element, pe));
          };
          const Lane bits =
              Multiplies ? multiplyAdd(real(x), real(y), real(z)) : rounded(real(x), real(z), true);
          store(out->words[cycle].data(), element, pe, bits);
          largest = std::max<Word>(largest, Result::bits == 64 ? uint64_t{bits} >> 32 : bits);
        }
    }
    return largest == unfinished;
  }

  static void compute(const MauOperation &mau, const Operands &operands, Bus &out) {
    out.width = Result::bits == 64 ? 2 : operands.elements;
    const bool multiplies = mau.factors == 2;
    if (!(multiplies ? vectorised<computeAll<true>>(&operands, &out)
                     : vectorised<computeAll<false>>(&operands, &out)))
      return;
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
      for (unsigned element = 0; element < operands.elements; ++element)
        for (unsigned pe = 0; pe < pesPerL1b; ++pe) {
          if (out.words[cycle][element][pe] != unfinished)
            continue;
          const auto of = [&](const View &view) { return load(view[cycle].data(), element, pe); };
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
    // As singles, halves have no low bits to skip, so their product is exact, as on the board.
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
