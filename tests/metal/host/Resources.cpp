#include "Host.h"

namespace crosslane::metal {
namespace {

class Resources : public Host {
protected:
  /// Two texels, 10 and 20.
  MTL::Texture *ramp() {
    MTL::Texture *image = texture(MTL::PixelFormatR32Float, 2, 1);
    const float texels[] = {10, 20};
    image->replaceRegion({0, 0, 2, 1}, 0, texels, sizeof texels);
    return image;
  }

  MTL::SamplerState *sampler(MTL::SamplerMinMagFilter filter, MTL::SamplerAddressMode mode) {
    auto *descriptor = MTL::SamplerDescriptor::alloc()->init()->autorelease();
    descriptor->setMagFilter(filter);
    descriptor->setSAddressMode(mode);
    return device->newSamplerState(descriptor)->autorelease();
  }

  void blit(const std::function<void(MTL::BlitCommandEncoder *)> &encode) {
    MTL::CommandBuffer *commands = queue->commandBuffer();
    MTL::BlitCommandEncoder *encoder = commands->blitCommandEncoder();
    encode(encoder);
    encoder->endEncoding();
    run(commands);
  }
};

TEST_F(Resources, ANewBufferHoldsZerosEvenInUsedMemory) {
  for (int round = 0; round < 3; ++round) {
    const auto buffer = NS::TransferPtr(device->newBuffer(1000, 0));
    EXPECT_THAT(read(buffer.get()), Each(0));
    std::memset(buffer->contents(), 1, buffer->length());
  }
}

TEST_F(Resources, BlitsReachPrivateBuffers) {
  MTL::Buffer *hidden = zeros(2, MTL::ResourceStorageModePrivate);
  MTL::Buffer *shown = zeros(2, MTL::ResourceStorageModeManaged);
  EXPECT_EQ(hidden->storageMode(), MTL::StorageModePrivate);
  blit([&](auto *encoder) {
    encoder->fillBuffer(hidden, {1, 2}, 9);
    encoder->copyFromBuffer(hidden, 0, shown, 4, 4);
    encoder->synchronizeResource(shown);
  });
  EXPECT_THAT(read<uint8_t>(shown), ElementsAre(0, 0, 0, 0, 0, 9, 9, 0));
}

TEST_F(Resources, AKernelConvertsBetweenPixelFormats) {
  MTL::Texture *from = texture(MTL::PixelFormatBGRA8Unorm, 1, 2);
  MTL::Texture *to = texture(MTL::PixelFormatRGBA32Float, 1, 2);
  const uint8_t padded[] = {255, 0, 0, 255, 1, 1, 1, 1, 0, 0, 255, 0};
  from->replaceRegion({0, 0, 1, 2}, 0, padded, 8);
  run(record(pipeline("invert"), [&](auto *encoder) {
    encoder->setTexture(from, 1);
    encoder->setTexture(to, 4);
    encoder->dispatchThreads({1, 2, 1}, {8, 8, 1});
  }));
  float colours[8];
  to->getBytes(colours, 16, {0, 0, 1, 2}, 0);
  EXPECT_THAT(colours, ElementsAre(1, 1, 0, 0, 0, 1, 1, 1));
}

TEST_F(Resources, SamplersFilterAndAddress) {
  const auto probe = [&](MTL::SamplerState *how, float x) {
    MTL::Buffer *out = zeros(1);
    run(record(pipeline("probe"), [&](auto *encoder) {
      encoder->setTexture(ramp(), 0);
      encoder->setSamplerState(how, 0);
      encoder->setBytes(&x, sizeof x, 0);
      encoder->setBuffer(out, 0, 1);
      encoder->dispatchThreads(line(1), line(1));
    }));
    return read<float>(out)[0];
  };
  const auto nearest = MTL::SamplerMinMagFilterNearest;
  EXPECT_EQ(probe(sampler(MTL::SamplerMinMagFilterLinear, MTL::SamplerAddressModeRepeat), 0.5), 15);
  EXPECT_EQ(probe(sampler(nearest, MTL::SamplerAddressModeClampToEdge), 1.25), 20);
  EXPECT_EQ(probe(sampler(nearest, MTL::SamplerAddressModeRepeat), 1.25), 10);
  EXPECT_EQ(probe(sampler(nearest, MTL::SamplerAddressModeClampToZero), 1.25), 0);
}

TEST_F(Resources, TexelsPassThroughBlitsViewsAndBuffers) {
  const uint8_t bytes[] = {1, 2, 3, 4, 5, 6};
  MTL::Buffer *source = device->newBuffer(bytes, sizeof bytes, 0)->autorelease();
  auto *descriptor =
      MTL::TextureDescriptor::texture2DDescriptor(MTL::PixelFormatR8Uint, 2, 2, false);
  MTL::Buffer *backing = zeros(8);
  MTL::Texture *linear = backing->newTexture(descriptor, 0, 16)->autorelease();
  descriptor->setTextureType(MTL::TextureType2DArray);
  descriptor->setArrayLength(3);
  MTL::Texture *layers = device->newTexture(descriptor)->autorelease();
  MTL::Texture *view =
      layers->newTextureView(MTL::PixelFormatR8Uint, MTL::TextureType2D, {0, 1}, {2, 1});
  blit([&](auto *encoder) {
    encoder->copyFromBuffer(source, 1, 3, 0, {2, 2, 1}, layers, 2, 0, {0, 0, 0});
    encoder->copyFromTexture(view->autorelease(), linear);
    encoder->copyFromTexture(linear, 0, 0, {1, 0, 0}, {1, 2, 1}, source, 0, 1, 0);
  });
  EXPECT_THAT(read(backing), ElementsAre(0x0302, 0, 0, 0, 0x0605, 0, 0, 0));
  EXPECT_THAT(read<uint8_t>(source), ElementsAre(3, 6, 3, 4, 5, 6));
}

TEST_F(Resources, EitherKindOfArgumentEncoderFillsAStructure) {
  std::vector<const NS::Object *> members;
  for (const auto &[index, type] : {std::pair{0, MTL::DataTypePointer},
                                    {2, MTL::DataTypeFloat},
                                    {3, MTL::DataTypeTexture},
                                    {4, MTL::DataTypeSampler},
                                    {7, MTL::DataTypePointer}}) {
    auto *member = MTL::ArgumentDescriptor::argumentDescriptor();
    member->setIndex(index);
    member->setDataType(type);
    members.push_back(member);
  }
  MTL::Function *function = sharedLibrary()->newFunction(text("runJob"))->autorelease();
  for (MTL::ArgumentEncoder *arguments :
       {function->newArgumentEncoder(1),
        device->newArgumentEncoder(NS::Array::array(members.data(), members.size()))}) {
    ASSERT_EQ(arguments->autorelease()->encodedLength(), 40);
    const float initial[] = {0, 3};
    MTL::Buffer *numbers = device->newBuffer(initial, sizeof initial, 0)->autorelease();
    MTL::Buffer *job = zeros(10);
    arguments->setArgumentBuffer(job, 0);
    arguments->setBuffer(numbers, sizeof(float), 0);
    *static_cast<float *>(arguments->constantData(2)) = 100;
    arguments->setTexture(ramp(), 3);
    arguments->setSamplerState(
        sampler(MTL::SamplerMinMagFilterLinear, MTL::SamplerAddressModeClampToEdge), 4);
    arguments->setBuffer(numbers, 0, 7);
    run(record(pipeline("runJob"), [&](auto *encoder) {
      encoder->setBuffer(job, 0, 1);
      encoder->dispatchThreads(line(1), line(1));
    }));
    EXPECT_THAT(read<float>(numbers), ElementsAre(315, 3));
  }
}

TEST_F(Resources, AHeapRunsOutUntilAResourceIsAliasable) {
  auto *descriptor = MTL::HeapDescriptor::alloc()->init()->autorelease();
  descriptor->setSize(device->heapBufferSizeAndAlign(1000, 0).size);
  descriptor->setStorageMode(MTL::StorageModeShared);
  MTL::Heap *heap = device->newHeap(descriptor)->autorelease();
  MTL::Buffer *first = heap->newBuffer(1000, 0)->autorelease();
  EXPECT_EQ(first->heap(), heap);
  EXPECT_EQ(heap->newBuffer(1, 0), nullptr);
  first->makeAliasable();
  MTL::Buffer *second = heap->newBuffer(1, 0);
  ASSERT_NE(second, nullptr);
  second->release();
  EXPECT_EQ(heap->usedSize(), 0);
}

TEST_F(Resources, WhatIsUnsupportedIsNamed) {
  auto *mipmapped =
      MTL::TextureDescriptor::texture2DDescriptor(MTL::PixelFormatR8Unorm, 8, 8, true);
  EXPECT_THAT(complaintOf([&] { EXPECT_EQ(device->newTexture(mipmapped), nullptr); }),
              HasSubstr("does not support mipmaps"));
}

} // namespace
} // namespace crosslane::metal
