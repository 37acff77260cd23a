// Ax + y for the 16 MABs of an L1B side by side, and the matrix registers.
#include "device/mncore/numbers/BlockFloats.h"
#include "device/mncore/numbers/ExactSums.h"
#include "device/mncore/run/Sources.h"
#include "device/mncore/run/Units.h"
#include "support/x86/Vectorised.h"

namespace crosslane::mncore {
namespace {

struct Operands {
  const Matrix &matrix;
  const View &x;
  const View &y;
};

template <typename Format, size_t Size> struct Product {
  using Terms = BlockTerms<Format, Size, mabsPerL1b>;
  /// Of the result, in each PE.
  static constexpr unsigned words = 64 / Format::bits;
  static constexpr unsigned rows = pesPerMab * words;

  /// Singles use every other column.
  [[gnu::always_inline]] static void decode(const MabVectors &vectors, bool isRow, Terms &terms) {
    Blocks<Format, Size, mabsPerL1b> blocks;
    for (unsigned i = 0; i < Size; ++i)
      for (unsigned mab = 0; mab < mabsPerL1b; ++mab)
        blocks[i][mab] = elementOf<Format::bits>(vectors, i * (rows / Size), mab);
    terms.decode(blocks, isRow);
  }

  template <typename Result> static void compute(const Operands *operands, Bus *__restrict out) {
    std::array<Terms, cyclesPerStep> xs;
    std::array<std::array<ByMab, words>, cyclesPerStep> sums;
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle) {
      MabVectors x;
      for (unsigned word = 0; word < 2; ++word)
        sortByMab(*operands->x[cycle][word], x[word]);
      decode(x, false, xs[cycle]);
      for (unsigned word = 0; word < words; ++word)
        sortByMab(*operands->y[cycle][word], sums[cycle][word]);
    }
    for (unsigned row = 0; row < rows; ++row) {
      Terms a;
      decode(operands->matrix[inferred::storedMatrixRow(row, rows)], true, a);
      for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle) {
        const Terms &x = xs[cycle];
        const auto dots = dotsOf(a, x);
        auto &sum = sums[cycle][row % words][row / words];
        for (unsigned mab = 0; mab < mabsPerL1b; ++mab)
          sum[mab] = addScaled<Result>(dots[mab], a.scales[mab], x.scales[mab], sum[mab]);
      }
    }
    out->width = words;
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
      for (unsigned word = 0; word < words; ++word)
        sortByPe(sums[cycle][word], out->words[cycle][word]);
  }
};

template <typename Result> uint64_t normalised(uint64_t value) {
  return Result::withoutNegativeZero(narrowed<DoubleFormat, Result>(value));
}

/// Their products are too long for the host's floats.
void multiplyDoubles(const MauOperation &mau, const Operands &operands, Bus &out) {
  out.width = mau.narrows ? 1 : 2;
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
    for (unsigned mab = 0; mab < mabsPerL1b; ++mab) {
      const auto longWordOf = [&](const View &view, unsigned pe) {
        return joined((*view[cycle][0])[mab * pesPerMab + pe],
                      (*view[cycle][1])[mab * pesPerMab + pe]);
      };
      std::array<uint64_t, pesPerMab> x;
      for (unsigned pe = 0; pe < pesPerMab; ++pe)
        x[pe] = longWordOf(operands.x, pe);
      for (unsigned pe = 0; pe < pesPerMab; ++pe) {
        const uint64_t y = longWordOf(operands.y, pe);
        uint64_t sum = 0;
        if ((pe & 2) == *mau.firstPe) {
          const MabVectors &stored = operands.matrix[inferred::storedMatrixRow(pe, pesPerMab)];
          std::array<uint64_t, pesPerMab> row;
          for (unsigned column = 0; column < pesPerMab; ++column)
            row[column] = elementOf<64>(stored, column, mab);
          sum = dotAdd(Precision::Double, row, x, y, mau.result());
        } else {
          sum = mau.narrows ? normalised<SingleFormat>(y) : normalised<DoubleFormat>(y);
        }
        out.words[cycle][0][mab * pesPerMab + pe] = mau.narrows ? sum : sum >> 32;
        out.words[cycle][1][mab * pesPerMab + pe] = sum;
      }
    }
}

template <unsigned Bits> void readColumn(const Matrix &matrix, unsigned column, Row *out) {
  constexpr unsigned rows = pesPerMab * 64 / Bits;
  MabVectors vectors;
  for (unsigned row = 0; row < rows; ++row)
    for (unsigned mab = 0; mab < mabsPerL1b; ++mab)
      setElement<Bits>(
          vectors, row, mab,
          elementOf<Bits>(matrix[inferred::storedMatrixRow(row, rows)], column % rows, mab));
  for (unsigned word = 0; word < 2; ++word)
    sortByPe(vectors[word], out[word]);
}

} // namespace

void runMatrixUnit(const MauOperation &mau, const L1b &l1b, Bus &out) {
  Source x;
  Source y;
  x.read(l1b, mau.inputs[0], mau.precision);
  if (mau.hasAddend())
    y.read(l1b, mau.inputs[1], accumulatorOf(mau.precision));
  const Operands operands{l1b.matrices[*mau.matrix], x.view, y.view};
  withBlockFormat(mau.precision, [&]<typename Format, size_t Size>(BlockFormat<Format, Size>) {
    if constexpr (Format::bits == 64) {
      multiplyDoubles(mau, operands, out);
    } else if (mau.narrows) {
      vectorised<Product<Format, Size>::template compute<HalfFormat>>(&operands, &out);
      packHalves(out);
    } else {
      vectorised<Product<Format, Size>::template compute<SingleFormat>>(&operands, &out);
    }
  });
}

void writeMatrix(const MatrixAccess &rows, const View &values, Matrix &matrix) {
  for (unsigned index = 0; index < cyclesPerStep * rows.perCycle; ++index)
    for (unsigned word = 0; word < 2; ++word)
      sortByMab(*values[index / rows.perCycle][index % rows.perCycle * 2 + word],
                matrix[inferred::storedMatrixRow(rows.first + index, rows.size())][word]);
}

void readMatrix(const MatrixAccess &columns, const Matrix &matrix, Bus &out) {
  out.width = 2 * columns.perCycle;
  withFormat(columns.precision, [&]<typename Format>(Format) {
    for (unsigned index = 0; index < cyclesPerStep * columns.perCycle; ++index)
      readColumn<Format::bits>(matrix, columns.first + index,
                               &out.words[index / columns.perCycle][index % columns.perCycle * 2]);
  });
}

} // namespace crosslane::mncore
