#include "workspace/Workspace.h"

#include <set>
#include <zlib.h>

namespace crosslane::cli {
namespace {

using Examples = Workspace;

TEST_F(Examples, HelloGreetsFromEveryThreadAndAdds) {
  const std::string text = output("crosslane run \"$CHECKOUT/examples/hello.cu\"");
  for (const char block : {'0', '1'})
    for (const char thread : {'0', '1', '2', '3'})
      EXPECT_THAT(text, HasSubstr(std::string("thread ") + thread + " of block " + block));
  EXPECT_THAT(text, HasSubstr("999 + 998001 = 999000"));
}

TEST_F(Examples, NbodyConservesAngularMomentum) {
  EXPECT_THAT(output("crosslane run \"$CHECKOUT/examples/nbody.cu\" -- 300 50"),
              HasSubstr("drifted by 0.00"));
}

TEST_F(Examples, MandelbrotWritesAColourfulPng) {
  output("crosslane run \"$CHECKOUT/examples/mandelbrot.cu\" -- picture.png 80");
  const std::string png = readFile(folder() / "picture.png");
  ASSERT_THAT(png, testing::StartsWith("\x89PNG"));
  const std::string stream = png.substr(png.find("IDAT") + 4);
  std::vector<Bytef> rows(50 * (1 + 3 * 80));
  uLongf size = rows.size();
  ASSERT_EQ(
      uncompress(rows.data(), &size, reinterpret_cast<const Bytef *>(stream.data()), stream.size()),
      Z_OK);
  EXPECT_EQ(size, rows.size());
  EXPECT_GT(std::set(rows.begin(), rows.end()).size(), 200U);
}

TEST_F(Examples, OpenClHelloGreetsFromEveryItemAndAdds) {
  const std::string text = output("crosslane run \"$CHECKOUT/examples/opencl/hello.c\"");
  EXPECT_THAT(text, testing::StartsWith("Platform: Crosslane\n"));
  for (const char group : {'0', '1'})
    for (const char item : {'0', '1', '2', '3'})
      EXPECT_THAT(text, HasSubstr(std::string("item ") + item + " of group " + group));
  EXPECT_THAT(text, HasSubstr("999 + 998001 = 999000"));
}

TEST_F(Examples, StatisticsLinksCxxForOpenClFromSeveralFiles) {
  EXPECT_EQ(output("crosslane run -O0 \"$CHECKOUT/examples/opencl/statistics/main.cpp\""),
            "summariseValues: from 1 to 1024, in all 524800\n"
            "summariseRoots: from 1 to 32, in all 21861.1\n");
}

TEST_F(Examples, AmdsStaticCxxRunsThroughTheOldBindings) {
  EXPECT_EQ(output("crosslane run -O0 \"$CHECKOUT/examples/opencl/amd/main.cpp\""),
            "Squares from 50 to 150: 64 81 100 121 144\n2.5 squared is 6.25\n");
}

} // namespace
} // namespace crosslane::cli
