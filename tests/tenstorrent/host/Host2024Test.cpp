#include "tt_metal/common/bfloat16.hpp"
#include "tt_metal/host_api.hpp"
#include "tt_metal/third_party/magic_enum/magic_enum.hpp"

#include "Host.h"

namespace crosslane::metalium {
namespace {

TEST(HostOf2024, GetsPhysicalCoordinates) {
  Device *device = CreateDevice(0);
  EXPECT_EQ(device->worker_core_from_logical_core({0, 0}), CoreCoord(1, 1));
  EXPECT_EQ(device->worker_core_from_logical_core({4, 5}), CoreCoord(6, 7));
  const auto buffer = CreateBuffer(InterleavedBufferConfig{device, 64, 64, BufferType::DRAM});
  EXPECT_EQ(buffer->noc_coordinates(), CoreCoord(0, 11));
  CloseDevice(device);
}

TEST(HostOf2024, Bfloat16TruncatesAndTakesIntegersAsBits) {
  EXPECT_EQ(bfloat16(1.0078F).to_float(), 1.0F);
  EXPECT_EQ(bfloat16(0x4000).to_float(), 2.0F);
}

TEST(HostOf2024, TilizesInPlace) {
  vector<uint32_t> values = counting(32 * 64);
  tilize(values, 32, 64);
  EXPECT_THAT((Words{values[16], values[256], values[512], values[1024]}),
              ElementsAre(64, 16, 16 * 64, 32));
  untilize(values, 32, 64);
  EXPECT_EQ(values, counting(32 * 64));
}

TEST(HostOf2024, ListsTheValuesOfAnEnum) {
  enum Operation { Add, Subtract, Multiply = 5 };
  EXPECT_THAT(magic_enum::enum_values<Operation>(), ElementsAre(Add, Subtract, Multiply));
  EXPECT_EQ(magic_enum::enum_name(Multiply), "Multiply");
}

} // namespace
} // namespace crosslane::metalium
