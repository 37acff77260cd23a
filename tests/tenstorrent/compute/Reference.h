// The hardware's arithmetic once more, on doubles and without tricks on bits.
#pragma once

#include <cmath>
#include <random>
#include <vector>

namespace crosslane::tensix::reference {

/// `bits` counts the hidden bit.
inline double unitOf(double value, int bits) { return std::ldexp(1, std::ilogb(value) + 1 - bits); }

inline double roundTo(double value, int bits) {
  return value == 0 ? 0 : std::round(value / unitOf(value, bits)) * unitOf(value, bits);
}

inline double truncateTo(double value, int bits) {
  return value == 0 ? 0 : std::trunc(value / unitOf(value, bits)) * unitOf(value, bits);
}

inline double bfloat16(double value) { return roundTo(static_cast<float>(value), 8); }

inline double partialProduct(double srcA, double srcB, int phase) {
  const double highA = truncateTo(srcA, 5);
  const double highB = truncateTo(srcB, 7);
  return (phase % 2 ? truncateTo(srcA, 10) - highA : highA) *
         (phase / 2 ? truncateTo(srcB, 11) - highB : highB);
}

/// A tile, row by row.
struct Matrix : std::vector<float> {
  Matrix() : vector(32 * 32) {}

  float &at(int row, int column) { return (*this)[row * 32 + column]; }
  [[nodiscard]] float at(int row, int column) const { return (*this)[row * 32 + column]; }
};

Matrix matrixOf(const auto &valueAt) {
  Matrix matrix;
  for (int i = 0; i < 32 * 32; ++i)
    matrix[i] = static_cast<float>(valueAt(i / 32, i % 32));
  return matrix;
}

inline Matrix randomMatrix(unsigned seed, int bits = 8, double least = -2, double most = 2) {
  std::mt19937 random(seed);
  return matrixOf(
      [&](int, int) { return truncateTo(least + (most - least) * random() / 0x1p32, bits); });
}

/// The row-major index of each stored value.
inline int rowMajorIndex(int stored) {
  const int face = stored / 256;
  return (face / 2 * 16 + stored / 16 % 16) * 32 + face % 2 * 16 + stored % 16;
}

/// sum + in0 in1, in a DST whose floats have `bits` bits.
inline Matrix matmul(const Matrix &sum, const Matrix &in0, const Matrix &in1, int phases,
                     int bits) {
  return matrixOf([&](int row, int column) {
    float dst = sum.at(row, column);
    for (int phase = 0; phase < phases; ++phase)
      for (const int start : {0, 16}) {
        float part = 0;
        for (int pair = start; pair < start + 16; pair += 2)
          for (const int k : {pair + 1, pair})
            part += static_cast<float>(partialProduct(in1.at(k, column), in0.at(row, k), phase));
        dst = static_cast<float>(roundTo(dst + part, bits));
      }
    return dst;
  });
}

} // namespace crosslane::tensix::reference
