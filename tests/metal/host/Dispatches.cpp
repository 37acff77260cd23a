#include "Host.h"

namespace crosslane::metal {
namespace {

using Dispatches = Host;

TEST_F(Dispatches, ThreadgroupsAtTheEdgeAreSmaller) {
  MTL::Buffer *out = zeros(5 * 3);
  run(record(pipeline("groupSizes"), [&](auto *encoder) {
    encoder->setBuffer(out, 0, 0);
    encoder->dispatchThreads({5, 3, 1}, {4, 2, 1});
  }));
  EXPECT_THAT(read(out), ElementsAre(42, 42, 42, 42, 12, 42, 42, 42, 42, 12, 41, 41, 41, 41, 11));
}

TEST_F(Dispatches, EachTakesTheBindingsOfItsMoment) {
  MTL::Buffer *words = zeros(4);
  run(record(pipeline("appendDigit"), [&](auto *encoder) {
    encoder->setBuffer(words, 0, 0);
    for (uint32_t digit = 1; digit <= 3; ++digit) {
      encoder->setBytes(&digit, sizeof digit, 1);
      encoder->setBufferOffset((digit - 1) * sizeof digit, 0);
      encoder->dispatchThreadgroups(line(2), line(1));
    }
  }));
  EXPECT_THAT(read(words), ElementsAre(1, 12, 23, 3));
}

TEST_F(Dispatches, EachThreadgroupSlotHasMemoryOfItsOwn) {
  MTL::Buffer *words = zeros(4);
  run(record(pipeline("reverse"), [&](auto *encoder) {
    encoder->setBuffer(words, 0, 3);
    encoder->setThreadgroupMemoryLength(16, 0);
    encoder->setThreadgroupMemoryLength(16, 2);
    encoder->dispatchThreadgroups(line(1), line(4));
  }));
  EXPECT_THAT(read(words), ElementsAre(33, 22, 11, 0));
}

TEST_F(Dispatches, AnIndirectOneReadsWhatEarlierOnesWrote) {
  MTL::Buffer *counts = zeros(3, MTL::ResourceStorageModePrivate);
  MTL::Buffer *words = zeros(4);
  const uint32_t digit = 1;
  MTL::CommandBuffer *commands = record(pipeline("appendDigit"), [&](auto *encoder) {
    encoder->setBytes(&digit, sizeof digit, 1);
    encoder->setBuffer(words, 0, 0);
    encoder->dispatchThreadgroups(counts, 0, line(4)); // Still empty.
    encoder->setBuffer(counts, 0, 0);
    encoder->dispatchThreads(line(3), line(3));
    encoder->setBuffer(words, 0, 0);
    encoder->dispatchThreadgroups(counts, 0, line(2));
  });
  MTL::CommandBuffer *later = appendDigit(words, 5);
  commands->commit();
  run(later);
  EXPECT_THAT(read(words), ElementsAre(15, 15, 5, 5));
}

TEST_F(Dispatches, BarriersOrderConcurrentOnes) {
  constexpr size_t half = 50'000;
  MTL::Buffer *words = zeros(2 * half);
  const auto encode = [&](MTL::ComputeCommandEncoder *encoder) {
    for (uint32_t digit = 1; digit <= 4; ++digit) {
      encoder->memoryBarrier(MTL::BarrierScopeBuffers);
      encoder->setBytes(&digit, sizeof digit, 1);
      for (const size_t first : {size_t{0}, half}) {
        encoder->setBuffer(words, first * sizeof digit, 0);
        encoder->dispatchThreads(line(half), line(256));
      }
    }
  };
  record(pipeline("appendDigit"), encode, MTL::DispatchTypeConcurrent)->commit();
  run(appendDigit(words, 5));
  EXPECT_THAT(read(words), Each(12345));
}

TEST_F(Dispatches, AnUnusedArgumentNeedsNoBinding) {
  MTL::Buffer *out = zeros(1);
  run(record(pipeline("bounded"), [&](auto *encoder) {
    encoder->setBuffer(out, 0, 0);
    encoder->dispatchThreads(line(1), line(1));
  }));
  EXPECT_THAT(read(out), ElementsAre(1));
}

TEST_F(Dispatches, AFaultFailsOnlyItsOwnCommandBuffer) {
  if (std::string_view(device->name()->utf8String()).find("GPU") != std::string_view::npos)
    GTEST_SKIP() << "not on a GPU: a fault lasts as long as the process";
  MTL::Buffer *out = zeros(1);
  const auto follow = [&](uint64_t address) {
    return record(pipeline("follow"), [&](auto *encoder) {
      encoder->setBytes(&address, sizeof address, 0);
      encoder->useResource(out, MTL::ResourceUsageWrite);
      encoder->dispatchThreads(line(1), line(1));
    });
  };
  MTL::CommandBuffer *wild = follow(64);
  EXPECT_THAT(failureOf(wild), HasSubstr("follow"));
  EXPECT_EQ(wild->error()->code(), MTL::CommandBufferErrorPageFault);
  run(follow(out->gpuAddress()));
  EXPECT_THAT(read(out), ElementsAre(1));
}

} // namespace
} // namespace crosslane::metal
