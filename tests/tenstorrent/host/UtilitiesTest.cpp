#include <tt-metalium/bfloat8.hpp>
#include <tt-metalium/work_split.hpp>

#include "Host.h"

namespace crosslane::metalium {
namespace {

TEST(Bfloat16, RoundsTiesToEven) {
  EXPECT_EQ(float(bfloat16(257)), 256);
  EXPECT_EQ(float(bfloat16(259)), 260);
  EXPECT_EQ(float(bfloat16::truncate(259)), 258);
  EXPECT_EQ(float(bfloat16(256) + bfloat16(1)), 256);
  EXPECT_EQ(bfloat16(256) + 1.0F, 257);
  EXPECT_TRUE(std::isnan(float(bfloat16(NAN))));
}

TEST(BlockFormats, ValuesShareTheLargestExponentOfTheirRow) {
  std::vector<float> values(1024);
  std::ranges::copy(std::array{127.9F, -2.5F, 3.5F, 0.25F}, values.begin());
  values[16] = 0.25F;
  const Words packed = pack_fp32_vec_as_bfp8_tiles(values, true, false);
  ASSERT_EQ(packed.size() * 4, 1088);
  EXPECT_EQ(packed[0], 127 + 6);
  EXPECT_EQ(packed[16], 0x0004827f);
  const auto back = unpack_bfp8_tiles_into_float_vec(packed, true, false);
  EXPECT_THAT((std::array{back[0], back[1], back[2], back[3], back[16]}),
              ElementsAre(127, -2, 4, 0, 0.25F));
  const Words coarse = pack_as_bfp4_tiles<float>(values, false, false);
  EXPECT_EQ(coarse.size() * 4, 576);
  EXPECT_EQ(unpack_bfp4_tiles_into_float_vec(coarse, false, false)[0], 112);
}

TEST(Tilizing, NeedsWholeTiles) {
  EXPECT_THAT(refusal([] { tilize_nfaces(Words(33 * 32), 33, 32); }), HasSubstr("33x32"));
}

TEST(WorkSplit, TheFirstCoresTakeTheRemainder) {
  const auto [count, all, more, fewer, most, least] = split_work_to_cores(CoreCoord(4, 3), 29);
  EXPECT_THAT((Words{count, most, least, fewer.num_cores()}), ElementsAre(12, 3, 2, 7));
  EXPECT_THAT(all.ranges(), ElementsAre(CoreRange({0, 0}, {3, 2})));
  EXPECT_THAT(more.ranges(), ElementsAre(CoreRange({0, 0}, {0, 2}), CoreRange({1, 0}, {1, 1})));
  EXPECT_EQ(more.merge(fewer).ranges(), all.ranges());
  EXPECT_EQ(std::get<1>(split_work_to_cores(CoreCoord(4, 3), 2, true)).str(),
            "{[(x=0,y=0) - (x=1,y=0)]}");
}

TEST(CoreSets, AreCutAndRefuseOverlaps) {
  const CoreRangeSet ring = CoreRangeSet(CoreRange({0, 0}, {2, 2})).subtract(CoreRange({1, 1}));
  EXPECT_EQ(ring.num_cores(), 8);
  EXPECT_FALSE(ring.contains(CoreCoord(1, 1)));
  EXPECT_THAT(refusal([] { CoreRangeSet({CoreRange({0, 0}, {1, 1}), CoreRange({1, 1})}); }),
              HasSubstr("overlap"));
}

TEST(Messages, NameCoresEnumsAndConditions) {
  EXPECT_EQ(fmt::format("{} {}", CoreCoord(1, 2), tt::DataFormat::Bfp8_b), "(x=1,y=2) Bfp8_b");
  EXPECT_THAT(refusal([] { TT_FATAL(1 > 2, "got {}", 7); }), HasSubstr("1 > 2: got 7"));
}

} // namespace
} // namespace crosslane::metalium
