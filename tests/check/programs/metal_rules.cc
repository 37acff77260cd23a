// Metal's rules for hosts, and the host's races with its command buffers.
#include <Metal/Metal.hpp>

static const char *source = R"(
  kernel void count(device uint *out, uint i [[thread_position_in_grid]]) { out[i] = i; }
  kernel void pair(device float4 *out, threadgroup float4 *tile [[threadgroup(0)]]) {
    *tile = *out;
    *out = *tile + 1;
  })";

static MTL::Device *device = MTL::CreateSystemDefaultDevice();
static MTL::CommandQueue *queue = device->newCommandQueue();
static MTL::Library *library =
    device->newLibrary(NS::String::string(source, NS::UTF8StringEncoding), nullptr, nullptr);
static MTL::Buffer *buffer = device->newBuffer(256, MTL::ResourceStorageModeShared);
static MTL::CommandBuffer *commands;
static MTL::ComputeCommandEncoder *encoder;
static const MTL::Size one(1, 1, 1), many(64, 1, 1);
static volatile unsigned sink;

static void begin(const char *kernel) {
  MTL::Function *function =
      library->newFunction(NS::String::string(kernel, NS::UTF8StringEncoding));
  commands = queue->commandBuffer();
  encoder = commands->computeCommandEncoder();
  encoder->setComputePipelineState(device->newComputePipelineState(function, nullptr));
  encoder->setBuffer(buffer, 0, 0);
}

static void finish() {
  encoder->endEncoding();
  commands->commit();
  commands->waitUntilCompleted();
}

static void bindings() {
  begin("pair");
  encoder->dispatchThreads(one, one);         // error: api-misuse
  encoder->setThreadgroupMemoryLength(20, 0); // warning: api-misuse
  encoder->dispatchThreads(one, one);
  encoder->setBufferOffset(248, 0);
  encoder->dispatchThreads(one, one); // error: api-misuse
  encoder->setBufferOffset(2, 0);
  encoder->dispatchThreads(one, one); // error: api-misuse
  encoder->setBuffer(nullptr, 0, 0);
  encoder->dispatchThreads(one, one); // error: api-misuse
  finish();
}

static void limits() {
  begin("count");
  encoder->dispatchThreadgroups(one, {64, 32, 1}); // error: api-misuse
  encoder->dispatchThreadgroups({4, 0, 0}, one);   // warning: api-misuse
  encoder->setThreadgroupMemoryLength(65536, 0);   // error: api-misuse
  finish();
}

static void order() {
  begin("count");
  commands->commit(); // error: api-misuse
  commands->waitUntilCompleted();
  begin("count");
  finish();
  commands->commit();                 // error: api-misuse
  encoder->dispatchThreads(one, one); // error: api-misuse
  buffer->didModifyRange({0, 4});     // warning: api-misuse
}

static void encodeCounting() {
  begin("count");
  encoder->dispatchThreads(many, many);
  encoder->endEncoding();
}

static void reads() {
  const auto *words = static_cast<const unsigned *>(buffer->contents());
  encodeCounting();
  commands->commit();
  sink = words[3]; // error: race
  commands->waitUntilCompleted();
  sink = words[3];

  encodeCounting();
  commands->commit();
  while (commands->status() != MTL::CommandBufferStatusCompleted) {
  }
  sink = words[3];

  encodeCounting();
  commands->addCompletedHandler([=](MTL::CommandBuffer *) { sink = words[3]; });
  commands->commit();
  commands->waitUntilCompleted();

  MTL::SharedEvent *event = device->newSharedEvent();
  encodeCounting();
  commands->encodeSignalEvent(event, 1);
  commands->commit();
  event->waitUntilSignaledValue(1, UINT64_MAX);
  sink = words[3];
}

int main() {
  bindings();
  limits();
  order();
  reads();
  std::puts(sink == 3 ? "PASS" : "FAIL");
}
