#include "backend/vector/analysis/Shape.h"

using namespace llvm;

namespace crosslane {

Shape Shape::varying() {
  Shape shape;
  shape.kind = Kind::Varying;
  return shape;
}

Shape Shape::affine(KnownBits base, Offsets offsets) {
  Shape shape;
  shape.kind = Kind::Affine;
  shape.known = std::move(base);
  if (any_of(offsets, [](int64_t offset) { return offset != 0; }))
    shape.laneOffsets = std::move(offsets);
  return shape;
}

std::optional<unsigned> Shape::varyingLowBits() const {
  if (isUniform())
    return 0;
  // The sign bit is never among them, so signed and unsigned operations can both rely on this.
  const unsigned limit = std::min(knownLowBits() + 1, known.getBitWidth());
  for (unsigned bits = 1; bits < limit; ++bits) {
    const uint64_t low = known.One.getZExtValue() & maskTrailingOnes<uint64_t>(bits);
    if (all_of(laneOffsets, [&](int64_t offset) { return (low + offset) >> bits == 0; }))
      return bits;
  }
  return std::nullopt;
}

bool Shape::cannotWrap(bool isSigned) const {
  if (varyingLowBits())
    return true;
  constexpr unsigned wide = 128;
  const auto [lowest, highest] = std::ranges::minmax(laneOffsets);
  const APInt first =
      (isSigned ? known.getSignedMinValue().sext(wide) : known.getMinValue().zext(wide)) +
      APInt(wide, lowest, true);
  const APInt last =
      (isSigned ? known.getSignedMaxValue().sext(wide) : known.getMaxValue().zext(wide)) +
      APInt(wide, highest, true);
  const unsigned bits = known.getBitWidth();
  return isSigned ? first.isSignedIntN(bits) && last.isSignedIntN(bits)
                  : first.isIntN(bits) && last.isIntN(bits);
}

bool Shape::join(const Shape &other) {
  if (other.isUndefined() || isVarying())
    return false;
  if (isUndefined() || other.isVarying() || laneOffsets != other.laneOffsets) {
    *this = isUndefined() ? other : varying();
    return true;
  }
  const KnownBits common = known.intersectWith(other.known);
  if (common == known)
    return false;
  // Only low bits are kept, or a counter would give up its high ones one pass at a time.
  known = common;
  const APInt low = APInt::getLowBitsSet(known.getBitWidth(), knownLowBits());
  known.Zero &= low;
  known.One &= low;
  return true;
}

} // namespace crosslane
