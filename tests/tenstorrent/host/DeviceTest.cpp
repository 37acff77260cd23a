// One chip, through the calls of 2025.
#include <tt-metalium/host_api.hpp>
#include <tt-metalium/tt_metal.hpp>

#include "Host.h"

#include <sys/mman.h>

namespace crosslane::metalium {
namespace {

class OneChip : public testing::Test {
protected:
  ~OneChip() override { CloseDevice(device); }

  std::shared_ptr<Buffer> make(BufferType type, DeviceAddr bytes, DeviceAddr pageBytes) const {
    return CreateBuffer(InterleavedBufferConfig{device, bytes, pageBytes, type});
  }

  /// A 4x4 matrix of pages of 16 B on 2x2 cores. Each page holds its number.
  std::shared_ptr<Buffer> sharded(TensorMemoryLayout layout, std::array<uint32_t, 2> shard,
                                  ShardOrientation orientation) const {
    auto buffer = CreateBuffer(ShardedBufferConfig{
        device, 256, 16, BufferType::L1, layout,
        ShardSpecBuffer(CoreRange({0, 0}, {1, 1}), shard, orientation, {1, 1}, {4, 4})});
    Words words = counting(64);
    for (uint32_t &word : words)
      word /= 4;
    detail::WriteToBuffer(buffer, words);
    return buffer;
  }

  Words pagesOn(CoreCoord core, const Buffer &buffer) const {
    Words pages(4);
    for (uint32_t page = 0; page < 4; ++page)
      pages[page] = wordAt(device, core, buffer.address() + 16 * page);
    return pages;
  }

  IDevice *device = CreateDevice(0);
  CommandQueue &queue = device->command_queue();
  const CoreCoord core = {0, 0};
};

TEST_F(OneChip, GivesVirtualCoordinates) {
  EXPECT_EQ(device->worker_core_from_logical_core({4, 5}), CoreCoord(22, 23));
  EXPECT_THAT(refusal([&] { device->worker_core_from_logical_core({8, 0}); }),
              HasSubstr("no logical core (x=8,y=0)"));
}

TEST_F(OneChip, DramGrowsUpAndL1Down) {
  const auto low = make(BufferType::DRAM, 13 * 100, 100);
  EXPECT_EQ(make(BufferType::DRAM, 64, 64)->address(), low->address() + 2 * 128);
  const auto high = make(BufferType::L1, 16, 16);
  EXPECT_EQ(high->address(), device->l1_size_per_core() - 32);
  const uint32_t freed = make(BufferType::L1, 64, 64)->address();
  EXPECT_EQ(make(BufferType::L1, 64, 64)->address(), freed);
}

TEST_F(OneChip, PagesGoRoundTheBanks) {
  const auto buffer = make(BufferType::DRAM, 14 * 8, 8);
  EnqueueWriteBuffer(queue, buffer, counting(28), false);
  Words words;
  detail::ReadFromDeviceDRAMChannel(device, 1, buffer->address() + 32, 8, words);
  EXPECT_THAT(words, ElementsAre(26, 27));
  EnqueueReadSubBuffer(queue, buffer, words, {16, 8}, true);
  EXPECT_THAT(words, ElementsAre(4, 5));
  EnqueueReadBuffer(queue, buffer, words, true);
  EXPECT_EQ(words, counting(28));
}

TEST_F(OneChip, EachCoreKeepsItsShard) {
  using enum TensorMemoryLayout;
  using enum ShardOrientation;
  EXPECT_THAT(pagesOn({1, 0}, *sharded(HEIGHT_SHARDED, {1, 4}, ROW_MAJOR)),
              ElementsAre(4, 5, 6, 7));
  EXPECT_THAT(pagesOn({1, 0}, *sharded(WIDTH_SHARDED, {4, 1}, ROW_MAJOR)),
              ElementsAre(1, 5, 9, 13));
  EXPECT_THAT(pagesOn({1, 0}, *sharded(BLOCK_SHARDED, {2, 2}, ROW_MAJOR)), ElementsAre(2, 3, 6, 7));
  EXPECT_THAT(pagesOn({1, 0}, *sharded(BLOCK_SHARDED, {2, 2}, COL_MAJOR)),
              ElementsAre(8, 9, 12, 13));
  EXPECT_THAT(refusal([&] { sharded(BLOCK_SHARDED, {1, 1}, ROW_MAJOR); }),
              HasSubstr("16 shards has only 4 cores"));
}

TEST_F(OneChip, RowsPastTheBuffersSizeNeedNoCores) {
  const auto buffer = CreateBuffer(
      ShardedBufferConfig{device, 256, 16, BufferType::L1, TensorMemoryLayout::HEIGHT_SHARDED,
                          ShardSpecBuffer(CoreRange({0, 0}, {1, 1}), {1, 4},
                                          ShardOrientation::ROW_MAJOR, {1, 1}, {16, 4})});
  detail::WriteToBuffer(buffer, counting(64));
  EXPECT_THAT(pagesOn({1, 1}, *buffer), ElementsAre(48, 52, 56, 60));
}

TEST_F(OneChip, AccessorArgumentsDescribeTheShards) {
  EXPECT_THAT(TensorAccessorArgs(make(BufferType::DRAM, 64, 64)).get_compile_time_args(),
              ElementsAre(2));
  const BufferDistributionSpec shards({2, 4, 6}, {1, 2, 3}, {{0, 0}, {1, 0}, {0, 1}});
  const auto buffer = Buffer::create(device, 48 * 16, 16, BufferType::L1, shards);
  EXPECT_THAT(TensorAccessorArgs(buffer).get_compile_time_args(),
              ElementsAre(1, 2, 3, 8, 6, 2, 3, 0x13121212, 0x1213));
  const TensorAccessorArgs late(buffer, tensor_accessor::ArgConfig::RuntimeTensorShape);
  EXPECT_THAT(late.get_common_runtime_args(), ElementsAre(8, 6));
}

TEST_F(OneChip, AWriteStopsWhereTheHostsMemoryDoes) {
  auto *pages = static_cast<char *>(
      mmap(nullptr, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  mprotect(pages + 4096, 4096, PROT_NONE);
  const uint32_t *last = new (pages + 4092) uint32_t(7);
  const auto buffer = make(BufferType::DRAM, 16, 16);
  EnqueueWriteBuffer(queue, buffer, last, false);
  munmap(pages, 8192);
  Words words;
  EnqueueReadBuffer(queue, buffer, words, true);
  EXPECT_THAT(words, ElementsAre(7, 0, 0, 0));
}

TEST_F(OneChip, EachLaunchKeepsTheArgumentsOfItsEnqueue) {
  Program program = appending(1);
  EnqueueProgram(queue, program, false);
  GetRuntimeArgs(program, 0, core)[0] = 2;
  EnqueueProgram(queue, program, false);
  SetRuntimeArgs(program, 0, core, {3});
  EnqueueProgram(queue, program, false);
  program = Program();
  EXPECT_EQ(wordAt(device, core, scratch), 123);
}

TEST_F(OneChip, AWriteWaitsForTheProgramBeforeIt) {
  const auto word = CreateBuffer(InterleavedBufferConfig{device, 4, 4, BufferType::L1}, scratch);
  Program program = appending(1);
  EnqueueProgram(queue, program, false);
  EnqueueWriteBuffer(queue, word, Words{5}, false);
  EnqueueProgram(queue, program, false);
  EXPECT_EQ(wordAt(device, core, scratch), 51);
}

TEST_F(OneChip, ArgumentsHaveLimits) {
  Program program = appending(1);
  EXPECT_THAT(refusal([&] { SetRuntimeArgs(program, 0, core, {1, 2}); }),
              HasSubstr("cannot change"));
  EXPECT_THAT(refusal([&] { SetCommonRuntimeArgs(program, 0, Words(341)); }), HasSubstr("be 341"));
  EXPECT_THAT(refusal([&] { SetRuntimeArgs(program, 1, core, {1}); }), HasSubstr("no kernel 1"));
}

TEST_F(OneChip, KernelsMayShareNeitherAProcessorNorANoc) {
  Program program = appending(1);
  const auto add = [&](const DataMovementConfig &config) {
    return refusal([&] { CreateKernelFromString(program, appendDigit, core, config); });
  };
  EXPECT_THAT(add(WriterDataMovementConfig()), HasSubstr("both run on RISCV_0"));
  EXPECT_THAT(add(ReaderDataMovementConfig()), HasSubstr("both use NoC 0"));
}

TEST_F(OneChip, CircularBuffersStackUpAndMayShareOrBorrowMemory) {
  Program program;
  CreateCircularBuffer(program, CoreCoord(1, 0), pagesOf(0, 1, 16));
  const CoreRange both({0, 0}, {1, 0});
  CircularBufferConfig shared = pagesOf(1, 2);
  shared.index(2).set_data_format(tt::DataFormat::Float32).set_page_size(4096);
  CreateCircularBuffer(program, both, shared);
  const auto first = make(BufferType::L1, 2048, 2048);
  const auto second = make(BufferType::L1, 2048, 2048);
  const CBHandle borrowing =
      CreateCircularBuffer(program, both, pagesOf(3, 1).set_globally_allocated_address(*first));
  UpdateDynamicCircularBufferAddress(program, borrowing, *second);
  CreateKernelFromString(program, R"(
    void kernel_main() {
      for (uint32_t index = 1; index < 4; ++index)
        reinterpret_cast<uint32_t *>(800 << 10)[index - 1] = get_write_ptr(index);
    })",
                         core, DataMovementConfig{});
  detail::LaunchProgram(device, program);
  const uint32_t base = device->allocator()->get_base_allocator_addr(HalMemType::L1);
  Words addresses;
  detail::ReadFromDeviceL1(device, core, scratch, 12, addresses);
  EXPECT_THAT(addresses, ElementsAre(base + 32, base + 32, second->address()));
  EXPECT_THAT(refusal([&] { UpdateCircularBufferTotalSize(program, borrowing, 4096); }),
              HasSubstr("has 2048 B on each core"));
}

TEST_F(OneChip, RunningOutOfL1ShowsWhoOwnsIt) {
  Program program;
  const CBHandle handle = CreateCircularBuffer(program, core, pagesOf(7, 1000));
  const auto launch = [&] { EnqueueProgram(queue, program, true); };
  EXPECT_THAT(refusal(launch), AllOf(HasSubstr("exceed L1"), HasSubstr("circular buffer 7 (")));
  UpdateCircularBufferTotalSize(program, handle, 1 << 20);
  const auto buffer = make(BufferType::L1, 1 << 20, 1 << 20);
  EXPECT_THAT(refusal(launch), AllOf(HasSubstr("clash"), HasSubstr("buffer of 1048576 B (")));
  EXPECT_THAT(refusal([&] { make(BufferType::L1, 1 << 20, 1 << 20); }),
              AllOf(HasSubstr("out of L1"), HasSubstr("DeviceTest.cpp"), HasSubstr("free")));
  DeallocateBuffer(*buffer);
  EXPECT_NO_THROW(launch());
}

TEST_F(OneChip, SizesThatWouldWrapAreRefused) {
  for (const DeviceAddr pageBytes : {DeviceAddr{1}, ~DeviceAddr{0}})
    EXPECT_THAT(refusal([&] { make(BufferType::DRAM, ~DeviceAddr{0}, pageBytes); }),
                HasSubstr("out of DRAM"));
  const SubDevice one(std::array{CoreRangeSet(core)});
  EXPECT_THAT(refusal([&] { device->create_sub_device_manager({one}, -64); }),
              HasSubstr("more than L1 has"));
}

TEST_F(OneChip, CompilingNeedsADeviceThatHasTheCircularBuffers) {
  Program program = appending(1);
  CreateCircularBuffer(program, core, pagesOf(40, 1));
  EXPECT_THAT(refusal([&] { detail::CompileProgram(device, program); }),
              HasSubstr("is past the 32 that Wormhole has"));
  EXPECT_THAT(refusal([&] { detail::CompileProgram(nullptr, program); }),
              HasSubstr("the pointer to a device is null"));
}

TEST_F(OneChip, ASemaphoreTakesTheLowestIdThatAllItsCoresHaveFree) {
  Program program;
  EXPECT_EQ(CreateSemaphore(program, core, 0), 0);
  EXPECT_EQ(CreateSemaphore(program, CoreCoord(1, 0), 0), 0);
  for (uint32_t id = 1; id < 16; ++id)
    EXPECT_EQ(CreateSemaphore(program, CoreRange({0, 0}, {2, 0}), 0), id);
  EXPECT_THAT(refusal([&] { CreateSemaphore(program, core, 0); }), HasSubstr("no semaphore left"));
}

TEST_F(OneChip, AGlobalSemaphoreIsSetOnEachCore) {
  const auto semaphore = CreateGlobalSemaphore(device, CoreRange({2, 2}, {3, 3}), 5);
  EXPECT_EQ(wordAt(device, {3, 2}, semaphore.address()), 5);
  semaphore.reset_semaphore_value(9);
  EXPECT_EQ(wordAt(device, {2, 3}, semaphore.address()), 9);
}

TEST_F(OneChip, AMissingKernelListsThePlaces) {
  Program program;
  SetRootDir("/no/such/root");
  EXPECT_THAT(refusal([&] { CreateKernel(program, "absent.cpp", core, ComputeConfig{}); }),
              AllOf(HasSubstr("/absent.cpp (the working directory)"),
                    HasSubstr("/no/such/root/absent.cpp")));
}

TEST_F(OneChip, WhatIsGoneIsRefused) {
  const auto buffer = make(BufferType::DRAM, 4, 4);
  DeallocateBuffer(*buffer);
  EXPECT_THAT(refusal([&] { detail::WriteToBuffer(buffer, Words{1}); }), HasSubstr("deallocated"));
  CloseDevice(device);
  EXPECT_THAT(refusal([&] { Finish(queue); }), HasSubstr("after it was closed"));
}

} // namespace
} // namespace crosslane::metalium
