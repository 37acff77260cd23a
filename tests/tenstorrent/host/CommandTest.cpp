// Hosts as users build and run them.
#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

using MetaliumHost = Workspace;

constexpr std::string_view opensAMesh = R"(#include <tt-metalium/distributed.hpp>
int main() {
  auto mesh = tt::tt_metal::distributed::MeshDevice::create_unit_mesh(0);
  fmt::print("{} {}", mesh->compute_with_storage_grid_size(), mesh->arch());
})";

TEST_F(MetaliumHost, TheExampleRuns) {
  EXPECT_EQ(output("TT_METAL_DPRINT_CORES=1,0 crosslane run " CHECKOUT
                   "/examples/tenstorrent/vector_add.cpp"),
            "0:(x=1,y=0):BR: wrote tiles 8 to 15\n32768 of 32768 sums are right\n");
}

TEST_F(MetaliumHost, KernelsRunWhenTheHostWaitsOrExits) {
  write("kernels/greet.cpp", R"(void kernel_main() { DPRINT << "kernel" << ENDL(); })");
  write("main.cpp", R"(#include "host_api.hpp"
    using namespace tt::tt_metal;
    int main() {
      Device *device = CreateDevice(0);
      Program program;
      CreateKernel(program, "greet.cpp", CoreCoord(0, 0), DataMovementConfig{});
      EnqueueProgram(device->command_queue(), program, false);
      cout << "before\n";
      Finish(device->command_queue());
      EnqueueProgram(device->command_queue(), program, false);
      printf("after\n");
    })");
  EXPECT_EQ(output("TT_METAL_DPRINT_CORES=0,0 TT_METAL_KERNEL_PATH=kernels crosslane run main.cpp"),
            "before\nkernel\nafter\nkernel\n");
  EXPECT_THAT(complaint("crosslane run main.cpp"),
              HasSubstr("crosslane: error: the kernel 'greet.cpp', which main.cpp:6 names"));
}

TEST_F(MetaliumHost, TheCheckerFindsCircularBuffersThatClashWithABuffer) {
  write("main.cpp", R"(#include <tt-metalium/host_api.hpp>
    using namespace tt::tt_metal;
    int main(int argc, char **) {
      IDevice *device = CreateDevice(0);
      const BufferType type = argc > 1 ? BufferType::DRAM : BufferType::L1;
      auto buffer = CreateBuffer(InterleavedBufferConfig{device, 1 << 20, 1 << 20, type});
      Program program;
      CircularBufferConfig config(1 << 19, {{0, tt::DataFormat::Float16_b}});
      CreateCircularBuffer(program, CoreCoord(0, 0), config.set_page_size(0, 2048));
      EnqueueProgram(device->command_queue(), program, true);
      CloseDevice(device);
    })");
  const Outcome buggy = shell("crosslane check main.cpp");
  EXPECT_NE(buggy.status, 0);
  EXPECT_THAT(buggy.err, AllOf(HasSubstr("main.cpp:10"), HasSubstr("clash with the L1 buffer"),
                               HasSubstr("circular buffer 0 (main.cpp:9)"),
                               HasSubstr("buffer of 1048576 B (main.cpp:6)")));
  const Outcome repaired = shell("crosslane check main.cpp -- dram");
  EXPECT_EQ(repaired.status, 0) << repaired.err;
}

TEST_F(MetaliumHost, OlderMembersOfBfloat16ChooseTheOlderClass) {
  write("main.cpp", R"(#include <tt-metalium/bfloat16.hpp>
    int main() { fmt::print("{}", bfloat16(259.0f).to_float()); })");
  EXPECT_EQ(output("crosslane run main.cpp"), "258");
}

TEST_F(MetaliumHost, WhatWeLackIsNamed) {
  write("main.cpp", "#include <tt-metalium/fabric.hpp>\n");
  EXPECT_THAT(complaint("crosslane run main.cpp"),
              HasSubstr("does not support <tt-metalium/fabric.hpp>"));
}

TEST_F(MetaliumHost, CMakeFindsThePackage) {
  write("main.cpp", opensAMesh);
  write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
    project(host CXX)
    find_package(TT-Metalium REQUIRED)
    add_executable(host main.cpp)
    target_link_libraries(host PRIVATE TT::Metalium Metalium::Metal))");
  EXPECT_EQ(output("crosslane exec cmake -B build >&2 && cmake --build build >&2 && build/host"),
            "(x=8,y=8) WORMHOLE_B0");
}

TEST_F(MetaliumHost, PkgConfigServesTheHostCompiler) {
  write("main.cpp", opensAMesh);
  EXPECT_THAT(output("g++ main.cpp $(crosslane exec pkg-config --cflags --libs tt-metalium) && "
                     "ARCH_NAME=blackhole ./a.out"),
              HasSubstr("BLACKHOLE"));
}

} // namespace
} // namespace crosslane::cli
