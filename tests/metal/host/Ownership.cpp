#include "Host.h"

namespace crosslane::metal {
namespace {

using Ownership = Host;

TEST_F(Ownership, APoolReleasesWhatWasAutoreleasedInsideIt) {
  MTL::CommandBuffer *outer = queue->commandBuffer()->retain();
  NS::AutoreleasePool *inner = NS::AutoreleasePool::alloc()->init();
  MTL::CommandBuffer *commands = queue->commandBuffer()->retain();
  EXPECT_EQ(commands->retainCount(), 2);
  inner->release();
  EXPECT_EQ(commands->retainCount(), 1);
  EXPECT_EQ(outer->retainCount(), 2);
  commands->release();
  outer->release();
}

TEST_F(Ownership, SharedPointersTransferOrRetain) {
  const size_t before = device->currentAllocatedSize();
  auto owner = NS::TransferPtr(device->newBuffer(100, 0));
  EXPECT_EQ(owner->retainCount(), 1);
  NS::SharedPtr<MTL::Resource> second = NS::RetainPtr(owner.get());
  EXPECT_EQ(owner->retainCount(), 2);
  owner.reset();
  EXPECT_EQ(device->currentAllocatedSize(), before + 100);
  second = nullptr;
  EXPECT_EQ(device->currentAllocatedSize(), before);
}

TEST_F(Ownership, ACommandBufferKeepsItsResourcesUntilItCompletes) {
  alignas(4096) uint32_t memory[1024] = {};
  bool isGivenBack = false;
  MTL::Buffer *buffer = device->newBuffer(memory, sizeof memory, 0, [&](void *start, size_t bytes) {
    isGivenBack = start == memory && bytes == sizeof memory;
  });
  MTL::CommandBuffer *commands = appendDigit(buffer, 7);
  buffer->release();
  EXPECT_FALSE(isGivenBack);
  run(commands);
  EXPECT_TRUE(isGivenBack);
  EXPECT_THAT(memory, Each(7));
}

TEST_F(Ownership, StringsCompareByTheirText) {
  NS::Dictionary *numbers = NS::Dictionary::dictionary(NS::Number::number(4), text("größe"));
  EXPECT_EQ(numbers->object<NS::Number>(MTLSTR("größe"))->intValue(), 4);
  EXPECT_EQ(numbers->object(text("other")), nullptr);
  EXPECT_EQ(text("größe")->length(), 5);
}

} // namespace
} // namespace crosslane::metal
