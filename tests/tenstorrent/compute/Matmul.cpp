#include "device/tensix/compute/x86/Matmul.h"

#include "Engine.h"
#include "device/tensix/compute/x86/FlushedDenormals.h"

namespace crosslane::tensix {
namespace {

using reference::matmul;

constexpr Multiplier multipliers[] = {Multiplier::Plain, Multiplier::Avx2, Multiplier::Avx512,
                                      Multiplier::Bfloat16Pairs};

Tile product(Multiplier multiplier, const Matrix &sum, const Matrix &in0, const Matrix &in1,
             Arithmetic arithmetic) {
  Tile dst = tileOf(sum);
  const Tile b = tileOf(in0);
  const Tile a = tileOf(in1);
  const FlushedDenormals flushing;
  multiplyTiles(dst, b, a, arithmetic, multiplier);
  return dst;
}

TEST(Multipliers, EachGivesTheReferencesBitsAtEachFidelity) {
  const Matrix sum = randomMatrix(1);
  for (const auto &[precision, operandBits, dstBits] :
       {std::tuple(Precision::Bfloat16, 8, 8), std::tuple(Precision::Float32, 11, 24)})
    for (unsigned phases = 1; phases <= 4; ++phases) {
      const Matrix in0 = randomMatrix(2 * phases, operandBits);
      const Matrix in1 = randomMatrix(2 * phases + 1, operandBits);
      const Matrix wanted = matmul(sum, in0, in1, phases, dstBits);
      for (const Multiplier each : multipliers)
        if (canMultiplyWith(each))
          EXPECT_TRUE(agree(valuesOf(product(each, sum, in0, in1, {phases, precision})), wanted))
              << "multiplier " << int(each) << ", " << phases << " phases, " << dstBits << " bits";
    }
}

TEST(Multipliers, AllAgreeOnValuesOfVeryDifferentSizes) {
  for (const auto &[least, most] : {std::pair(-20, 20), std::pair(-70, -55), std::pair(-130, 60)}) {
    const auto scaled = [&](unsigned seed) {
      const Matrix digits = randomMatrix(seed, 11);
      const Matrix scales = randomMatrix(seed + 1, 24, least, most);
      return matrixOf([&](int i, int j) { return std::ldexp(digits.at(i, j), scales.at(i, j)); });
    };
    const auto productBy = [&](Multiplier multiplier) {
      return valuesOf(product(multiplier, {}, scaled(1), scaled(3), {4, Precision::Float32}));
    };
    for (const Multiplier each : multipliers)
      if (canMultiplyWith(each))
        EXPECT_TRUE(agree(productBy(each), productBy(Multiplier::Plain)))
            << "multiplier " << int(each) << " from 2^" << least;
  }
}

TEST_F(Engine, MatmulAccumulatesAtTheKernelsFidelity) {
  give(0, {a, b});
  give(1, {b, a});
  for (const int fidelity : {0, 2, 4}) {
    settings.fidelity = fidelity;
    run("mm_init(); ROUND(matmul_tiles(0, 1, 0, 0, 0); matmul_tiles(0, 1, 1, 1, 0, false))");
    const int phases = std::max(fidelity, 1);
    EXPECT_TRUE(agree(result(), matmul(matmul({}, a, b, phases, 8), b, a, phases, 8))) << fidelity;
  }
}

TEST_F(Engine, HiFi4InAFloat32DstIsTheTrueProduct) {
  settings.hasFloat32Dst = true;
  give(0, {a});
  give(1, {b});
  run("mm_init(0, 1, 16, /*transpose=*/1); ROUND(matmul_tiles(0, 1, 0, 0, 0))",
      DataFormat::Float32);
  const Matrix wanted = matrixOf([&](int row, int column) {
    double sum = 0;
    for (int k = 0; k < 32; ++k)
      sum += double(a.at(row, k)) * b.at(column, k);
    return sum;
  });
  EXPECT_TRUE(agree(result(), wanted, 0, 1e-5));
}

TEST_F(Engine, MatmulBlockMultipliesAColumnOfTilesByARow) {
  std::vector<Matrix> in0;
  std::vector<Matrix> in1;
  for (unsigned i = 0; i < 6; ++i) {
    in0.push_back(randomMatrix(10 + i));
    in1.push_back(randomMatrix(20 + i));
  }
  give(0, in0);
  give(1, in1);
  run(R"(mm_block_init(0, 1, 16, 0, 3, 2, 2);
         acquire_dst();
         for (int k = 0; k < 2; ++k)
           matmul_block(0, 1, k, 3 * k, 0, false, 3, 2, 2);
         pack_tile_block(0, 16, 6);
         release_dst();)");
  for (size_t i = 0; i < 6; ++i) {
    const Matrix first = matmul({}, in0[i / 3 * 2], in1[i % 3], 4, 8);
    EXPECT_TRUE(agree(result(i), matmul(first, in0[i / 3 * 2 + 1], in1[3 + i % 3], 4, 8))) << i;
  }
}

} // namespace
} // namespace crosslane::tensix
