// Every language, as editors in Japan and Korea save it, in a folder with an awkward name.
#include "workspace/Workspace.h"

#include <nlohmann/json.hpp>

namespace crosslane::cli {
namespace {

struct Sample {
  const char *suffix;
  /// Two lines, of which the second writes past the end of `out`.
  const char *text;
};

constexpr Sample samples[] = {
    {"cu", "__global__ void k(int *out) {\nout[1] = 1; }"},
    {"hip", "#include <hip/hip_runtime.h>\n__global__ void k(int *out) { out[1] = 1; }"},
    {"cl", "kernel void k(global int *out) {\nout[1] = 1; }"},
    {"metal", "kernel void k(device int *out) {\nout[1] = 1; }"}};

// In Shift-JIS, whose last byte here is a backslash, in EUC-KR and in UTF-8.
constexpr const char *comments[] = {" // \x93\xfa\x95\x5c", " // \xc7\xd1\xb1\xb9", " // 日本"};

std::string saved(std::string_view text, std::string_view comment) {
  std::string result = "\xef\xbb\xbf";
  for (const char letter : std::string(text) + '\n')
    result += letter == '\n' ? std::string(comment) + "\r\n" : std::string(1, letter);
  return result;
}

using SavedSources = Workspace;

TEST_F(SavedSources, EveryReportNamesTheLine) {
  for (const auto &[suffix, text] : samples)
    for (const char *comment : comments) {
      const std::string name = std::string("내 폴더/é k.") + suffix;
      const std::string launch = " crosslane launch '" + name + "' k --grid 1 --block 1";
      write(name, saved(text, comment));
      EXPECT_THAT(complaint("crosslane check --json c.json --sarif s.json --html c.html" + launch +
                            " zeros:1"),
                  HasSubstr(name + ":2:"));
      output("crosslane profile --count-only --json p.json --html p.html" + launch + " zeros:2");
      for (const char *report : {"c.json", "s.json", "p.json"})
        EXPECT_TRUE(nlohmann::json::accept(readFile(folder() / report))) << report;
      for (const char *report : {"c.html", "p.json", "p.html"})
        EXPECT_THAT(readFile(folder() / report), HasSubstr("out[1] = 1")) << report;
    }
}

TEST_F(SavedSources, MnclAndTensixKernelsRun) {
  write("내 폴더/é k.c", saved("#include \"mncl/device/mncore2.h\"\n"
                               "NO_MANGLING void k(void) { printf(\"%d\", 42); }",
                               comments[0]));
  EXPECT_EQ(output("crosslane run 내*/*.c"), "42");
  const std::string clean = output("cp -r \"$CHECKOUT\"/examples/tenstorrent/* 내*; cd 내*\n"
                                   "crosslane run -O0 vector_add.cpp");
  const Path kernel = folder() / "내 폴더/kernels/add.cpp";
  writeFile(kernel, saved(readFile(kernel), comments[1]));
  EXPECT_EQ(output("cd 내*; crosslane run -O0 vector_add.cpp"), clean);
}

} // namespace
} // namespace crosslane::cli
