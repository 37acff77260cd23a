// Small Metal programs that several suites use.
#pragma once

#include <fmt/core.h>
#include <string>

namespace crosslane::cli {

/// A kernel that stores the expression, which may use its thread's `id`, on its third line.
inline std::string shaderStoring(std::string_view expression, std::string_view name = "fill") {
  return fmt::format("#include <metal_stdlib>\n"
                     "kernel void {}(device int *out, uint id [[thread_position_in_grid]]) {{\n"
                     "  out[id] = {};\n}}\n",
                     name, expression);
}

/// A metal-cpp host that runs `fill` on a buffer of 4 elements, and prints the last. An argument
/// gives another number of threads.
inline std::string cxxHostOpening(std::string_view library) {
  return fmt::format(R"(#include <Metal/Metal.hpp>
    #include <cstdio>
    #include <cstdlib>
    NS::String *text(const char *c) {{ return NS::String::string(c, NS::UTF8StringEncoding); }}
    int main(int argc, char **argv) {{
      NS::Error *error = nullptr;
      MTL::Device *device = MTL::CreateSystemDefaultDevice();
      MTL::Library *library = device->{};
      auto *pipeline = device->newComputePipelineState(library->newFunction(text("fill")), &error);
      MTL::Buffer *buffer = device->newBuffer(16, MTL::ResourceStorageModeShared);
      MTL::CommandBuffer *commands = device->newCommandQueue()->commandBuffer();
      MTL::ComputeCommandEncoder *encoder = commands->computeCommandEncoder();
      encoder->setComputePipelineState(pipeline);
      encoder->setBuffer(buffer, 0, 0);
      encoder->dispatchThreads(MTL::Size(argc > 1 ? atoi(argv[1]) : 4, 1, 1), MTL::Size(4, 1, 1));
      encoder->endEncoding();
      commands->commit();
      commands->waitUntilCompleted();
      printf("%d", static_cast<int *>(buffer->contents())[3]);
    }})",
                     library.empty() ? "newDefaultLibrary()"
                                     : fmt::format(R"(newLibrary(text("{}"), &error))", library));
}

} // namespace crosslane::cli
