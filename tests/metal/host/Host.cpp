#include "Host.h"

namespace crosslane::metal {
namespace {

/// One source, so that it is compiled once and then found in the cache.
constexpr const char *sharedKernels = R"(
  kernel void appendDigit(device uint *words, constant uint &digit,
                          uint i [[thread_position_in_grid]]) {
    words[i] = words[i] * 10 + digit;
  }

  kernel void groupSizes(device uint *out, uint2 at [[thread_position_in_grid]],
                         uint2 grid [[threads_per_grid]], uint2 size [[threads_per_threadgroup]]) {
    out[at.y * grid.x + at.x] = size.x * 10 + size.y;
  }

  kernel void reverse(device uint *words [[buffer(3)]], threadgroup uint *first [[threadgroup(0)]],
                      threadgroup uint *second [[threadgroup(2)]],
                      uint i [[thread_position_in_threadgroup]],
                      uint n [[threads_per_threadgroup]]) {
    threadgroup uint declared[4096];
    first[i] = i;
    second[i] = 10 * i;
    declared[words[i]] = 0;
    threadgroup_barrier(mem_flags::mem_threadgroup);
    words[i] = first[n - 1 - i] + second[n - 1 - i] + declared[words[i]];
  }

  [[max_total_threads_per_threadgroup(64)]]
  kernel void bounded(device uint *out, device uint *spare) { *out = 1; }

  kernel void follow(constant ulong &address) { *reinterpret_cast<device uint *>(address) = 1; }

  kernel void invert(texture2d<float, access::read> from [[texture(1)]],
                     texture2d<float, access::write> to [[texture(4)]],
                     uint2 at [[thread_position_in_grid]]) {
    to.write(1 - from.read(at), at);
  }

  kernel void probe(texture2d<float> image, sampler how, constant float &x, device float *out) {
    *out = image.sample(how, float2(x, 0.5)).x;
  }

  struct Job {
    device const float *in [[id(0)]];
    float scale [[id(2)]];
    texture2d<float> image [[id(3)]];
    sampler how [[id(4)]];
    device float *out [[id(7)]];
  };
  kernel void runJob(constant Job &job [[buffer(1)]]) {
    *job.out = *job.in * job.scale + job.image.sample(job.how, float2(0.5)).x;
  }
)";

} // namespace

NS::String *Host::text(const std::string &text) {
  return NS::String::string(text.c_str(), NS::UTF8StringEncoding);
}

std::string Host::messageOf(const NS::Error *error) {
  return error ? error->localizedDescription()->utf8String() : "no error";
}

MTL::Library *Host::compile(const std::string &source, const MTL::CompileOptions *options) {
  NS::Error *error = nullptr;
  MTL::Library *library = device->newLibrary(
      text("#include <metal_stdlib>\nusing namespace metal;\n" + source), options, &error);
  if (!library)
    throw std::runtime_error(messageOf(error));
  return library->autorelease();
}

MTL::Library *Host::sharedLibrary() { return compile(sharedKernels); }

MTL::ComputePipelineState *Host::pipeline(const char *name) {
  return pipeline(sharedLibrary(), name);
}

MTL::ComputePipelineState *Host::pipeline(MTL::Library *library, const char *name,
                                          const MTL::FunctionConstantValues *constants) {
  NS::Error *error = nullptr;
  const auto function = TransferPtr(library->newFunction(text(name), constants, &error));
  auto *state = function ? device->newComputePipelineState(function.get(), &error) : nullptr;
  if (!state)
    throw std::runtime_error(messageOf(error));
  return state->autorelease();
}

MTL::Texture *Host::texture(MTL::PixelFormat format, size_t width, size_t height) {
  auto *descriptor = MTL::TextureDescriptor::texture2DDescriptor(format, width, height, false);
  descriptor->setUsage(MTL::TextureUsageShaderRead | MTL::TextureUsageShaderWrite);
  return device->newTexture(descriptor)->autorelease();
}

MTL::CommandBuffer *Host::record(MTL::ComputePipelineState *pipeline, const Encode &encode,
                                 MTL::DispatchType type) {
  MTL::CommandBuffer *commands = queue->commandBuffer();
  MTL::ComputeCommandEncoder *encoder = commands->computeCommandEncoder(type);
  encoder->setComputePipelineState(pipeline);
  encode(encoder);
  encoder->endEncoding();
  return commands;
}

MTL::CommandBuffer *Host::appendDigit(MTL::Buffer *words, uint32_t digit) {
  return record(pipeline("appendDigit"), [&](auto *encoder) {
    encoder->setBuffer(words, 0, 0);
    encoder->setBytes(&digit, sizeof digit, 1);
    encoder->dispatchThreads(line(words->length() / sizeof digit), line(64));
  });
}

void Host::run(MTL::CommandBuffer *commands) {
  commands->commit();
  commands->waitUntilCompleted();
  EXPECT_EQ(commands->status(), MTL::CommandBufferStatusCompleted) << messageOf(commands->error());
}

std::string Host::failureOf(MTL::CommandBuffer *commands) {
  commands->commit();
  commands->waitUntilCompleted();
  EXPECT_EQ(commands->status(), MTL::CommandBufferStatusError);
  return messageOf(commands->error());
}

std::string complaintOf(const std::function<void()> &call) {
  testing::internal::CaptureStderr();
  call();
  return testing::internal::GetCapturedStderr();
}

} // namespace crosslane::metal
