#include "device/mncore/numbers/BlockFloats.h"
#include "device/mncore/numbers/ExactSums.h"
#include "device/mncore/x86/BoardFloatMode.h"
#include "support/x86/Vectorised.h"

#include <stdexcept>
#include <vector>

namespace crosslane::mncore {
namespace {

/// The columns of c that are computed at once.
constexpr size_t panelWidth = 16;

struct Product {
  const float *a;
  const float *b;
  float *c;
  size_t rows;
  size_t columns;
  size_t depth;
};

/// Each lane takes a row of the factor. Past the factor's edges are zeros.
template <typename Format, size_t Size, size_t Lanes>
[[gnu::always_inline]] inline Blocks<Format, Size, Lanes> blocksOf(const float *factor, size_t rows,
                                                                   size_t depth, size_t start) {
  Blocks<Format, Size, Lanes> blocks{};
  for (size_t lane = 0; lane < std::min(Lanes, rows); ++lane)
    for (size_t i = 0; i < std::min(Size, depth - start); ++i)
      blocks[i][lane] =
          narrowed<SingleFormat, Format>(std::bit_cast<uint32_t>(factor[lane * depth + start + i]));
  convertBlocks<Format>(blocks, {});
  return blocks;
}

template <typename Format, size_t Size> void multiply(Product product) {
  const auto [a, b, c, rows, columns, depth] = product;
  const size_t blockCount = (depth + Size - 1) / Size;
  std::vector<BlockTerms<Format, Size, 1>> left(rows * blockCount);
  for (size_t row = 0; row < rows; ++row)
    for (size_t block = 0; block < blockCount; ++block)
      left[row * blockCount + block].decode(
          blocksOf<Format, Size, 1>(a + row * depth, 1, depth, block * Size), true);

  std::vector<BlockTerms<Format, Size, panelWidth>> panel(blockCount);
  for (size_t column = 0; column < columns; column += panelWidth) {
    const size_t width = std::min(panelWidth, columns - column);
    for (size_t block = 0; block < blockCount; ++block)
      panel[block].decode(
          blocksOf<Format, Size, panelWidth>(b + column * depth, width, depth, block * Size),
          false);
    for (size_t row = 0; row < rows; ++row) {
      float *out = c + row * columns + column;
      std::array<uint32_t, panelWidth> sums{};
      std::transform(out, out + width, sums.begin(), std::bit_cast<uint32_t, float>);
      for (size_t block = 0; block < blockCount; ++block) {
        const auto &x = left[row * blockCount + block];
        const auto &y = panel[block];
        const auto dots = dotsOf(x, y);
        for (size_t lane = 0; lane < panelWidth; ++lane)
          sums[lane] = addScaled<SingleFormat>(dots[lane], x.scales[0], y.scales[lane], sums[lane]);
      }
      std::transform(sums.begin(), sums.begin() + width, out, std::bit_cast<float, uint32_t>);
    }
  }
}

} // namespace

void multiplyMatrices(Precision precision, const float *a, const float *b, float *c, size_t rows,
                      size_t columns, size_t depth) {
  const BoardFloatMode mode;
  const Product product{a, b, c, rows, columns, depth};
  withBlockFormat(precision, [&]<typename Format, size_t Size>(BlockFormat<Format, Size>) {
    if constexpr (Format::bits == 64)
      throw std::invalid_argument("multiplyMatrices works on floats, so not in double precision");
    else
      vectorised<multiply<Format, Size>>(product);
  });
}

} // namespace crosslane::mncore
