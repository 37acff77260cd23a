#include "backend/mncore/Conversions.h"

#include <llvm/Support/MathExtras.h>

#include <bit>
#include <cmath>

namespace crosslane::mncl {
namespace {

/// The matrix unit keeps narrow floats in the high word of the long word that they widen into.
Lanes widenOnce(const Lanes &x) {
  Lanes spread{x.graph, longWordBytes};
  for (size_t start = 0; start < x.bytes.size(); start += wordBytes) {
    spread.bytes.append(wordBytes, Byte());
    for (size_t at = start; at < start + wordBytes; ++at)
      spread.bytes.push_back(at < x.bytes.size() ? x.bytes[at] : Byte());
  }
  const std::string opcode = FloatFormat::of(2 * x.width).letter + std::string("vpassa");
  const Lanes wide = mapLanes({&spread}, [&](llvm::ArrayRef<Source> sources) {
    return x.graph->add(
        {Kind::Mau, opcode, {{sources[0].node, sources[0].cycle, Access::Widened}}});
  });
  return wide.as(2 * x.width).slice(0, x.count());
}

Lanes narrowOnce(const Lanes &x) {
  Lanes whole = x.as(longWordBytes);
  whole.bytes.resize(llvm::alignTo(x.bytes.size(), longWordBytes));
  const std::string opcode = FloatFormat::of(x.width).letter + std::string("vpassar");
  const Lanes spread = mapLanes({&whole}, [&](llvm::ArrayRef<Source> sources) {
    return x.graph->add({Kind::Mau, opcode, {sources[0]}});
  });
  Lanes narrow{x.graph, x.width / 2};
  for (size_t at = 0; at < spread.bytes.size(); ++at)
    if (at % longWordBytes >= wordBytes)
      narrow.bytes.push_back(spread.bytes[at]);
  return narrow.slice(0, x.count());
}

/// An integer that fits the fraction becomes the low bits of a power of two, which is taken away.
Lanes smallToFloats(const Lanes &x, uint64_t excess = 0) {
  const FloatFormat format = FloatFormat::of(x.width);
  const double power = std::ldexp(1, format.fractionBits);
  return addFloats(x | format.encode(power), floatsLike(x, -power - excess));
}

/// Each half of an integer converts exactly, and their sum is rounded once.
Lanes sameSizeToFloats(const Lanes &x, Sign sign) {
  const unsigned half = x.bits() / 2;
  const uint64_t excess = sign == Sign::Signed ? uint64_t{1} << (half - 1) : 0;
  return multiplyAdd(smallToFloats((x >> half) ^ excess, excess),
                     floatsLike(x, std::ldexp(1, half)),
                     smallToFloats(x & ((uint64_t{1} << half) - 1)));
}

/// Folds the bits that a double cannot hold into the last that it can, so that the double rounds
/// to a float as the integer would.
Lanes keepStickyBit(const Lanes &x, Sign sign) {
  constexpr unsigned exactBits = 53;
  constexpr uint64_t lost = (1 << (64 - exactBits)) - 1;
  const Lanes magnitude = sign == Sign::Signed ? absolute(x) : x;
  return select(isEqual(magnitude >> exactBits, x.like(0)), x, (x | ((x & lost) + lost)) & ~lost);
}

} // namespace

Lanes convertFloats(const Lanes &x, unsigned width) {
  if (x.width == width)
    return x;
  if (!x.isConstant())
    return convertFloats(x.width < width ? widenOnce(x) : narrowOnce(x), width);
  Lanes result{x.graph, width};
  for (size_t lane = 0; lane < x.count(); ++lane)
    result.append(FloatFormat::of(width).encode(FloatFormat::of(x.width).decode(x.at(lane))));
  return result;
}

Lanes floatsToIntegers(const Lanes &x, unsigned width, Sign sign) {
  const Lanes wide = convertFloats(x, std::max({x.width, std::bit_ceil(width), wordBytes}));
  const FloatFormat format = FloatFormat::of(wide.width);
  const auto truncate = [&](size_t lane) -> uint64_t {
    const double value = format.decode(wide.at(lane));
    const uint64_t largest = llvm::maxUIntN(wide.bits() - (sign == Sign::Signed ? 1 : 0));
    const bool isNegative = sign == Sign::Signed && value < 0;
    if (std::fabs(value) >= std::ldexp(1, std::bit_width(largest)))
      return isNegative ? ~largest : largest;
    const auto magnitude = static_cast<uint64_t>(std::fabs(value));
    return isNegative ? -magnitude : magnitude;
  };
  const std::string opcode =
      std::string(sign == Sign::Unsigned ? "u" : "") + format.letter + "ftoi";
  const auto folded = fold({&wide}, truncate);
  return resize(folded ? *folded : applyAlu(opcode, {&wide}), width, sign);
}

Lanes integersToFloats(const Lanes &x, unsigned width, Sign sign) {
  const unsigned working = std::max({width, std::bit_ceil(x.width), wordBytes});
  Lanes wide = resize(x, working, sign);
  if (working == sizeof(double) && width < working)
    wide = keepStickyBit(wide, sign);
  return convertFloats(sameSizeToFloats(wide, sign), width);
}

} // namespace crosslane::mncl
