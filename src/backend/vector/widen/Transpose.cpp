#include "backend/vector/widen/Transpose.h"

#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr unsigned quad = 4;
using Pattern = std::array<unsigned, quad>;

unsigned lengthOf(const Type *vector) { return cast<FixedVectorType>(vector)->getNumElements(); }

/// Shuffles each four elements of two vectors by one pattern, in which 4 to 7 name the second's.
Value *shuffleQuads(IRBuilderBase &builder, Value *first, Value *second, Pattern pattern) {
  const unsigned length = lengthOf(first->getType());
  SmallVector<int> mask;
  for (unsigned start = 0; start < length; start += quad)
    for (const unsigned source : pattern)
      mask.push_back(static_cast<int>(start + source % quad + source / quad * length));
  return builder.CreateShuffleVector(first, second, mask);
}

/// Transposes each 4 x 4 square of four rows, with the shuffles that are cheapest in a register.
Values transposeSquares(IRBuilderBase &builder, Values rows) {
  rows.resize(quad, PoisonValue::get(rows.front()->getType()));
  Values columns;
  for (const Pattern half : {Pattern{0, 4, 1, 5}, Pattern{2, 6, 3, 7}}) {
    Value *upper = shuffleQuads(builder, rows[0], rows[1], half);
    Value *lower = shuffleQuads(builder, rows[2], rows[3], half);
    columns.push_back(shuffleQuads(builder, upper, lower, {0, 1, 4, 5}));
    columns.push_back(shuffleQuads(builder, upper, lower, {2, 3, 6, 7}));
  }
  return columns;
}

} // namespace

bool transposesInQuads(const Type *fields) {
  return fields->isVectorTy() && lengthOf(fields) > 2 && fields->getScalarSizeInBits() >= 32;
}

Values fieldsOfLanes(IRBuilderBase &builder, ArrayRef<Value *> lanes) {
  const unsigned count = lengthOf(lanes.front()->getType());
  Values fields;
  if (!transposesInQuads(lanes.front()->getType())) {
    Value *all = concatenateVectors(builder, lanes);
    for (unsigned field = 0; field < count; ++field)
      fields.push_back(
          builder.CreateShuffleVector(all, createStrideMask(field, count, lanes.size())));
    return fields;
  }
  Values rows;
  for (unsigned row = 0; row < quad; ++row) {
    Values parts;
    for (unsigned lane = row; lane < lanes.size(); lane += quad)
      parts.push_back(
          builder.CreateShuffleVector(lanes[lane], createSequentialMask(0, count, quad - count)));
    rows.push_back(concatenateVectors(builder, parts));
  }
  fields = transposeSquares(builder, rows);
  fields.truncate(count);
  return fields;
}

Values lanesOfFields(IRBuilderBase &builder, ArrayRef<Value *> fields) {
  const Values rows = transposeSquares(builder, Values(fields));
  Values lanes;
  for (unsigned lane = 0; lane < lengthOf(fields.front()->getType()); ++lane)
    lanes.push_back(builder.CreateShuffleVector(
        rows[lane % quad], createSequentialMask(lane / quad * quad, fields.size(), 0)));
  return lanes;
}

} // namespace crosslane
