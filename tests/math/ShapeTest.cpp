// What the back end relies on when it vectorises the library.

#include <fstream>
#include <gmock/gmock.h>
#include <sstream>

namespace crosslane::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string assembly() {
  std::ostringstream text;
  text << std::ifstream(MATH_BUILDS "/library.ll").rdbuf();
  return text.str();
}

TEST(Shape, LibraryBelongsToNoTargetAndIsNeverApproximate) {
  const std::string text = assembly();
  ASSERT_THAT(text, HasSubstr("define"));
  for (const char *word : {"target triple", "target-cpu", "target-features", "addrspace", "nvvm",
                           "!dbg", "alloca", " afn ", " contract ", " nnan ", " nsz "})
    EXPECT_EQ(text.find(word), std::string::npos) << word;
}

TEST(Shape, HotFunctionsReadNoTablesAndBranchOnlyRarely) {
  const std::string text = assembly();
  for (const std::string name :
       {"cos", "erf", "erfc", "exp", "exp10", "exp2", "log", "log10", "log2", "normcdf", "pow",
        "rsqrt", "sin", "sincos", "sincospi", "tan", "tanh"}) {
    for (const char *suffix : {".f32(", ".f64("}) {
      const size_t start = text.find("@crosslane.math." + name + suffix);
      ASSERT_NE(start, std::string::npos) << name;
      std::istringstream body(text.substr(start, text.find("\n}", start) - start));
      for (std::string line; std::getline(body, line);) {
        EXPECT_THAT(line, Not(HasSubstr(" load "))) << name;
        EXPECT_THAT(line, Not(HasSubstr("itofp i64"))) << name;
        if (line.starts_with("  br i1"))
          EXPECT_THAT(line, HasSubstr("!prof")) << name;
      }
    }
  }
}

} // namespace
} // namespace crosslane::test
