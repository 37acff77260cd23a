#include "profile/Profiled.h"

namespace crosslane::cli {
namespace {

using Timeline = Profiled;

constexpr const char *prelude = R"(#include <cstdio>
  #include <nvtx3/nvToolsExt.h>
  __global__ void work(int *p) { ++*p; }
  int main(int argc, char **argv) {
    int *p, n = 0;
    cudaMalloc(&p, 4);
)";

TEST_F(Timeline, HasLaunchesCopiesCallsAndRanges) {
  write("a.cu", std::string(prelude) + R"(
    nvtxRangePushA("outer \"</script>\x1b[2J\xff");
    const nvtxRangeId_t late = nvtxRangeStartA("late");
    for (int i = 0; i < 3; ++i) work<<<2, 1>>>(p);
    cudaMemcpy(&n, p, 4, cudaMemcpyDeviceToHost);
    nvtxRangePop();
    nvtxRangeEnd(late);
  })");
  const Json measured = profile("--trace trace.json a.cu")["measured"];
  EXPECT_EQ(named(measured["kernels"], "work")["count"], 3);
  EXPECT_EQ(named(measured["transfers"], "copy to the host")["bytes"], 4);
  EXPECT_EQ(named(measured["calls"], "cudaLaunchKernel")["count"], 3);
  EXPECT_THAT(readFile(folder() / "summary"), Not(HasSubstr("\x1b")));

  const Json events = read("trace.json")["traceEvents"];
  const Json outer = named(events, "outer \"</script>\x1b[2J\xef\xbf\xbd");
  const Json work = named(events, "work");
  ASSERT_FALSE(outer.is_null());
  EXPECT_EQ(work["args"]["grid"], (Json{2, 1, 1}));
  EXPECT_LE(outer["ts"], work["ts"]);
  EXPECT_LE(work["ts"], outer["ts"].get<double>() + outer["dur"].get<double>());
  // Perfetto drops spans of one thread that overlap and do not nest.
  EXPECT_NE(named(events, "late")["tid"], outer["tid"]);
}

TEST_F(Timeline, OfOpenClNamesTheSourceThatTheProgramPassed) {
  const Json report = profile("\"$CHECKOUT/examples/opencl/hello.c\"");
  EXPECT_FALSE(named(report["measured"]["calls"], "clEnqueueNDRangeKernel").is_null());
  for (const Json &kernel : report["counted"]["kernels"])
    EXPECT_EQ(kernel["file"], named(report["measured"]["kernels"], kernel["name"])["file"]);
  EXPECT_NE(report["counted"]["kernels"][0]["lines"][0]["text"], "");
}

TEST_F(Timeline, TheProgramsOutputComesOnceAndBothRunsGetItsInput) {
  write("a.cu", std::string(prelude) + R"(
    scanf("%d", &n);
    work<<<n, 1>>>(p);
    printf("got %d", n);
    return cudaDeviceSynchronize() + 3;
  })");
  for (const char *script : {"echo 7 | crosslane profile --json report.json a.cu",
                             "echo 7 >in; crosslane profile --json report.json a.cu <in"}) {
    const Outcome outcome = shell(script);
    EXPECT_EQ(outcome.out, "got 7");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_EQ(read("report.json")["counted"]["kernels"][0]["blocks"], 7);
  }
}

TEST_F(Timeline, ADeviceThatTheCommandNamesIsForTheTimedRunAlone) {
  const Json report =
      profile("crosslane launch --device reference --grid 1 --block 32 "
              "\"$CHECKOUT/examples/library/add.cl\" add zeros:32 zeros:32 zeros:32");
  EXPECT_THAT(report["measured"]["devices"].dump(), HasSubstr("reference"));
  EXPECT_EQ(report["counted"]["kernels"][0]["total"].at("sectors"), 12);
}

TEST_F(Timeline, ACrashLeavesWhatRan) {
  write("a.cu", std::string(prelude) + "work<<<1, 1>>>(p); cudaDeviceSynchronize(); abort(); }");
  EXPECT_THAT(complaint("crosslane profile --json report.json --trace trace.json a.cu"),
              HasSubstr("signal 6"));
  EXPECT_EQ(read("report.json")["counted"]["kernels"][0]["total"]["sectors"], 2);
  EXPECT_FALSE(named(read("trace.json")["traceEvents"], "work").is_null());
}

TEST_F(Timeline, AMillionLaunchesAreTotalledButNotAllKept) {
  write("a.cu", std::string(prelude) + R"(
    for (int i = 0; i < 1000000; ++i) work<<<1, 1>>>(p);
    return cudaDeviceSynchronize();
  })");
  const Json report = profile("a.cu");
  EXPECT_EQ(report["measured"]["kernels"][0]["count"], 1000000);
  EXPECT_GE(report["measured"]["omittedSpans"], 1900000);
  EXPECT_EQ(report["counted"]["kernels"][0]["total"]["sectors"], 2000000);
  EXPECT_LT(report["counted"]["kernels"][0]["countedLaunches"], 300);
}

TEST_F(Timeline, AReportNeverReplacesASource) {
  write("a.cu", "int main() {}");
  EXPECT_THAT(complaint("crosslane profile --html a.cu a.cu"), HasSubstr("refusing to overwrite"));
  EXPECT_THAT(complaint("crosslane profile --json x --trace x a.cu"), HasSubstr("both name 'x'"));
}

TEST_F(Timeline, ForPerfCodeIsMappedFromAnObjectWithTheKernelsNameAndLines) {
  write("a.cu", std::string(prelude) + R"(
    work<<<1, 1>>>(p);
    cudaMemcpy(&n, p, 4, cudaMemcpyDeviceToHost);
    char line[999];
    for (FILE *maps = fopen("/proc/self/maps", "r"); fgets(line, sizeof line, maps);) fputs(line, stdout);
    return n - 1;
  })");
  EXPECT_THAT(
      output(
          R"sh(object=$(CROSSLANE_PERF=1 crosslane run a.cu | sed -n 's|.* r-xp [^/]*\(.*/perf/.*\)|\1|p')
                     nm -C -l "$object"; addr2line -e "$object" 0)sh"),
      testing::ContainsRegex("T work.int...*a.cu:3.*\n[?]+:0"));
}

} // namespace
} // namespace crosslane::cli
