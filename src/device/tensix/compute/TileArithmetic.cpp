#include "device/tensix/compute/TileArithmetic.h"

#include "support/x86/Vectorised.h"

// Results must not depend on whether the processor can fuse.
#pragma clang fp contract(off)

namespace crosslane::tensix {
namespace {

using engine::Reduction;
using Row = std::array<uint32_t, faceSide>;
using Face = std::array<uint32_t, faceValues>;

constexpr uint32_t minusInfinity = signBit | exponentBits;

[[gnu::always_inline]] inline uint32_t added(uint32_t old, float term, Precision precision) {
  return narrowed(bitsOf(floatOf(old) + term), precision);
}

void narrowAll(uint32_t *__restrict dst, const uint32_t *__restrict from, Precision precision) {
  for (size_t i = 0; i < tileValues; ++i)
    dst[i] = narrowed(from[i], precision);
}

void addSums(uint32_t *__restrict dst, const uint32_t *a, const uint32_t *b, uint32_t signOfB,
             Precision precision) {
  for (size_t i = 0; i < tileValues; ++i)
    dst[i] = added(dst[i], floatOf(a[i]) + floatOf(b[i] ^ signOfB), precision);
}

void addProducts(uint32_t *__restrict dst, const uint32_t *a, const uint32_t *b,
                 Arithmetic arithmetic) {
  for (unsigned phase = 0; phase < arithmetic.phases; ++phase)
    for (size_t i = 0; i < tileValues; ++i) {
      // Infinity times a number stays infinite, as masks of -infinity need.
      const float whole = floatOf(a[i]) * floatOf(b[i]);
      const bool isInfinite = (bitsOf(whole) & ~signBit) == exponentBits;
      const float part = partialProduct(a[i], b[i], phase);
      dst[i] = added(dst[i], isInfinite ? whole : part, arithmetic.precision);
    }
}

void transposeFace(uint32_t *__restrict to, const uint32_t *__restrict from) {
  for (size_t row = 0; row < faceSide; ++row)
    for (size_t column = 0; column < faceSide; ++column)
      to[row * faceSide + column] = from[column * faceSide + row];
}

void addColumnSums(uint32_t *__restrict results, const uint32_t *face, const uint32_t *weights,
                   Arithmetic arithmetic) {
  for (unsigned phase = 0; phase < arithmetic.phases; ++phase) {
    std::array<float, faceSide> sums{};
    for (size_t row = 0; row < faceSide; ++row)
      for (size_t i = 0; i < faceSide; ++i)
        sums[i] += partialProduct(face[row * faceSide + i], weights[row], phase);
    for (size_t i = 0; i < faceSide; ++i)
      results[i] = added(results[i], sums[i], arithmetic.precision);
  }
}

/// Only a weight's exponent counts.
void takeColumnMaxima(uint32_t *__restrict results, const uint32_t *face, const uint32_t *weights,
                      Precision precision) {
  for (size_t row = 0; row < faceSide; ++row)
    for (size_t i = 0; i < faceSide; ++i) {
      const float term = floatOf(face[row * faceSide + i]) * floatOf(weights[row] & exponentBits);
      results[i] = term > floatOf(results[i]) ? narrowed(bitsOf(term), precision) : results[i];
    }
}

/// Folds the columns of a face into a row.
struct Pool {
  bool takesMaximum;
  Arithmetic arithmetic;

  void operator()(uint32_t *results, const uint32_t *face, const uint32_t *weights) const {
    if (takesMaximum)
      vectorised<takeColumnMaxima>(results, face, weights, arithmetic.precision);
    else
      vectorised<addColumnSums>(results, face, weights, arithmetic);
  }
};

void reduceColumns(Tile &dst, const Tile &a, const Tile &scaler, Pool pool) {
  for (size_t face = 0; face < 4; ++face)
    pool(&dst[face % 2 * faceValues], &a[face * faceValues], &scaler[face * faceValues]);
}

void reduceRows(Tile &dst, const Tile &a, const Tile &scaler, Pool pool) {
  for (unsigned face = 0; face < 4; ++face) {
    const unsigned top = face / 2 * faceSide;
    Face turned;
    vectorised<transposeFace>(turned.data(), &a[face * faceValues]);
    Row results;
    for (unsigned i = 0; i < faceSide; ++i)
      results[i] = dst[indexInTile(top + i, 0)];
    pool(results.data(), turned.data(), &scaler[face * faceValues]);
    for (unsigned i = 0; i < faceSide; ++i)
      dst[indexInTile(top + i, 0)] = results[i];
  }
}

/// It takes two rounds, so the scaler applies twice.
void reduceAll(Tile &dst, const Tile &a, const Tile &scaler, Pool pool) {
  Row columns;
  columns.fill(pool.takesMaximum ? minusInfinity : 0);
  for (size_t face = 0; face < 4; ++face)
    pool(columns.data(), &a[face * faceValues], &scaler[face * faceValues]);
  Face turned{};
  for (size_t i = 0; i < faceSide; ++i)
    turned[i * faceSide] = columns[i];
  Row results{dst[0]};
  pool(results.data(), turned.data(), &scaler[3 * faceValues]);
  dst[0] = results[0];
}

} // namespace

void broadcast(Tile &tile, engine::Broadcast kind, unsigned row) {
  if (kind == engine::Broadcast::Scalar)
    tile.fill(uint32_t{tile[0]});
  else if (kind == engine::Broadcast::Column)
    for (unsigned i = 0; i < tileSide; ++i) {
      const uint32_t value = tile[indexInTile(i, 0)];
      std::fill_n(&tile[indexInTile(i, 0)], faceSide, value);
      std::fill_n(&tile[indexInTile(i, faceSide)], faceSide, value);
    }
  else if (kind == engine::Broadcast::Row)
    for (const unsigned start : {0U, faceSide}) {
      Row values;
      std::copy_n(&tile[indexInTile(row % tileSide, start)], faceSide, values.begin());
      for (unsigned i = 0; i < tileSide; ++i)
        std::ranges::copy(values, &tile[indexInTile(i, start)]);
    }
}

void transpose(Tile &tile, uint32_t options) {
  if (options & engine::SwapsFaces)
    std::swap_ranges(&tile[faceValues], &tile[2 * faceValues], &tile[2 * faceValues]);
  if (options & engine::TransposesFaces) {
    const Tile old = tile;
    for (size_t start = 0; start < tileValues; start += faceValues)
      vectorised<transposeFace>(&tile[start], &old[start]);
  }
}

void narrow(Tile &dst, const Tile &from, Precision precision) {
  vectorised<narrowAll>(dst.data(), from.data(), precision);
}

void addCombined(Tile &dst, const Tile &a, const Tile &b, engine::Operation operation,
                 Arithmetic arithmetic) {
  if (operation == engine::Operation::Multiply)
    vectorised<addProducts>(dst.data(), a.data(), b.data(), arithmetic);
  else
    vectorised<addSums>(dst.data(), a.data(), b.data(),
                        operation == engine::Operation::Subtract ? signBit : 0,
                        arithmetic.precision);
}

void reduce(Tile &dst, const Tile &a, const Tile &scaler, Reduction reduction, bool takesMaximum,
            Arithmetic arithmetic) {
  const auto fold = reduction == Reduction::EachRow      ? reduceRows
                    : reduction == Reduction::EachColumn ? reduceColumns
                                                         : reduceAll;
  fold(dst, a, scaler, {takesMaximum, arithmetic});
}

void startMaximum(Tile &dst, Reduction reduction) {
  for (unsigned i = 0; i < resultCount(reduction); ++i)
    dst[indexOfResult(reduction, i)] = minusInfinity;
}

} // namespace crosslane::tensix
