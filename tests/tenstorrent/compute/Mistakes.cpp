// Each kernel in mistakes/ has one mistake, on the line marked "finding", unless REPAIRED is
// defined. A line marked "note" is the finding's second place.
#include "workspace/Workspace.h"

#include <fstream>
#include <nlohmann/json.hpp>

namespace crosslane::cli {
namespace {

struct Mistake {
  const char *name;
  const char *message;
  const char *severity = "error";
};

std::ostream &operator<<(std::ostream &stream, const Mistake &mistake) {
  return stream << mistake.name;
}

class ComputeMistakes : public Workspace, public testing::WithParamInterface<Mistake> {
protected:
  static std::string pathOf(const std::string &name) {
    return CHECKOUT "/tests/tenstorrent/compute/mistakes/" + name + ".cc";
  }

  /// 0 if there is none.
  static int lineMarked(const std::string &path, const std::string &mark) {
    std::ifstream file(path);
    int number = 1;
    for (std::string line; std::getline(file, line); ++number)
      if (line.ends_with("// " + mark))
        return number;
    return 0;
  }

  [[nodiscard]] nlohmann::json findingsOf(const std::string &arguments) const {
    const Outcome outcome = shell("crosslane check --json report.json " + runner + arguments);
    EXPECT_THAT(outcome.err, Not(HasSubstr("generated")));
    return nlohmann::json::parse(std::ifstream(folder() / "report.json"))["findings"];
  }

  const std::string runner = BUILD_TREE "/prefix/tests/tensix-compute-runner ";
};

TEST_P(ComputeMistakes, AreFoundAndTheirRepairsAreClean) {
  const std::string path = pathOf(GetParam().name);
  const nlohmann::json findings = findingsOf(path);
  ASSERT_FALSE(findings.empty());
  for (const nlohmann::json &finding : findings) {
    EXPECT_THAT(finding["message"].get<std::string>(), HasSubstr(GetParam().message));
    EXPECT_EQ(finding["severity"], GetParam().severity);
    EXPECT_EQ(finding["locations"][0]["line"], lineMarked(path, "finding"));
    if (const int note = lineMarked(path, "note"))
      EXPECT_EQ(finding["locations"][1]["line"], note);
  }
  EXPECT_EQ(findingsOf(path + " REPAIRED"), nlohmann::json::array());
  output(runner + path + " REPAIRED");
}

const Mistake mistakes[] = {
    {"dst_index", "DST index 8 is past the 8 tiles of half of DST in 16-bit mode"},
    {"stale_init", "this is a matmul, but the matrix unit is set up for a copy"},
    {"stale_unpack_format", "CB 2 holds Bfp8_b, but the unpacker of SrcA is set to Float16_b"},
    {"stale_pack_format", "CB 17 holds Float32, but the packer is set to Float16_b"},
    {"stale_reduction", "the packer is still set up for a reduction"},
    {"stale_tilize", "the unpacker is still set up for a tilize"},
    {"stale_sfpu", "this is exp_tile, but the vector unit is set up for recip_tile", "warning"},
    {"no_acquire", "MATH uses DST without having acquired it"},
    {"no_wait", "PACK reads DST without having waited for it"},
    {"extra_release", "without having been", "warning"},
    {"tile_past_buffer", "of CB 0 is past its 32768 bytes"},
};

INSTANTIATE_TEST_SUITE_P(Each, ComputeMistakes, testing::ValuesIn(mistakes),
                         testing::PrintToStringParamName());

TEST_F(ComputeMistakes, AFloat32DstHasHalfTheTiles) {
  const nlohmann::json findings = findingsOf(pathOf("dst_index") + " REPAIRED FLOAT32_DST");
  ASSERT_FALSE(findings.empty());
  EXPECT_EQ(findings[0]["message"],
            "DST index 4 is past the 4 tiles of half of DST in 32-bit mode");
}

TEST_F(ComputeMistakes, AMissingCommitIsADeadlockEvenUnchecked) {
  write("kernel.cpp", "void kernel_main() {\n tile_regs_acquire();\n tile_regs_wait();\n}\n");
  EXPECT_THAT(complaint(runner + "kernel.cpp"),
              testing::AllOf(HasSubstr("kernel.cpp:3"),
                             HasSubstr("for MATH to call tile_regs_commit, but it has exited")));
}

TEST_F(ComputeMistakes, WhatIsNotSupportedIsNamed) {
  write("header.cpp", "#include \"api/compute/welford.h\"\nvoid kernel_main() {}\n");
  write("function.cpp", "void kernel_main() { topk_tile_init(); }\n");
  EXPECT_THAT(complaint(runner + "header.cpp"), HasSubstr("not support api/compute/welford.h"));
  EXPECT_THAT(complaint(runner + "function.cpp"), HasSubstr("not support topk_tile_init"));
}

} // namespace
} // namespace crosslane::cli
