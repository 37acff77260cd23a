// In a run that is not checked, a broken rule prints one error and fails its command buffer.
#include "Host.h"

namespace crosslane::metal {
namespace {

class BrokenRules : public Host {
protected:
  /// Of a right dispatch, after a change to its bindings.
  std::string failureAfter(const Encode &change, MTL::Size threadgroup = line(4)) {
    const uint32_t digit = 1;
    const std::string message = failureOf(record(pipeline("appendDigit"), [&](auto *encoder) {
      encoder->setBuffer(words, 0, 0);
      encoder->setBytes(&digit, sizeof digit, 1);
      change(encoder);
      encoder->dispatchThreads(line(1), threadgroup);
    }));
    EXPECT_THAT(read(words), Each(0));
    return message;
  }

  MTL::Buffer *const words = zeros(4);
};

TEST_F(BrokenRules, AMissingBindingIsPrintedOnce) {
  const std::string printed = complaintOf([&] {
    for (int round = 0; round < 3; ++round)
      failureAfter([](auto *encoder) { encoder->setBuffer(nullptr, 0, 1); });
  });
  EXPECT_EQ(printed, "crosslane: error: no buffer is bound at index 1 for argument 'digit' of "
                     "'appendDigit'\nhint: call setBuffer or setBytes with that index before the "
                     "dispatch\n");
}

TEST_F(BrokenRules, BindingsMustFitTheirArguments) {
  EXPECT_THAT(failureAfter([](auto *encoder) { encoder->setBytes("x", 2, 1); }),
              HasSubstr("needs 4 bytes, but the buffer at index 1 has 2 bytes"));
  EXPECT_THAT(failureAfter([](auto *encoder) { encoder->setBufferOffset(16, 0); }),
              HasSubstr("has 16 bytes and is bound at offset 16"));
  EXPECT_THAT(failureAfter([](auto *encoder) { encoder->setBufferOffset(2, 0); }),
              HasSubstr("offset 2, which is no multiple of 4"));
  EXPECT_THAT(failureAfter([&](auto *encoder) { encoder->setBuffer(words, 0, 31); }),
              HasSubstr("buffer index 31 is past the last, 30"));
  EXPECT_THAT(failureAfter([](auto *encoder) { encoder->setComputePipelineState(nullptr); }),
              HasSubstr("no pipeline"));
}

TEST_F(BrokenRules, ThreadgroupsHaveLimits) {
  EXPECT_THAT(failureAfter([](auto *) {}, {32, 33, 1}), HasSubstr("allows 1024"));
  EXPECT_THAT(failureAfter([](auto *) {}, {32, 1, 0}), HasSubstr("has no threads"));
  EXPECT_THAT(
      failureAfter([&](auto *encoder) { encoder->setComputePipelineState(pipeline("bounded")); },
                   line(65)),
      HasSubstr("'bounded' allows 64"));
  EXPECT_THAT(failureAfter([&](auto *encoder) {
                encoder->setComputePipelineState(pipeline("reverse"));
                encoder->setBuffer(words, 0, 3);
                encoder->setThreadgroupMemoryLength(16384, 0);
                encoder->setThreadgroupMemoryLength(16, 2);
              }),
              HasSubstr("32784 bytes of threadgroup memory, 16384 declared and 16400 set"));
}

TEST_F(BrokenRules, ATextureMustSuitItsArgument) {
  EXPECT_THAT(failureAfter([&](auto *encoder) {
                encoder->setComputePipelineState(pipeline("invert"));
                encoder->setTexture(texture(MTL::PixelFormatR32Uint, 1, 1), 1);
              }),
              HasSubstr("the pixel format of its texture does not suit"));
}

TEST_F(BrokenRules, AnOpenEncoderFailsTheCommitButItsEventsAreSignalled) {
  MTL::SharedEvent *event = device->newSharedEvent()->autorelease();
  MTL::CommandBuffer *commands = appendDigit(words, 1);
  commands->encodeSignalEvent(event, 1);
  commands->blitCommandEncoder()->setLabel(text("upload"));
  EXPECT_THAT(failureOf(commands), HasSubstr("encoder 'upload' is still open"));
  EXPECT_EQ(event->signaledValue(), 1);
  EXPECT_THAT(read(words), Each(0));
}

TEST_F(BrokenRules, ASecondCommitRunsNothingAgain) {
  MTL::CommandBuffer *commands = appendDigit(words, 1);
  EXPECT_THAT(complaintOf([&] { commands->waitUntilCompleted(); }),
              HasSubstr("has not been committed"));
  run(commands);
  EXPECT_THAT(complaintOf([&] { run(commands); }), HasSubstr("already been committed"));
  EXPECT_THAT(read(words), Each(1));
}

TEST_F(BrokenRules, TransfersStayInsideTheirResources) {
  MTL::CommandBuffer *commands = queue->commandBuffer();
  MTL::BlitCommandEncoder *blit = commands->blitCommandEncoder();
  blit->fillBuffer(words, {8, 9}, 1);
  blit->endEncoding();
  EXPECT_THAT(failureOf(commands), HasSubstr("9 bytes at offset 8 of a buffer of 16 bytes"));
  EXPECT_THAT(complaintOf([&] {
                texture(MTL::PixelFormatR8Uint, 2, 2)->replaceRegion({1, 0, 2, 1}, 0, "ab", 2);
              }),
              HasSubstr("leaves a texture of 2 x 2 x 1"));
}

} // namespace
} // namespace crosslane::metal
