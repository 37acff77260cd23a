#include "debug/Debugger.h"

namespace crosslane::cli {
namespace {

using Breakpoints = Debugger;

const std::string mirror = "mirror.cu";

TEST_F(Breakpoints, AConditionChoosesAThreadWhoseValuesAllPrint) {
  const std::string text = session(
      mirror, {"break " + line(mirror, "shuffle") + " if t == 3 && blockIdx.x == 1", "run",
               "print threadIdx", "print blockIdx", "print blockDim", "print gridDim.x",
               "print warpSize", "print other", "print scale", "print tile[60]@2", "print extra[5]",
               "print sizeof(extra)", "print weights", "print launches", "print unused::spare",
               "backtrace", "set var other = other + 1000", "continue"});
  EXPECT_TRUE(shows(text, {at(mirror, "shuffle"), "kernel mirror, block (1,0,0), thread (3,0,0)",
                           "= {x = 3, y = 0, z = 0}", "= {x = 1, y = 0, z = 0}",
                           "= {x = 64, y = 1, z = 1}", "= 2\n", "= 32\n", "= 220\n",
                           "= {factor = 0.5, shift = 7}", "= {220, 222}", "= 6\n", "= 256\n",
                           "= {1, 2, 3, 4}", "= 5\n", "= 9\n", "#0  mirror (", "sum 21164\n"}));
  EXPECT_THAT(text, Not(HasSubstr("#1 ")));
}

TEST_F(Breakpoints, NamesAndLinesNeverStopInHostCode) {
  const std::string text = session(
      mirror, {"tbreak mirror", "tbreak twice",
               "break " + at(mirror, "increment") + " if threadIdx.y == 1 && threadIdx.x == 2",
               "run", "continue", "backtrace", "continue", "continue"});
  EXPECT_TRUE(shows(text, {at(mirror, "first"), "#0  twice (value=0)", "#1 ", at(mirror, "store"),
                           "increment<int> (", "thread (2,1,0)", "exited normally"}));
  EXPECT_THAT(text, Not(HasSubstr("main ()")));
  EXPECT_THAT(text, Not(HasSubstr("stub")));
}

TEST_F(Breakpoints, ANameThatOurLibrariesShareStopsOnlyInTheKernel) {
  write("copy.cu", R"(__global__ void copy(int *to) {
  *to = 1; // store
}
int main() {
  int value = 0, *to;
  cudaMalloc(&to, 4);
  cudaMemcpy(to, &value, 4, cudaMemcpyHostToDevice);
  copy<<<1, 1>>>(to);
  cudaDeviceSynchronize();
  return cudaFree(to);
})");
  EXPECT_TRUE(
      shows(session("copy.cu", {"break copy", "break cudaFree", "run", "continue", "continue"}),
            {"// store", "in cudaFree ()", "exited normally"}));
}

TEST_F(Breakpoints, EveryLaunchCanStopAtItsFirstLine) {
  EXPECT_TRUE(shows(session(mirror, {"set cuda break_on_launch application", "run", "next",
                                     "continue", "set cuda break_on_launch none", "run"}),
                    {"[Launch of mirror<<<(2,1,1),(64,1,1)>>>]", "// first", "// store",
                     "[Launch of increment<int>", "// increment", "sum 20164\n"}));
}

TEST_F(Breakpoints, AWatchpointNamesTheThreadThatWrote) {
  EXPECT_TRUE(shows(session(mirror, {"tbreak mirror", "run", "watch -l tile[40]", "continue"}),
                    {"New value = 80", "// store", "thread (40,0,0)"}));
}

TEST_F(Breakpoints, AWatchpointOnDeviceMemoryWorksWithTheCheckerAndWithout) {
  for (const std::string options : {"", "--no-check "}) {
    const std::string text =
        session(options + "bugs.cu", {"tbreak fill", "run -", "watch -l data[13]", "continue",
                                      "delete", "continue", "info watchpoints"});
    EXPECT_TRUE(shows(text, {"New value = 14", "block (1,0,0), thread (3,0,0)", "exited normally",
                             "No watchpoints"}));
  }
}

TEST_F(Breakpoints, HipHasItsOwnWarpSizeAndNames) {
  write("lanes.hip", R"(#include <hip/hip_runtime.h>
__global__ void lanes(int *out) {
  out[threadIdx.x] = warpSize; // store
}
int main() {
  int *out;
  (void)hipMalloc(&out, 512);
  lanes<<<1, 128>>>(out);
  return hipDeviceSynchronize();
})");
  EXPECT_TRUE(shows(session("--warp-size 64 lanes.hip",
                            {"break lanes if hipThreadIdx_x == 70", "run", "print warpSize"}),
                    {"// store", "thread (70,0,0), warp 1, lane 6", "= 64\n"}));
}

TEST_F(Breakpoints, OpenClKernelsGoByTheUsersFile) {
  output("mkdir kernels; mv scale.cl kernels");
  const std::string place = "scale.cl:" + line("kernels/scale.cl", "last");
  EXPECT_TRUE(
      shows(session("scale.c kernels/scale.cl -- kernels/scale.cl",
                    {"break " + place + " if get_global_id(0) == 6", "run", "print get_local_id(0)",
                     "print get_group_id(0)", "print get_global_size(0)", "print *scratch@4",
                     "print first", "continue"}),
            {"kernels/" + place, "// last", "block (1,0,0), thread (2,0,0)", "= 2\n", "= 1\n",
             "= 8\n", "= {40, 50, 60, 70}", "= {4, 5}", "data[4] 75\n", "exited normally"}));
}

TEST_F(Breakpoints, TheExitIsSeenThoughAnotherThreadIsUnloadingKernels) {
  EXPECT_TRUE(shows(session("leaving.cc", {"run"}), {"exited normally"}));
}

TEST_F(Breakpoints, OpenClTextThatNoFileHoldsCanBeListed) {
  EXPECT_TRUE(shows(session("--no-check scale.c -- scale.cl '// added'",
                            {"break scale", "run", "list", "next", "print id"}),
                    {"program-", "// first", "barrier(CLK_LOCAL_MEM_FENCE)", "= 0\n"}));
}

} // namespace
} // namespace crosslane::cli
