#include "device/mncore/run/Sources.h"

#include "device/mncore/numbers/Formats.h"
#include "device/mncore/run/PeAccess.h"
#include "support/x86/Vectorised.h"

namespace crosslane::mncore {
namespace {

/// `compute` gets the cycle's rows, the word that is wanted and the PE.
[[gnu::always_inline]] inline void fill(const View &in, Bus &out, unsigned width, auto compute) {
  out.width = width;
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle) {
    const auto rows = in[cycle];
    for (unsigned word = 0; word < width; ++word)
      for (unsigned pe = 0; pe < pesPerL1b; ++pe)
        out.words[cycle][word][pe] = compute(rows, word, pe);
  }
}

void halvesToSingles(const View *in, Bus *__restrict out) {
  fill(*in, *out, busWords, [](const auto &rows, unsigned word, unsigned pe) {
    return widened<HalfFormat, SingleFormat>((*rows[word / 2])[pe] >> (word % 2 == 0 ? 16 : 0));
  });
}

void singleToDouble(const View *in, Bus *__restrict out) {
  fill(*in, *out, 2, [](const auto &rows, unsigned word, unsigned pe) -> Word {
    return widened<SingleFormat, DoubleFormat>((*rows[0])[pe]) >> (word == 0 ? 32 : 0);
  });
}

void singlesToHalves(const View *in, Bus *__restrict out) {
  fill(*in, *out, 2, [](const auto &rows, unsigned word, unsigned pe) {
    constexpr auto narrow = narrowed<SingleFormat, HalfFormat>;
    return narrow((*rows[2 * word])[pe]) << 16 | narrow((*rows[2 * word + 1])[pe]);
  });
}

/// A long word with this number in each of its elements.
constexpr LongWord repeated(LongWord element, unsigned bits) {
  return element * (~LongWord{0} / (~LongWord{0} >> (64 - bits)));
}

constexpr Word wordOf(LongWord value, unsigned word) { return value >> (word % 2 == 0 ? 32 : 0); }

void negate(const View *in, Bus *__restrict out, unsigned bits) {
  const LongWord signs = repeated(LongWord{1} << (bits - 1), bits);
  fill(*in, *out, busWords, [signs](const auto &rows, unsigned word, unsigned pe) {
    return (*rows[word])[pe] ^ wordOf(signs, word);
  });
}

void keepOnly(const View *in, Bus *__restrict out, unsigned firstPe) {
  fill(*in, *out, 2, [firstPe](const auto &rows, unsigned word, unsigned pe) {
    return (*rows[word])[pe] & ((pe & 2) == firstPe ? ~Word{0} : 0);
  });
}

LongWord constantOf(Store constant, unsigned l1bIndex, unsigned pe, unsigned bits) {
  switch (constant) {
  case Store::L2bId:
    return l1bIndex / l1bsPerL2b;
  case Store::L1bId:
    return l1bIndex % l1bsPerL2b;
  case Store::MabId:
    return pe / pesPerMab;
  case Store::PeId:
    return pe;
  case Store::SubPeId:
    return pe % pesPerMab;
  default:
    return LongWord{1} << (bits - 1);
  }
}

} // namespace

void Source::apply(auto change) {
  Bus &bus = buses[freeBus];
  change(bus);
  view = bus.view();
  freeBus ^= 1;
}

void Source::read(const L1b &l1b, const PeOperand &operand, Precision expected) {
  view = readSource(l1b, l1b, operand, buses[0]);
  freeBus = 1;
  if (operand.conversion == Conversion::Narrow)
    apply([&](Bus &bus) { vectorised<singlesToHalves>(&view, &bus); });
  else if (operand.conversion == Conversion::Widen && expected == Precision::Double)
    apply([&](Bus &bus) { vectorised<singleToDouble>(&view, &bus); });
  else if (operand.conversion == Conversion::Widen)
    widenHalves();
  if (operand.isNegated)
    apply([&](Bus &bus) { vectorised<negate>(&view, &bus, bitsOf(expected)); });
}

void Source::readConstant(Store constant, unsigned l1bIndex, Precision expected) {
  const unsigned bits = bitsOf(expected);
  const LongWord ones = repeated(1, bits);
  auto &rows = buses[0].words[0];
  for (unsigned pe = 0; pe < pesPerL1b; ++pe)
    for (unsigned word = 0; word < 2; ++word)
      rows[word][pe] = wordOf(constantOf(constant, l1bIndex, pe, bits) * ones, word);
  view.fill({&rows[0], &rows[1], &rows[0], &rows[1]});
  freeBus = 1;
}

void Source::widenHalves() {
  apply([&](Bus &bus) { vectorised<halvesToSingles>(&view, &bus); });
}

void Source::keepPair(unsigned firstPe) {
  apply([&](Bus &bus) { vectorised<keepOnly>(&view, &bus, firstPe); });
}

void packHalves(Bus &bus) {
  bus.width /= 2;
  for (auto &rows : bus.words)
    for (unsigned word = 0; word < bus.width; ++word) {
      Row packed;
      for (unsigned pe = 0; pe < pesPerL1b; ++pe)
        packed[pe] = rows[2 * word][pe] << 16 | rows[2 * word + 1][pe];
      rows[word] = packed;
    }
}

} // namespace crosslane::mncore
