#pragma once

#include <Metal/Metal.hpp>
#include <gmock/gmock.h>
#include <span>

namespace crosslane::metal {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

/// A device and a queue, and short ways to use them. What these return is autoreleased.
class Host : public testing::Test {
protected:
  static NS::String *text(const std::string &text);
  static std::string messageOf(const NS::Error *error);

  /// The source has the standard library.
  MTL::Library *compile(const std::string &source, const MTL::CompileOptions *options = nullptr);
  /// The kernels that the tests share, and a pipeline of one of them.
  MTL::Library *sharedLibrary();
  MTL::ComputePipelineState *pipeline(const char *name);
  MTL::ComputePipelineState *pipeline(MTL::Library *library, const char *name,
                                      const MTL::FunctionConstantValues *constants = nullptr);

  MTL::Buffer *zeros(size_t words, MTL::ResourceOptions options = 0) {
    return device->newBuffer(words * sizeof(uint32_t), options)->autorelease();
  }
  template <typename Value = uint32_t> static std::vector<Value> read(MTL::Buffer *buffer) {
    const auto *first = static_cast<const Value *>(buffer->contents());
    return {first, first + (buffer->length() / sizeof(Value))};
  }
  MTL::Texture *texture(MTL::PixelFormat format, size_t width, size_t height);

  using Encode = std::function<void(MTL::ComputeCommandEncoder *)>;
  /// With one encoder, which has the pipeline. It is not committed.
  MTL::CommandBuffer *record(MTL::ComputePipelineState *pipeline, const Encode &encode,
                             MTL::DispatchType type = MTL::DispatchTypeSerial);
  /// Makes each word ten times as much, and adds the digit.
  MTL::CommandBuffer *appendDigit(MTL::Buffer *words, uint32_t digit);
  /// These commit and wait. The second gives the message of the error that it expects.
  static void run(MTL::CommandBuffer *commands);
  static std::string failureOf(MTL::CommandBuffer *commands);

  const NS::SharedPtr<NS::AutoreleasePool> pool = TransferPtr(NS::AutoreleasePool::alloc()->init());
  MTL::Device *const device = MTL::CreateSystemDefaultDevice()->autorelease();
  MTL::CommandQueue *queue = device->newCommandQueue()->autorelease();
};

inline MTL::Size line(size_t length) { return {length, 1, 1}; }

/// What the call writes to stderr.
std::string complaintOf(const std::function<void()> &call);

} // namespace crosslane::metal
