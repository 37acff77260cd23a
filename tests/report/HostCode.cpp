#include "report/LoggedRun.h"

#include <regex>

namespace crosslane::cli {
namespace {

/// Stands in for the runtime: these calls fail, and log that with the caller's stack.
constexpr const char *failingRuntime = R"c(#define _GNU_SOURCE
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
static int fail(const char *call, const char *returnsError) {
  char path[4096];
  snprintf(path, sizeof path, "%s/findings.jsonl", getenv("CROSSLANE_CHECK"));
  FILE *log = fopen(path, "a");
  fprintf(log, "{\"kind\":\"api-misuse\",\"message\":\"%s failed\",\"ifRead\":2,\"hostThread\":1,"
          "\"returnsError\":%s,\"locations\":[{\"stack\":[", call, returnsError);
  void *stack[16];
  for (int i = 0, depth = backtrace(stack, 16); i < depth; ++i) {
    Dl_info info;
    struct link_map *map;
    dladdr1(stack[i], &info, (void **)&map, RTLD_DL_LINKMAP);
    fprintf(log, "%s{\"module\":\"%s\",\"address\":%lu}", i ? "," : "",
            realpath(*map->l_name ? map->l_name : "/proc/self/exe", path),
            (unsigned long)stack[i] - map->l_addr);
  }
  fputs("]}]}\n", log);
  fclose(log);
  return 1;
}
int cudaMalloc(void) { return fail("cudaMalloc", "true"); }
int cudaFree(void) { return fail("cudaFree", "true"); }
int cudaLaunchKernel(void) { return fail("a launch", "false"); }
)c";

/// The results of lines 7, 8, 9, 10, 11, 16 and 19 go unread.
constexpr const char *caller = R"(#include <cuda_runtime.h>
#include <stdio.h>
#define APART __attribute__((noinline))
float *p;
volatile int sink;
APART cudaError_t passesOn() { return cudaFree(p); }
APART cudaError_t passesOnInVain() { return cudaFree(p); }
APART void dropsLast() { cudaMalloc(&p, 1); }
APART void dropsBeforeLoop(int n) { cudaFree(p); while (sink < n) sink = sink + 1; }
APART int dropsBeforeZero() { cudaFree(p); return 0; }
APART void dropsBeforeCall() { cudaFree(p); printf("%s", ""); puts(""); }
APART void readsOnOnePath(int n) { cudaError_t e = cudaFree(p); if (n > sink) sink = e; }
int main(int argc, char **) {
  if (cudaMalloc(&p, 2) != cudaSuccess) sink = 1;
  if (passesOn() != cudaSuccess) sink = 2;
  cudaMalloc(&p, 3);
  passesOnInVain(); dropsLast(); dropsBeforeLoop(argc); sink = dropsBeforeZero();
  dropsBeforeCall(); readsOnOnePath(argc);
  cudaFree(p);
}
)";

class HostCode : public LoggedRun {
protected:
  HostCode() {
    write("failing.c", failingRuntime);
    write("app.cpp", caller);
    write("launch.cu", "__global__ void k(int) {}\nint main() {\n  float *p;\n"
                       "  cudaMalloc(&p, 4);\n  k<<<1, 1>>>(0);\n}\n");
    output("cc -shared -fPIC failing.c -o libcrosslane-failing.so");
  }

  [[nodiscard]] std::string report(const std::string &arguments) const {
    return shell("crosslane check " + arguments).err;
  }

  /// The lines of a report's errors, in its order.
  static std::vector<int> linesIn(const std::string &text) {
    const std::regex error(R"(:(\d+)(:\d+)?: error:)");
    std::vector<int> lines;
    for (std::sregex_iterator match(text.begin(), text.end(), error), end; match != end; ++match)
      lines.push_back(std::stoi((*match)[1]));
    return lines;
  }

  const std::string runtime = " ./libcrosslane-failing.so ";
  const std::vector<int> unread = {16, 7, 8, 9, 10, 11, 19};
};

TEST_F(HostCode, OnlyAResultThatNobodyLooksAtIsUnread) {
  for (const char *level : {"-O0", "-O2"}) {
    const std::string text = report(level + (" app.cpp" + runtime));
    EXPECT_EQ(linesIn(text), unread) << level << '\n' << text;
    EXPECT_THAT(text, HasSubstr("called from app.cpp:17:21 in 'main'"));
  }
}

TEST_F(HostCode, TheSameHoldsForTheHostCompilersCode) {
  for (const std::string level : {"-O0", "-O2 -fno-optimize-sibling-calls -fno-ipa-icf"}) {
    output("c++ -g -I$TOOLKIT/include app.cpp -o app " + level + runtime);
    const std::string text = report("./app");
    EXPECT_EQ(linesIn(text), unread) << level << '\n' << text;
  }
}

TEST_F(HostCode, ALaunchIsNamedByItsLineAlsoWhenACommandRunsIt) {
  for (const char *start : {"-O0", "-O2", "crosslane run"})
    EXPECT_EQ(linesIn(report(start + (" launch.cu" + runtime))), (std::vector{4, 5})) << start;
}

TEST_F(HostCode, WithoutLinesTheFunctionIsNamedAndOneHintAsksForThem) {
  output("nvcc launch.cu -o launch" + runtime);
  const std::string text = std::regex_replace(report("./launch"), std::regex("0x\\w+"), "N");
  EXPECT_EQ(text, R"(launch+N: error: cudaMalloc failed [api-misuse]
        in 'main'
hint: build the program with -g to see the lines of host code
launch+N: error: a launch failed [api-misuse]
        in 'main'
crosslane check: 2 errors
)");
}

} // namespace
} // namespace crosslane::cli
