#include "profile/Profiled.h"

#include <set>
#include <sstream>

namespace crosslane::cli {
namespace {

struct Known {
  const char *kernel;
  int sectors;
  int bankConflicts;
};

constexpr int warps = 2048;
constexpr int blocks = 256;

// From NVIDIA's rules. docs/profiler.md says how Nsight Compute's counters compare.
constexpr Known known[] = {
    {"naive", warps * (4 + 32), 0},
    {"tiled", warps * 8, warps * 31},
    {"padded", warps * 8, 0},
    {"copyPlain", warps * 8, 0},
    {"copyShifted", warps * (5 + 4), 0},
    {"copyEvery2", warps * (8 + 4), 0},
    {"copyEvery4", warps * (16 + 4), 0},
    {"copyEvery32", warps * (32 + 4), 0},
    {"copyWide", warps * 32, 0},
    {"sumDivergent", (warps * 4) + blocks, 0},
    // Three accesses, whose steps have 4 warps in 2 ways, 2 in 4, and one in 8, 8, 8, 4 and 2.
    {"sumStrided", (warps * 4) + blocks, blocks * 3 * (4 + 6 + 7 + 7 + 7 + 3 + 1)},
    {"sumSequential", (warps * 4) + blocks, 0},
    // Each quarter of a warp stores in 2 ways.
    {"wideBanks", warps * 32, warps * 4},
};

class Counts : public Profiled {
protected:
  void expectKnownCountsAndAdvice(const std::string &files) {
    output("cp \"$CHECKOUT\"/tests/profile/programs/* .");
    const Json report = profile("--count-only " + files);
    for (const auto &[kernel, sectors, bankConflicts] : known) {
      const Json total = named(report["counted"]["kernels"], kernel)["total"];
      EXPECT_EQ(total["sectors"], sectors) << kernel;
      EXPECT_EQ(total["bankConflicts"], bankConflicts) << kernel;
    }
    std::set<std::pair<int, std::string>> marked;
    std::istringstream source(readFile(folder() / "kernels.inc"));
    int number = 1;
    for (std::string line; std::getline(source, line); ++number)
      if (const size_t mark = line.find(" // "); mark != std::string::npos)
        marked.emplace(number, line.substr(mark + 4));
    std::set<std::pair<int, std::string>> advised;
    for (const Json &advice : report["advice"])
      advised.emplace(advice["line"], advice["kind"]);
    EXPECT_EQ(advised, marked);
  }

  /// Of a kernel `k` with this body, which is launched as given.
  Json totalOf(const std::string &body, const std::string &launch,
               const std::string &options = "") {
    write("a.cu", "__global__ void k(float *p) {\n" + body +
                      "\n}\nint main() { float *p; cudaMalloc(&p, 1 << 26);" + launch +
                      "; return cudaDeviceSynchronize(); }");
    last = profile("--count-only " + options + " a.cu");
    return last["counted"]["kernels"][0]["total"];
  }

  Json last;
};

TEST_F(Counts, OfCudaFollowTheRules) { expectKnownCountsAndAdvice("known.cu"); }
TEST_F(Counts, OfOpenClFollowTheRules) { expectKnownCountsAndAdvice("known.c"); }
TEST_F(Counts, OfMetalFollowTheRules) { expectKnownCountsAndAdvice("known.cc known.metal"); }

TEST_F(Counts, FlopsAndBytesGiveTheIntensity) {
  const Json total =
      totalOf("p[threadIdx.x] = p[threadIdx.x + 64] * p[200] + sqrtf(p[201]);", "k<<<1, 48>>>(p)");
  EXPECT_EQ(total["flops"], 48 * 3);
  EXPECT_EQ(total["globalBytes"], 48 * 16);
  EXPECT_EQ(total["laneUse"], 0.75);
}

TEST_F(Counts, AtomicsCollideWithinAWarp) {
  EXPECT_EQ(totalOf("atomicAdd(p + threadIdx.x % 4, 1);", "k<<<2, 64>>>(p)")["atomicCollisions"],
            4 * 28);
  EXPECT_EQ(last["advice"][0]["kind"], "atomics");
}

TEST_F(Counts, ALoopThatLanesLeaveIsBlamedAtItsTest) {
  totalOf("float x = p[threadIdx.x];\nif (blockIdx.x < 9)\nfor (int i = 0; i < threadIdx.x % 2 * "
          "99; ++i)\n"
          "x = x * x + 1;\np[threadIdx.x] = x;",
          "k<<<1, 64>>>(p)");
  ASSERT_EQ(last["advice"].size(), 1U);
  EXPECT_EQ(last["advice"][0]["line"], 4);
}

TEST_F(Counts, TinyBlocksGetAdvice) {
  totalOf("p[blockIdx.x] += 1;", "k<<<4096, 1>>>(p)");
  EXPECT_EQ(last["advice"][0]["kind"], "block-size");
}

TEST_F(Counts, TheCacheHasTheShapeThatIsAskedFor) {
  const std::string twice =
      "float sum = 0; for (int i = 0; i < 128; ++i) sum += p[i % 64 * 32 + threadIdx.x];\n"
      "if (sum == 7) *p = 1;";
  EXPECT_EQ(totalOf(twice, "k<<<1, 32>>>(p)", "--cache-size 8K")["cacheMisses"], 64);
  EXPECT_EQ(totalOf(twice, "k<<<1, 32>>>(p)", "--cache-size 4K")["cacheMisses"], 128);
  EXPECT_EQ(totalOf(twice, "k<<<1, 32>>>(p)", "--cache-line 32")["cacheMisses"], 256);
  EXPECT_THAT(complaint("crosslane profile --cache-ways 3 a.cu"),
              HasSubstr("--cache-size must be"));
}

TEST_F(Counts, ASampleStandsForTheWholeAndEveryBlockStillRuns) {
  const Json total =
      totalOf("p[blockIdx.x * 64 + threadIdx.x] += 1;",
              "for (int i = 0; i < 20; ++i) k<<<1000, 64>>>(p);"
              "static float seen[64000]; cudaMemcpy(seen, p, 256000, cudaMemcpyDefault);"
              "for (float each : seen) if (each != 20) return 1",
              "--sample 4096");
  EXPECT_EQ(total["sectors"], 20 * 2000 * 8);
  const Json &kernel = last["counted"]["kernels"][0];
  EXPECT_EQ(kernel["countedLaunches"], 6);
  EXPECT_EQ(kernel["countedBlocks"], 6 * 64);
}

TEST_F(Counts, AKernelOnTheReferenceEngineIsSaidNotToBeCounted) {
  write("a.cu", R"(__device__ void dive(int n) { if (n) { dive(n - 1); __syncthreads(); } }
    __global__ void k(int n) { dive(n); }
    int main() { k<<<1, 64>>>(3); return cudaDeviceSynchronize(); })");
  EXPECT_TRUE(profile("a.cu")["counted"]["kernels"][0]["total"].is_null());
  EXPECT_THAT(readFile(folder() / "summary"), HasSubstr("not counted"));
}

TEST_F(Counts, TenstorrentGivesWaitsAndTraffic) {
  output("cp -r \"$CHECKOUT\"/examples/tenstorrent/. .");
  const Json report = profile("vector_add.cpp");
  EXPECT_FALSE(named(report["measured"]["waits"], "noc_barrier").is_null());
  EXPECT_FALSE(report["counted"]["chips"][0]["flows"].empty());
}

TEST_F(Counts, MncoreGivesStepsAndBytesByLevel) {
  write("a.vsm", "mvp/n64 $p0@0 $lc0@0.0\nlpassa $lr0v $ls0v\nlpassa $lr0v $ls8v\n");
  const Json kernel = profile("a.vsm")["counted"]["mncore"][0];
  EXPECT_EQ(kernel["steps"], 2);
  EXPECT_EQ(kernel["bytes"], (Json{{"PDM to L2BM", 512}}));
  EXPECT_THAT(output("crosslane profile a.vsm 2>&1"), HasSubstr("512 B  PDM to L2BM"));
}

TEST_F(Counts, MnclsStepsAllHaveALineOfTheSource) {
  const Json report = profile("-O0 \"$CHECKOUT\"/examples/mncore/saxpy*");
  std::vector<int> lines;
  for (const Json &line : report["counted"]["mncore"][0]["lines"])
    lines.push_back(line["line"]);
  EXPECT_THAT(lines, testing::ElementsAre(9, 10, 12, 13));
}

} // namespace
} // namespace crosslane::cli
