#include "backend/Kernels.h"

namespace crosslane {
namespace {

constexpr std::string_view beyondLockstep = R"(
  __device__ int fold(int value, int distance) {
    return distance == 0 ? value : fold(value + __shfl_down_sync(~0u, value, distance), distance / 2);
  }
  __global__ void recursive(int *v, int n) { *v = fold(v[threadIdx.x], n); })";

TEST_F(Kernels, WhatLockstepCannotRunFallsBackAndSaysWhere) {
  load(beyondLockstep);
  EXPECT_EQ(build("recursive").descriptor.engine, abi::Engine::Reference);
  EXPECT_THAT(build("recursive").fallbackReason, HasSubstr("kernels.cu:5: a recursive function"));
}

TEST_F(Kernels, FallingBackCanBeAnError) {
  load(beyondLockstep);
  variant.allowFallback = false;
  EXPECT_THAT(build("recursive").error, HasSubstr("needs the reference engine"));
  EXPECT_EQ(build("recursive").code, "");
}

TEST_F(Kernels, ABadJobIsAnError) {
  load("__global__ void empty() {}");
  EXPECT_THAT(build("absent").error, HasSubstr("no kernel"));
  variant.instructionSet = "mmx";
  EXPECT_THAT(build("empty").error, HasSubstr("unknown instruction set 'mmx'"));
  EXPECT_NE(loadCompiler().buildCpuGlobals({"not a container"}).error, "");
}

} // namespace
} // namespace crosslane
