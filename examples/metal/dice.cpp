// A metal-cpp host: the sums of two dice, as a histogram.
//
//   crosslane run dice.metal dice.cpp
#define NS_PRIVATE_IMPLEMENTATION
#define MTL_PRIVATE_IMPLEMENTATION
#include <Metal/Metal.hpp>

#include <cstdio>
#include <random>
#include <string>
#include <vector>

constexpr size_t throws = 100'000;
constexpr size_t bins = 16;

int main() {
  const auto pool = NS::TransferPtr(NS::AutoreleasePool::alloc()->init());
  const auto device = NS::TransferPtr(MTL::CreateSystemDefaultDevice());
  const auto library = NS::TransferPtr(device->newDefaultLibrary());
  if (!library)
    return 1;
  const auto function = NS::TransferPtr(library->newFunction(MTLSTR("histogram")));
  NS::Error *error = nullptr;
  const auto pipeline = NS::TransferPtr(device->newComputePipelineState(function.get(), &error));
  if (!pipeline) {
    std::fprintf(stderr, "%s\n", error->localizedDescription()->utf8String());
    return 1;
  }

  std::mt19937 random;
  std::vector<uint8_t> sums(throws);
  std::vector<uint32_t> expected(bins);
  for (uint8_t &sum : sums) {
    sum = random() % 128 + random() % 128;
    ++expected[sum / (256 / bins)];
  }
  const auto values =
      NS::TransferPtr(device->newBuffer(sums.data(), throws, MTL::ResourceStorageModeShared));
  const auto counts =
      NS::TransferPtr(device->newBuffer(bins * sizeof(uint32_t), MTL::ResourceStorageModeShared));

  const auto queue = NS::TransferPtr(device->newCommandQueue());
  MTL::CommandBuffer *commands = queue->commandBuffer();
  MTL::ComputeCommandEncoder *encoder = commands->computeCommandEncoder();
  encoder->setComputePipelineState(pipeline.get());
  encoder->setBuffer(values.get(), 0, 0);
  encoder->setBuffer(counts.get(), 0, 1);
  encoder->dispatchThreads(MTL::Size(throws, 1, 1), MTL::Size(256, 1, 1));
  encoder->endEncoding();
  commands->commit();
  commands->waitUntilCompleted();

  const auto *found = static_cast<const uint32_t *>(counts->contents());
  for (size_t bin = 0; bin < bins; ++bin)
    std::printf("%3zu %6u %s\n", bin * 256 / bins, found[bin],
                std::string(found[bin] / 250, '#').c_str());
  const bool agrees = std::equal(expected.begin(), expected.end(), found);
  std::puts(agrees ? "The host agrees." : "The host counts otherwise.");
  return agrees ? 0 : 1;
}
