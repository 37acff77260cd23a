#include "Engine.h"

namespace crosslane::tensix {
namespace {

double product(double srcA, double srcB, int phases = 4, double dst = 0) {
  for (int phase = 0; phase < phases; ++phase)
    dst = bfloat16(dst + reference::partialProduct(srcA, srcB, phase));
  return dst;
}

#define EXPECT_TILE(index, value)                                                                  \
  EXPECT_TRUE(agree(result(index), matrixOf([&]([[maybe_unused]] int i, [[maybe_unused]] int j) {  \
                      return value;                                                                \
                    })))

TEST_F(Engine, SumsReplaceDstUnlessAskedAndProductsAddToIt) {
  give(0, {a});
  give(1, {b});
  run(R"(binary_op_init_common(0, 1, 16);
         add_tiles_init(0, 1);       ROUND(add_tiles(0, 1, 0, 0, 0); add_tiles(0, 1, 0, 0, 0))
         sub_tiles_init(0, 1, true); ROUND(sub_tiles(0, 1, 0, 0, 0); sub_tiles(0, 0, 0, 0, 0))
         mul_tiles_init(0, 1);       ROUND(mul_tiles(0, 1, 0, 0, 0); mul_tiles(0, 0, 0, 0, 0)))");
  EXPECT_TILE(0, bfloat16(a.at(i, j) + b.at(i, j)));
  EXPECT_TILE(1, bfloat16(a.at(i, j) - b.at(i, j)));
  EXPECT_TILE(2, product(a.at(i, j), a.at(i, j), 4, product(a.at(i, j), b.at(i, j))));
}

TEST_F(Engine, LoFiShortensProductsButNotSums) {
  settings.fidelity = 0;
  give(0, {a});
  give(1, {b});
  run(R"(binary_op_init_common(0, 1, 16);
         add_tiles_init(); ROUND(add_tiles(0, 1, 0, 0, 0))
         mul_tiles_init(); ROUND(mul_tiles(0, 1, 0, 0, 0)))");
  EXPECT_TILE(0, bfloat16(a.at(i, j) + b.at(i, j)));
  EXPECT_TILE(1, product(a.at(i, j), b.at(i, j), 1));
}

TEST_F(Engine, BroadcastsSpreadARowAColumnOrAValue) {
  give(0, {a});
  give(1, {b});
  run(R"(init_bcast<ELWADD, BroadcastType::ROW>(0, 1, 16);
         ROUND(add_tiles_bcast_rows(0, 1, 0, 0, 0))
         ROUND(add_tiles_bcast<BroadcastType::ROW>(0, 1, 0, 0, 0, 19))
         sub_bcast_cols_init_short(0, 1);          ROUND(sub_tiles_bcast_cols(0, 1, 0, 0, 0))
         mul_tiles_bcast_scalar_init_short(0, 1);  ROUND(mul_tiles_bcast_scalar(0, 1, 0, 0, 0))
         unary_bcast_init<BroadcastType::COL>(0, 16);
         ROUND(unary_bcast<BroadcastType::COL>(0, 0, 0)))");
  EXPECT_TILE(0, bfloat16(a.at(i, j) + b.at(0, j)));
  EXPECT_TILE(1, bfloat16(a.at(i, j) + b.at(19, j)));
  EXPECT_TILE(2, bfloat16(a.at(i, j) - b.at(i, 0)));
  EXPECT_TILE(3, product(a.at(i, j), b.at(0, 0)));
  EXPECT_TILE(4, a.at(i, 0));
}

TEST_F(Engine, DstCanBeEitherOperand) {
  give(0, {a});
  give(1, {b});
  run(R"(using enum EltwiseBinaryReuseDestType;
         #define REUSE(...) ROUND(copy_tile_init(0); copy_tile(0, 0, 0); \
           binary_dest_reuse_tiles_init<__VA_ARGS__>(1); binary_dest_reuse_tiles<__VA_ARGS__>(1, 0, 0))
         binary_op_init_common(0, 1, 16);
         REUSE(ELWSUB, DEST_TO_SRCA) REUSE(ELWSUB, DEST_TO_SRCB) REUSE(ELWMUL, DEST_TO_SRCA))");
  EXPECT_TILE(0, bfloat16(a.at(i, j) - b.at(i, j)));
  EXPECT_TILE(1, bfloat16(b.at(i, j) - a.at(i, j)));
  EXPECT_TILE(2, product(a.at(i, j), b.at(i, j)));
}

TEST_F(Engine, TilesAreTransposedOnTheWayToDstOrWithinIt) {
  give(0, {a, b});
  run(R"(transpose_wh_init(0, 16); ROUND(transpose_wh_tile(0, 1, 0))
         copy_tile_init(0);
         ROUND(copy_tile(0, 0, 0); transpose_wh_dest_init_short(); transpose_wh_dest(0)))");
  EXPECT_TILE(0, b.at(j, i));
  EXPECT_TILE(1, a.at(j, i));
}

TEST_F(Engine, ReductionsFoldSeveralTilesAndPackZerosElsewhere) {
  settings.hasFloat32Dst = true;
  const Matrix x = randomMatrix(3, 8, -3, -1);
  const Matrix y = randomMatrix(4, 8, -3, -1);
  give(0, {x, y});
  give(1, {matrixOf([](int row, int) { return row % 16 ? 0 : 0.5; })});
  run(R"(#define REDUCE(...) reduce_init<__VA_ARGS__>(0, 1, 16); \
           ROUND(reduce_tile<__VA_ARGS__>(0, 1, 0, 0, 0); reduce_tile<__VA_ARGS__>(0, 1, 1, 0, 0); \
                 add_unary_tile(0, 0x3f800000)) reduce_uninit();
         compute_kernel_hw_startup(0, 1, 16);
         REDUCE(SUM, REDUCE_ROW) REDUCE(SUM, REDUCE_COL) REDUCE(SUM, REDUCE_SCALAR)
         REDUCE(MAX, REDUCE_ROW) REDUCE(MAX, REDUCE_COL) REDUCE(MAX, REDUCE_SCALAR))",
      DataFormat::Float32);
  for (int tile = 0; tile < 6; ++tile) {
    const bool keepsRows = tile % 3 == 0;
    const bool keepsColumns = tile % 3 == 1;
    const double scale = keepsRows || keepsColumns ? 0.5 : 0.25;
    const Matrix wanted = matrixOf([&](int row, int column) -> double {
      if ((row && !keepsRows) || (column && !keepsColumns))
        return 0;
      double folded = tile < 3 ? 0 : -100;
      for (int i = 0; i < 1024; ++i)
        if ((!keepsRows || i / 32 == row) && (!keepsColumns || i % 32 == column))
          folded = tile < 3 ? folded + x[i] + y[i] : std::max<double>({folded, x[i], y[i]});
      return folded * scale + 1;
    });
    EXPECT_TRUE(agree(result(tile), wanted, tile == 2 ? 2e-3 : 1e-6)) << tile;
  }
}

TEST_F(Engine, ThePackerPicksASlotRectifiesAndAccumulates) {
  give(0, {a, b});
  run(R"(init_sfpu(0, 16);
         acquire_dst();
         copy_block_matmul_partials(0, 0, 0, 2);
         pack_tile<true>(0, 16, 3);
         pack_reconfig_l1_acc(1); pack_tile<true>(1, 16, 3); pack_reconfig_l1_acc(0);
         PACK(llk_pack_relu_config(ReluType::ZERO_RELU));    pack_tile(0, 16);
         PACK(llk_pack_relu_config(0x3f800000 | MIN_THRESHOLD_RELU)); pack_tile(0, 16);
         PACK(llk_pack_relu_config(0x3f800000 | MAX_THRESHOLD_RELU)); pack_tile(0, 16);
         release_dst();)");
  EXPECT_TILE(0, std::max(a.at(i, j), 0.0F));
  EXPECT_TILE(1, a.at(i, j) > 1 ? a.at(i, j) : 0);
  EXPECT_TILE(2, std::clamp(a.at(i, j), 0.0F, 1.0F));
  EXPECT_TILE(3, bfloat16(a.at(i, j) + b.at(i, j)));
}

TEST_F(Engine, AllOfDstHoldsSixteenTiles) {
  settings.syncsWholeDst = true;
  give(0, {a, b});
  run(R"(init_sfpu(0, 16);
         for (int round = 0; round < 2; ++round) {
           acquire_dst(); copy_tile(0, round, 15 - 8 * round);
           pack_tile(15, 16); pack_tile(7, 16); release_dst();
         })");
  EXPECT_TILE(0, a.at(i, j));
  EXPECT_TILE(1, 0);
  EXPECT_TILE(2, 0);
  EXPECT_TILE(3, b.at(i, j));
}

/// The tiles whose stored values are the rows of `tiles`, laid side by side.
std::vector<Matrix> asRows(const std::vector<Matrix> &tiles) {
  std::vector<Matrix> stored(tiles.size());
  const size_t width = 32 * tiles.size();
  for (size_t i = 0; i < 32 * width; ++i)
    stored[i / 1024][reference::rowMajorIndex(i % 1024)] =
        tiles[i % width / 32].at(i / width, i % 32);
  return stored;
}

TEST_F(Engine, TilizeGathersTilesFromRows) {
  const std::vector tiles = {a, b, randomMatrix(3)};
  give(0, asRows(tiles));
  run("tilize_init(0, 3, 16); tilize_block(0, 3, 16); tilize_uninit(0, 16);", DataFormat::Float32);
  for (size_t i = 0; i < tiles.size(); ++i)
    EXPECT_TRUE(agree(result(i), tiles[i])) << i;
}

TEST_F(Engine, BothUntilizesLayTilesOutAsRows) {
  const std::vector tiles = {a, b, randomMatrix(3), randomMatrix(4)};
  give(0, tiles);
  for (const char *body : {"untilize_init(0, 16); untilize_block(0, 4, 16); untilize_uninit(0);",
                           R"(pack_untilize_init<2, 4>(0, 16); pack_untilize_block<2, 4>(0, 1, 16);
                              acquire_dst(); copy_block_matmul_partials(0, 2, 0, 2);
                              pack_untilize_dest<2, 4>(16, 1, 1); release_dst();)"}) {
    run(body);
    for (size_t i = 0; i < tiles.size(); ++i)
      EXPECT_TRUE(agree(result(i), asRows(tiles)[i])) << body;
  }
}

} // namespace
} // namespace crosslane::tensix
