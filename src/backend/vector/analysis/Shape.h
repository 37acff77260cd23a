#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/KnownBits.h>

#include <optional>

namespace crosslane {

/// How far each lane's value is from that of lane 0.
using Offsets = llvm::SmallVector<int64_t, 0>;

/// How a value differs between the lanes that compute it together.
///
/// An affine value is one scalar, its base, plus a constant offset for each lane, wrapping as its
/// type does. A uniform value is an affine one with no offsets. Only a varying value needs a
/// vector.
class Shape {
public:
  /// Nothing is known yet; any other shape overrides it.
  Shape() = default;

  static Shape varying();
  /// `base` has no bits for a type that is not an integer of at most 64.
  static Shape affine(llvm::KnownBits base, Offsets offsets = {});

  bool isUndefined() const { return kind == Kind::Undefined; }
  bool isVarying() const { return kind == Kind::Varying; }
  bool isUniform() const { return !isVarying() && laneOffsets.empty(); }
  /// Whether every lane's value is known.
  bool isConstant() const { return known.getBitWidth() != 0 && known.isConstant(); }

  const llvm::KnownBits &base() const { return known; }
  /// Empty when uniform.
  llvm::ArrayRef<int64_t> offsets() const { return laneOffsets; }
  int64_t offset(unsigned lane) const { return laneOffsets.empty() ? 0 : laneOffsets[lane]; }

  /// The low bits of the base that are known.
  unsigned knownLowBits() const { return (known.Zero | known.One).countr_one(); }

  /// The number of low bits in which lanes differ, if no lane carries beyond the known ones.
  std::optional<unsigned> varyingLowBits() const;

  /// Whether adding the offsets to the base cannot overflow.
  bool cannotWrap(bool isSigned) const;

  /// Weakens this shape until it also describes `other`. Whether it changed.
  bool join(const Shape &other);

private:
  enum class Kind : uint8_t { Undefined, Affine, Varying };

  Kind kind = Kind::Undefined;
  llvm::KnownBits known{0};
  Offsets laneOffsets;
};

} // namespace crosslane
