#include "Engine.h"

namespace crosslane::tensix {
namespace {

using reference::roundTo;
using reference::truncateTo;
using testing::ElementsAre;

constexpr float infinity = std::numeric_limits<float>::infinity();

std::vector<uint8_t> encoded(DataFormat id, const Tile &tile, bool isPrecise = true) {
  std::vector<uint8_t> bytes(tt::tile_size(id));
  Format::find(id)->encode(tile, reinterpret_cast<std::byte *>(bytes.data()), isPrecise);
  return bytes;
}

Matrix afterPacking(DataFormat id, const Matrix &matrix, bool isPrecise = true) {
  Tile tile;
  const std::vector<uint8_t> bytes = encoded(id, tileOf(matrix), isPrecise);
  Format::find(id)->decode(reinterpret_cast<const std::byte *>(bytes.data()), tile);
  return valuesOf(tile);
}

Matrix startingWith(const std::vector<float> &values) {
  Matrix matrix;
  std::ranges::copy(values, matrix.begin());
  return matrix;
}

/// Values whose sizes differ within each row of a face.
Matrix spreadOut() {
  const Matrix digits = randomMatrix(3, 24, 1, 2);
  const Matrix scales = randomMatrix(4, 24, -5, 5);
  return matrixOf([&](int row, int column) {
    return std::ldexp(digits.at(row, column), scales.at(row, column)) * (column % 3 ? 1 : -1);
  });
}

TEST(Formats, PlainFloatsKeepTheirShareOfTheBits) {
  const Matrix values = spreadOut();
  const auto each = [&](auto narrow, int bits) {
    return matrixOf([&](int row, int column) { return narrow(values.at(row, column), bits); });
  };
  EXPECT_TRUE(agree(afterPacking(DataFormat::Float32, values), values));
  EXPECT_TRUE(agree(afterPacking(DataFormat::Tf32, values), each(roundTo, 11)));
  EXPECT_TRUE(agree(afterPacking(DataFormat::Float16, values), each(roundTo, 11)));
  EXPECT_TRUE(agree(afterPacking(DataFormat::Float16_b, values), each(roundTo, 8)));
  EXPECT_TRUE(agree(afterPacking(DataFormat::Lf8, values), each(truncateTo, 3)));
}

TEST(Formats, ThePackerRoundsTiesAwayAndHasNoDenormalsOrNaN) {
  const Matrix values = startingWith({1 + 0x1p-8, -1 - 0x1p-8, 0x1p-127, NAN, -infinity});
  EXPECT_TRUE(agree(afterPacking(DataFormat::Float16_b, values),
                    startingWith({1 + 0x1p-7, -1 - 0x1p-7, 0, infinity, -infinity})));
}

TEST(Formats, Float16UsesItsLastExponentForNumbers) {
  EXPECT_TRUE(agree(afterPacking(DataFormat::Float16, startingWith({98304, -1e9, 0x1p-15})),
                    startingWith({98304, -131008, 0})));
}

Matrix inBlocks(const Matrix &values, int width, bool isPrecise) {
  const auto shortened = [&](int row, int column) {
    return isPrecise ? truncateTo(values.at(row, column), 8) : roundTo(values.at(row, column), 7);
  };
  return matrixOf([&](int row, int column) {
    int exponent = -1000;
    for (int i = 0; i < 16; ++i)
      exponent = std::max(exponent, std::ilogb(shortened(row, column / 16 * 16 + i)));
    const double units = std::round(std::ldexp(shortened(row, column), 6 - exponent));
    const double kept = std::trunc(std::ldexp(std::clamp(units, -127.0, 127.0), width - 8));
    return std::ldexp(kept, exponent + 2 - width);
  });
}

TEST(Formats, BlockFormatsShareTheLargestExponentOfSixteenValues) {
  using enum DataFormat;
  const Matrix values = spreadOut();
  const std::pair<DataFormat, int> widths[] = {{Bfp8_b, 8}, {Bfp4_b, 4}, {Bfp2_b, 2},
                                               {Bfp8, 8},   {Bfp4, 4},   {Bfp2, 2}};
  for (const auto &[id, width] : widths)
    for (const bool isPrecise : {false, true})
      EXPECT_TRUE(agree(afterPacking(id, values, isPrecise), inBlocks(values, width, isPrecise)))
          << Format::find(id)->name << (isPrecise ? ", precise" : "");
}

TEST(Formats, BlocksStoreTheExponentsFirst) {
  const Tile tile = tileOf(startingWith({2, -1, 3.5, -0x1p-9}));
  const std::vector<uint8_t> wide = encoded(DataFormat::Bfp8_b, tile);
  EXPECT_THAT((std::array{wide[0], wide[1], wide[64], wide[65], wide[66], wide[67]}),
              ElementsAre(128, 0, 64, 128 + 32, 112, 0));
  const std::vector<uint8_t> narrow = encoded(DataFormat::Bfp4, tile);
  EXPECT_THAT((std::array{narrow[0], narrow[64], narrow[65]}), ElementsAre(16, 0xa4, 0x07));
  EXPECT_EQ(valueInTile(DataFormat::Bfp4, std::as_bytes(std::span(narrow)), 1), -1);
}

TEST(Formats, Int8IsASignAndAMagnitudeThatSaturates) {
  const std::vector<uint8_t> bytes = encoded(DataFormat::Int8, {{5, -5U, 300, -300U}});
  EXPECT_THAT((std::array{bytes[0], bytes[1], bytes[2], bytes[3]}),
              ElementsAre(5, 0x85, 0x7f, 0xff));
  EXPECT_EQ(valueInTile(DataFormat::Int8, std::as_bytes(std::span(bytes)), 1), -5);
}

TEST_F(Engine, Float32LosesBitsOnTheWayToDstUnlessItGoesStraightThere) {
  const Matrix values = randomMatrix(5, 24);
  give(0, {values}, DataFormat::Float32);
  for (const int bits : {8, 11, 24}) {
    settings.hasFloat32Dst = bits > 8;
    settings.unpacksToDst = bits == 24;
    run("init_sfpu(0, 16); ROUND(copy_tile(0, 0, 0))", DataFormat::Float32);
    EXPECT_TRUE(agree(result(), matrixOf([&](int row, int column) {
                        return truncateTo(values.at(row, column), bits);
                      })))
        << bits << " bits";
  }
}

TEST_F(Engine, Float16OperandsGiveDstThreeMoreBits) {
  const Matrix x = randomMatrix(5, 11, 1, 2);
  give(0, {x}, DataFormat::Float16);
  give(1, {x, x}, DataFormat::Float16);
  run("binary_op_init_common(0, 1, 16); add_tiles_init(0, 1); ROUND(add_tiles(0, 1, 0, 1, 0))",
      DataFormat::Float16);
  EXPECT_TRUE(agree(result(), matrixOf([&](int i, int j) { return 2 * x.at(i, j); })));
}

} // namespace
} // namespace crosslane::tensix
