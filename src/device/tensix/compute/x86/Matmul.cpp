// There are two ways to form the sums, which give the same bits. Both take the odd term of each
// pair first, as the instruction for bfloat16 dot products does.
#include "device/tensix/compute/x86/Matmul.h"

#include "support/x86/Vectorised.h"

namespace crosslane::tensix {
namespace {

/// A row of a face.
using Floats = float __attribute__((vector_size(64)));
using Words = uint32_t __attribute__((vector_size(64), may_alias));
using Halves = uint16_t __attribute__((vector_size(32), may_alias));

constexpr size_t tileRows = tileValues / faceSide;

const Words *rowsOf(const Tile &tile) { return reinterpret_cast<const Words *>(tile.data()); }

/// highPart and lowPart of a row.
[[gnu::always_inline]] inline void splitRow(const Words &row, Split split, Words &high,
                                            Words &low) {
  const Words magnitude = __builtin_elementwise_min(row & ~signBit, Words{} + (exponentBits - 1));
  const Words bits = (row & signBit) | magnitude;
  high = bits & truncated(~0U, split.high);
  low = Words(Floats(bits & truncated(~0U, split.low)) - Floats(high));
}

/// A float in each word, and a fused multiply-add for each term.
struct Singles {
  static constexpr size_t steps = faceSide;
  static constexpr size_t termOf(size_t step) { return step ^ 1; }

  [[gnu::always_inline]] static void prepareA(const Tile &tile, Words *high, Words *low) {
    for (size_t row = 0; row < tileRows; ++row)
      splitRow(rowsOf(tile)[row], splitOfA, high[row], low[row]);
  }
  using RowOfB = Words;
  [[gnu::always_inline]] static void prepareB(const Words &row, RowOfB &high, RowOfB &low) {
    splitRow(row, splitOfB, high, low);
  }
  [[gnu::always_inline]] static void add(Floats &sum, const Words &a, uint32_t b) {
    sum = __builtin_elementwise_fma(Floats(a), Floats(Words{} + b), sum);
  }
};

/// Two terms in each word: no part has more bits than a bfloat16.
struct Pairs {
  static constexpr size_t steps = faceSide / 2;
  static constexpr size_t termOf(size_t step) { return step; }

  [[gnu::always_inline]] static void prepareA(const Tile &tile, Words *high, Words *low) {
    for (size_t pair = 0; pair < tileRows / 2; ++pair) {
      Words even[2];
      Words odd[2];
      splitRow(rowsOf(tile)[2 * pair], splitOfA, even[0], even[1]);
      splitRow(rowsOf(tile)[2 * pair + 1], splitOfA, odd[0], odd[1]);
      high[pair] = odd[0] | even[0] >> 16;
      low[pair] = odd[1] | even[1] >> 16;
    }
  }
  using RowOfB = Halves;
  [[gnu::always_inline]] static void prepareB(const Words &row, RowOfB &high, RowOfB &low) {
    Words parts[2];
    splitRow(row, splitOfB, parts[0], parts[1]);
    high = __builtin_convertvector(parts[0] >> 16, Halves);
    low = __builtin_convertvector(parts[1] >> 16, Halves);
  }
  [[gnu::target("avx512bf16")]] static void add(Floats &sum, const Words &a, uint32_t b) {
    using Bfloats = __bf16 __attribute__((vector_size(64)));
    sum = __builtin_ia32_dpbf16ps_512(sum, Bfloats(a), Bfloats(Words{} + b));
  }
};

/// One step of accumulation, for `rows` rows of `faces` faces side by side; their sums stay in
/// registers.
template <class Terms, size_t rows, size_t faces>
[[gnu::always_inline]] inline void accumulate(Words *__restrict dst, const uint32_t *b,
                                              const Words *a, unsigned mantissa) {
  Floats sums[rows][faces] = {};
#pragma unroll 4
  for (size_t step = 0; step < Terms::steps; ++step) {
    const size_t term = Terms::termOf(step);
#pragma unroll
    for (size_t row = 0; row < rows; ++row)
#pragma unroll
      for (size_t face = 0; face < faces; ++face)
        Terms::add(sums[row][face], a[face * Terms::steps + term], b[row * Terms::steps + term]);
  }
#pragma unroll
  for (size_t row = 0; row < rows; ++row)
#pragma unroll
    for (size_t face = 0; face < faces; ++face) {
      Words &result = dst[face * faceSide + row];
      result =
          (Words(sums[row][face] + Floats(result)) + halfUnit(mantissa)) & truncated(~0U, mantissa);
    }
}

template <class Terms, size_t rows, size_t faces>
[[gnu::always_inline]] inline void multiply(Tile *dst, const Tile *b, const Tile *a,
                                            Arithmetic arithmetic) {
  constexpr size_t perFace = Terms::steps;
  Words partsOfA[2][4 * perFace];
  Terms::prepareA(*a, partsOfA[0], partsOfA[1]);
  // A few rows go through all their phases at once, so that everything stays in the first cache.
  for (size_t top = 0; top < tileSide; top += rows) {
    typename Terms::RowOfB partsOfB[2][2][rows];
    for (size_t inner = 0; inner < 2; ++inner)
      for (size_t row = 0; row < rows; ++row)
        Terms::prepareB(rowsOf(*b)[indexInTile(top, inner * faceSide) / faceSide + row],
                        partsOfB[0][inner][row], partsOfB[1][inner][row]);
    for (unsigned phase = 0; phase < arithmetic.phases; ++phase)
      for (size_t inner = 0; inner < 2; ++inner)
        for (size_t across = 0; across < 2; across += faces)
          accumulate<Terms, rows, faces>(
              reinterpret_cast<Words *>(&(*dst)[indexInTile(top, across * faceSide)]),
              reinterpret_cast<const uint32_t *>(partsOfB[takesLowB(phase)][inner]),
              &partsOfA[takesLowA(phase)][(inner * 2 + across) * perFace],
              static_cast<unsigned>(arithmetic.precision));
  }
}

[[gnu::target("avx512f,avx512vl,avx512dq,avx512bw,avx512bf16")]] void
multiplyPairs(Tile *dst, const Tile *b, const Tile *a, Arithmetic arithmetic) {
  multiply<Pairs, 8, 2>(dst, b, a, arithmetic);
}

/// Intel's processors do the instruction at half the rate of their multiply-adds.
bool hasQuickPairs() { return __builtin_cpu_supports("avx512bf16") && __builtin_cpu_is("amd"); }

} // namespace

bool canMultiplyWith(Multiplier multiplier) {
  switch (multiplier) {
  case Multiplier::Bfloat16Pairs:
    return __builtin_cpu_supports("avx512bf16");
  case Multiplier::Avx512:
    return __builtin_cpu_supports("avx512bw");
  case Multiplier::Avx2:
    return __builtin_cpu_supports("avx2");
  case Multiplier::Plain:
    break;
  }
  return true;
}

Multiplier quickestMultiplier() {
  using enum Multiplier;
  return hasQuickPairs()           ? Bfloat16Pairs
         : canMultiplyWith(Avx512) ? Avx512
         : canMultiplyWith(Avx2)   ? Avx2
                                   : Plain;
}

void multiplyTiles(Tile &dst, const Tile &b, const Tile &a, Arithmetic arithmetic,
                   Multiplier multiplier) {
  switch (multiplier) {
  case Multiplier::Bfloat16Pairs:
    multiplyPairs(&dst, &b, &a, arithmetic);
    break;
  case Multiplier::Avx512:
    withAvx512<multiply<Singles, 8, 2>>(&dst, &b, &a, arithmetic);
    break;
  case Multiplier::Avx2:
    withAvx2<multiply<Singles, 4, 1>>(&dst, &b, &a, arithmetic);
    break;
  case Multiplier::Plain:
    multiply<Singles, 1, 1>(&dst, &b, &a, arithmetic);
    break;
  }
  if (arithmetic.precision == Precision::Float16)
    std::ranges::transform(dst, dst.begin(), inFloat16Range);
}

} // namespace crosslane::tensix
