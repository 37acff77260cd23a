#include "names.h"

#include <Metal/Metal.hpp>

int main() {
  MTL::Device *device = MTL::CreateSystemDefaultDevice();
  MTL::Library *library = device->newDefaultLibrary();
  MTL::CommandBuffer *commands = device->newCommandQueue()->commandBuffer();
  MTL::ComputeCommandEncoder *encoder = commands->computeCommandEncoder();
  for (const int slot : {0, 1})
    encoder->setBuffer(device->newBuffer(BUFFER_BYTES, MTL::ResourceStorageModeShared), 0, slot);
  NS::Error *error = nullptr;
#define RUN(name, block, grid)                                                                     \
  encoder->setComputePipelineState(device->newComputePipelineState(                                \
      library->newFunction(NS::String::string(#name, NS::UTF8StringEncoding)), &error));           \
  encoder->dispatchThreadgroups(MTL::Size(grid, HEIGHT_OF(grid, block), 1),                        \
                                MTL::Size(block, HEIGHT_OF(block, block), 1));
  EACH_KERNEL(RUN)
  encoder->endEncoding();
  commands->commit();
  commands->waitUntilCompleted();
  return commands->error() != nullptr;
}
