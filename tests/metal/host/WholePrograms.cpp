#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

using testing::AllOf;

class MetalCppPrograms : public Workspace {
protected:
  /// A host whose one encoder has a buffer of 128 words, and a kernel that writes a word a thread.
  void writeHost(const std::string &encoderKind, const std::string &calls) const {
    write("count.metal", "kernel void count(device uint *out, uint i [[thread_position_in_grid]])\n"
                         "{ out[i] = i; }\n");
    write("host.cpp", R"(#include <Metal/Metal.hpp>
      int main() {
        MTL::Device *device = MTL::CreateSystemDefaultDevice();
        MTL::Function *count = device->newDefaultLibrary()->newFunction(MTLSTR("count"));
        MTL::CommandBuffer *commands = device->newCommandQueue()->commandBuffer();
        auto *encoder = commands->computeCommandEncoder(MTL::DispatchType)" +
                          encoderKind + R"();
        encoder->setComputePipelineState(device->newComputePipelineState(count, nullptr));
        encoder->setBuffer(device->newBuffer(512, 0), 0, 0);)" +
                          calls + R"(
        encoder->endEncoding();
        commands->commit();
        commands->waitUntilCompleted();
      })");
  }
};

TEST_F(MetalCppPrograms, TheExampleBuildsWithAnyCompilerAndIsWarmTheSecondTime) {
  output("cp \"$CHECKOUT\"/examples/metal/dice.* .; mkdir bin; eval \"$(crosslane env)\"; "
         "xcrun metal dice.metal -o bin/default.metallib; "
         "c++ -std=c++17 dice.cpp $(pkg-config --cflags --libs metal) -o bin/dice");
  const Outcome cold = shell("LD_DEBUG=files bin/dice");
  const Outcome warm = shell("LD_DEBUG=files bin/dice");
  EXPECT_THAT(cold.out, HasSubstr("The host agrees."));
  EXPECT_EQ(warm.out, cold.out);
  EXPECT_THAT(cold.err, HasSubstr("libcrosslane-compiler"));
  EXPECT_THAT(warm.err, Not(HasSubstr("libcrosslane-compiler")));
  EXPECT_EQ(shell("crosslane check bin/dice").status, 0);
}

TEST_F(MetalCppPrograms, AnOverrunCountsThreadsAndTheElementsAfterTheOffset) {
  writeHost("Serial", "encoder->setBufferOffset(32, 0);"
                      "encoder->dispatchThreadgroups({4, 1, 1}, {64, 1, 1});");
  EXPECT_THAT(shell("crosslane check count.metal host.cpp").err,
              AllOf(HasSubstr("count.metal:2:"), HasSubstr("device memory 'out[120]'"),
                    HasSubstr("room for 120 elements of 4 bytes, and 256 threads were launched"),
                    HasSubstr("threadgroup (1,0,0)"), Not(HasSubstr("[leak]"))));
}

TEST_F(MetalCppPrograms, ConcurrentDispatchesWithoutABarrierRace) {
  writeHost("Concurrent", "encoder->dispatchThreads({8, 1, 1}, {8, 1, 1});"
                          "encoder->setBufferOffset(4, 0);"
                          "encoder->dispatchThreads({8, 1, 1}, {8, 1, 1});");
  EXPECT_THAT(shell("crosslane check count.metal host.cpp").err,
              AllOf(HasSubstr("[race]"), HasSubstr("memory barrier")));
}

TEST_F(MetalCppPrograms, GraphicsIsRefusedByName) {
  writeHost("Serial", "commands->renderCommandEncoder(nullptr);");
  EXPECT_THAT(complaint("crosslane run count.metal host.cpp"),
              HasSubstr("'renderCommandEncoder' is unavailable: Crosslane does not support "
                        "Metal's graphics"));
}

} // namespace
} // namespace crosslane::cli
