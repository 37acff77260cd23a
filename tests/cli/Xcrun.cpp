#include "cli/MetalPrograms.h"
#include "cli/drivers/AppleFlags.h"
#include "cli/drivers/Invocation.h"
#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using Xcrun = Workspace;

MetalSourceJob settingsOf(std::string_view line) {
  return parseInvocation(Personality::Metal, splitQuoted(line)).request.shaderSettings;
}

TEST(MetalOptions, ChooseTheVersionAndTheArithmetic) {
  EXPECT_EQ(settingsOf("-std=metal3.1").version, 310U);
  EXPECT_EQ(settingsOf("-std=macos-metal2.4").version, 240U);
  EXPECT_TRUE(settingsOf("-O3 -g").fastMath);
  for (const char *line : {"-fno-fast-math", "-fmetal-math-mode=safe", "-fmetal-math-mode=relaxed",
                           "-fmetal-math-fp32-functions=precise"})
    EXPECT_FALSE(settingsOf(line).fastMath) << line;
}

TEST(AppleFlags, AreRemovedAndTheOthersKeepTheirOrder) {
  const PortableFlags portable = removeAppleFlags(
      splitQuoted("-O2 -framework Metal a.cpp -arch arm64 -target arm64-apple-macos14 -DA=1 "
                  "-Wl,-framework,CoreGraphics -stdlib=libc++ -target x86_64-linux-gnu"));
  EXPECT_THAT(portable.words, ElementsAre("-O2", "a.cpp", "-DA=1", "-target", "x86_64-linux-gnu"));
  EXPECT_TRUE(portable.linksMetal);
}

TEST_F(Xcrun, AnswersQuestionsAndRunsOtherTools) {
  EXPECT_EQ(output("test \"$(xcrun --sdk macosx --show-sdk-path)\" = \"$TOOLKIT\"; "
                   "xcrun printf '<%s>' --version"),
            "<--version>");
  EXPECT_THAT(output("xcrun --version"), HasSubstr("not Apple's"));
  EXPECT_THAT(output("\"$(xcrun --find metal)\" --version"), HasSubstr("Metal 3.2"));
  EXPECT_THAT(complaint("xcrun -f no-such-tool"), HasSubstr("'no-such-tool'"));
  EXPECT_THAT(complaint("xcrun -sdk amiga metal"), HasSubstr("unknown SDK 'amiga'"));
}

TEST_F(Xcrun, CompilesAndLinksInEveryCustomaryWay) {
  write("a b.metal", shaderStoring("1", "first"));
  write("c.metal", shaderStoring("2", "second"));
  output("xcrun -sdk macosx metal -x metal -std=metal3.0 -O3 -g -I. -Wall -Wno-c++17-extensions "
         "-fno-fast-math -fno-inline -gline-tables-only -frecord-sources -fmetal-enable-logging "
         "-mmacosx-version-min=14.0 -c 'a b.metal' c.metal");
  for (const std::string line :
       {"xcrun metallib 'a b.air' c.air", "xcrun metal 'a b.air' c.air -o default.metallib",
        "xcrun metal 'a b.metal' c.air",
        "xcrun metal -c c.metal -o - | xcrun metallib - 'a b.air' -o default.metallib",
        "xcrun metal - 'a b.air' -o - <c.metal >default.metallib"})
    EXPECT_THAT(output(line + "; crosslane inspect default.metallib; rm default.metallib"),
                AllOf(HasSubstr("kernel first"), HasSubstr("kernel second")))
        << line;
}

TEST_F(Xcrun, PreprocessesAndListsDependencies) {
  write("include/my value.h", "#define VALUE (BASE + __METAL_VERSION__)\n");
  write("a.metal", "#include \"my value.h\"\n" + shaderStoring("VALUE"));
  EXPECT_THAT(output("xcrun metal -E -Iinclude -DBASE=7 -std=metal3.1 a.metal"),
              HasSubstr("(7 + 310)"));
  EXPECT_EQ(output("xcrun metal -c -MMD -MF rules -I include -D BASE a.metal -o b.air; cat rules"),
            "b.air: a.metal \\\n  include/my\\ value.h\n");
  EXPECT_THAT(output("xcrun metal -c -MD -Iinclude -DBASE a.metal; cat a.d"),
              HasSubstr("metal_stdlib"));
}

TEST_F(Xcrun, AFailedCompileNamesTheLineAndLeavesNothing) {
  write("good.metal", shaderStoring("1"));
  write("bad.metal", shaderStoring("missing"));
  EXPECT_THAT(complaint("xcrun metal -c -MD good.metal bad.metal"), HasSubstr("bad.metal:3:"));
  EXPECT_EQ(output("xcrun metal -fsyntax-only good.metal; ls"), "bad.metal\ngood.metal\n");
}

TEST_F(Xcrun, RefusesWhatItDoesNotKnowOrWouldDestroy) {
  write("a.metal", shaderStoring("1"));
  for (const auto &[line, message] :
       {std::pair{"metal -fwarp-drive a.metal", "unknown option '-fwarp-drive'"},
        {"metal -std=metal4.0 a.metal", "'metal4.0' is not supported"},
        {"metal -S a.metal", "'-S' is not supported"},
        {"metallib a.metal", "'a.metal' is a source"},
        {"metallib -", "standard input is empty"},
        {"metal -c a.metal -o a.metal", "refusing to overwrite 'a.metal'"},
        {"metal -E a.metal -o ./a.metal", "refusing to overwrite"},
        {"metal -c a.metal; xcrun metallib a.air -o a.air", "refusing to overwrite 'a.air'"},
        {"clang++ host.mm", "Objective-C"}})
    EXPECT_THAT(complaint(std::string("xcrun ") + line), HasSubstr(message)) << line;
  EXPECT_EQ(readFile(folder() / "a.metal"), shaderStoring("1"));
}

TEST_F(Xcrun, AsksForTheSourceOfWhatAppleBuilt) {
  write("a.metallib", "MTLB\1\200");
  write("a.air", "\xde\xc0\x17\x0b");
  for (const char *line : {"xcrun metallib a.air", "xcrun metal a.metallib",
                           "xcrun metallib - <a.air", "crosslane inspect a.metallib"})
    EXPECT_THAT(complaint(line), AllOf(HasSubstr("Apple's tools"), HasSubstr(".metal source")))
        << line;
}

TEST_F(Xcrun, BuildsCxxHostsThatRunWithoutTheEnvironment) {
  write("a.metal", shaderStoring("id * 5"));
  write("host.cpp", cxxHostOpening(""));
  write("metal-cpp/Metal/Metal.hpp", "#error Apple's copy was used\n");
  EXPECT_EQ(output("xcrun metal a.metal; xcrun clang++ -std=c++17 -I metal-cpp -c host.cpp; "
                   "xcrun clang++ host.o -framework Metal -framework Foundation; env -i ./a.out"),
            "15");
  EXPECT_EQ(output("eval \"$(crosslane env)\"; "
                   "c++ host.cpp $(pkg-config --cflags --libs metal) -o b.out; env -i ./b.out"),
            "15");
}

} // namespace
} // namespace crosslane::cli
