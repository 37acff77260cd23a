#include "Host.h"

#include <future>
#include <thread>

namespace crosslane::metal {
namespace {

using CommandBuffers = Host;
using namespace std::chrono_literals;

TEST_F(CommandBuffers, TheyRunInTheOrderInWhichTheyWereEnqueued) {
  MTL::Buffer *words = zeros(1);
  MTL::CommandBuffer *first = appendDigit(words, 1);
  MTL::CommandBuffer *second = appendDigit(words, 2);
  EXPECT_EQ(first->status(), MTL::CommandBufferStatusNotEnqueued);
  first->enqueue();
  second->commit();
  EXPECT_EQ(first->status(), MTL::CommandBufferStatusEnqueued);
  EXPECT_EQ(second->status(), MTL::CommandBufferStatusCommitted);
  first->commit();
  second->waitUntilCompleted();
  EXPECT_THAT(read(words), ElementsAre(12));
  EXPECT_GT(first->GPUStartTime(), 0);
  EXPECT_LT(first->GPUStartTime(), first->GPUEndTime());
  EXPECT_LE(first->GPUEndTime(), second->GPUStartTime());
}

TEST_F(CommandBuffers, AWaitOutlastsTheHandlers) {
  MTL::Buffer *words = zeros(1);
  MTL::CommandBuffer *commands = appendDigit(words, 9);
  std::vector<uint32_t> seen;
  commands->addCompletedHandler([&](MTL::CommandBuffer *own) {
    std::this_thread::sleep_for(250ms);
    seen.insert(seen.end(), {static_cast<uint32_t>(own->status()), read(words)[0]});
  });
  commands->addScheduledHandler([&](auto *) { seen.push_back(1); });
  run(commands);
  EXPECT_THAT(seen, ElementsAre(1, MTL::CommandBufferStatusCompleted, 9));
}

TEST_F(CommandBuffers, AHandlerMayCommitMoreAndWait) {
  MTL::Buffer *words = zeros(1);
  MTL::CommandBuffer *commands = appendDigit(words, 1);
  MTL::CommandBuffer *more = appendDigit(words, 2);
  commands->addCompletedHandler([&](auto *) { run(more); });
  run(commands);
  EXPECT_THAT(read(words), ElementsAre(12));
}

TEST_F(CommandBuffers, ThreadsShareAQueue) {
  constexpr size_t threads = 4;
  MTL::Buffer *bytes = device->newBuffer(threads * 100, 0)->autorelease();
  std::vector<std::jthread> workers(threads);
  for (size_t thread = 0; thread < threads; ++thread)
    workers[thread] = std::jthread([&, thread] {
      const auto ownPool = NS::TransferPtr(NS::AutoreleasePool::alloc()->init());
      for (size_t place = thread; place < bytes->length(); place += threads) {
        MTL::CommandBuffer *commands = queue->commandBuffer();
        MTL::BlitCommandEncoder *blit = commands->blitCommandEncoder();
        blit->fillBuffer(bytes, {place, 1}, 7);
        blit->endEncoding();
        run(commands);
      }
    });
  workers.clear();
  EXPECT_THAT(read<uint8_t>(bytes), Each(7));
}

TEST_F(CommandBuffers, EventsOrderQueuesAndTheHost) {
  MTL::SharedEvent *event = device->newSharedEvent()->autorelease();
  MTL::Buffer *words = zeros(1);
  const auto between = [&](uint64_t awaited, uint32_t digit) {
    queue = device->newCommandQueue()->autorelease();
    MTL::CommandBuffer *gate = queue->commandBuffer();
    gate->encodeWait(event, awaited);
    gate->commit();
    MTL::CommandBuffer *commands = appendDigit(words, digit);
    commands->encodeSignalEvent(event, awaited + 1);
    commands->commit();
  };
  between(2, 8);
  between(1, 7);
  std::promise<uint64_t> notified;
  event->notifyListener(MTL::SharedEventListener::alloc()->init()->autorelease(), 3,
                        [&](auto *, uint64_t value) { notified.set_value(value); });
  EXPECT_FALSE(event->waitUntilSignaledValue(2, 20));
  event->setSignaledValue(1);
  EXPECT_TRUE(event->waitUntilSignaledValue(3, UINT64_MAX));
  EXPECT_EQ(notified.get_future().get(), 3);
  EXPECT_THAT(read(words), ElementsAre(78));
}

} // namespace
} // namespace crosslane::metal
