#include "cli/MetalPrograms.h"
#include "cli/building/NamedLibraries.h"
#include "cli/system/Failure.h"
#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

using testing::AllOf;
using Libraries = std::map<Path, Words>;
using Metal = Workspace;

TEST(NamedLibraries, TheOnlyLibraryGetsEveryShader) {
  const Words shaders = {"src/a.metal", "b.metal"};
  EXPECT_EQ(assignShaders(shaders, {.libraries = {"./b.metallib", "cannot open all.metallib"}}),
            (Libraries{{"b.metallib", shaders}}));
  EXPECT_EQ(assignShaders(shaders, {.opensDefaultLibrary = true}),
            (Libraries{{"default.metallib", shaders}}));
  EXPECT_EQ(assignShaders(shaders, {.libraries = {"%s.metallib", ".metallib"}}),
            (Libraries{{"a.metallib", shaders}}));
  EXPECT_EQ(assignShaders(shaders, {.namesShaderSource = true}), Libraries{});
}

TEST(NamedLibraries, SeveralGetTheShadersOfTheirNames) {
  MetalUse host{.opensDefaultLibrary = true, .libraries = {"a.metallib", "prebuilt.metallib"}};
  EXPECT_EQ(assignShaders({"a.metal", "b.metal"}, host),
            (Libraries{{"a.metallib", {"a.metal"}}, {"default.metallib", {"b.metal"}}}));
  host.opensDefaultLibrary = false;
  EXPECT_THROW(assignShaders({"b.metal"}, host), Failure);
}

TEST_F(Metal, RunLeavesOnlyTheLibraryAndFollowsEdits) {
  write("src dir/a.metal", "#include \"step.h\"\n" + shaderStoring("id * STEP + BASE"));
  write("src dir/step.h", "#define STEP 2\n");
  write("src dir/host.cpp", cxxHostOpening("ops.metallib"));
  const std::string run = "crosslane run -DBASE=1 src*/a.metal src*/host.cpp; echo; ls -A";
  EXPECT_EQ(output(run), "7\nops.metallib\nsrc dir\n");
  write("src dir/step.h", "#define STEP 3\n");
  EXPECT_EQ(output(run), "10\nops.metallib\nsrc dir\n");
  EXPECT_EQ(output("crosslane run src*/host.cpp ops.metallib"), "10");
}

TEST_F(Metal, RunNeverReplacesAFileThatIsNotOurs) {
  write("a.metal", shaderStoring("1"));
  write("host.cpp", cxxHostOpening(""));
  for (const char *contents : {"notes", "MTLB"}) {
    write("default.metallib", contents);
    EXPECT_THAT(complaint("crosslane run a.metal host.cpp"),
                HasSubstr("refusing to overwrite 'default.metallib'"));
    EXPECT_EQ(readFile(folder() / "default.metallib"), contents);
  }
}

TEST_F(Metal, BuildMakesALibraryOrAProgramWithItsLibrary) {
  write("a.metal", shaderStoring("__METAL_VERSION__"));
  write("host.cpp", cxxHostOpening(""));
  EXPECT_EQ(output("mkdir out; crosslane build -std=metal3.1 a.metal host.cpp -o out/host; "
                   "env -i out/host"),
            "310");
  EXPECT_EQ(output("crosslane build --metal-options=-std=metal3.0 a.metal -o out/default.metallib; "
                   "out/host"),
            "300");
  EXPECT_THAT(complaint("crosslane run a.metal"), HasSubstr("name the host program too"));
}

TEST_F(Metal, CheckPointsAtTheStoreOfAnOversizedDispatch) {
  write("a.metal", shaderStoring("1"));
  write("host.cpp", cxxHostOpening(""));
  const Outcome outcome = shell("crosslane check a.metal host.cpp -- 8");
  EXPECT_EQ(outcome.status, 66);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("a.metal:3:"), HasSubstr("host.cpp:")));
}

TEST_F(Metal, InspectShowsBindingsConstantsAndEngines) {
  write("a.metal", R"(#include <metal_stdlib>
    constant float gain [[function_constant(4)]];
    kernel void scale(device float *data [[buffer(2)]], threadgroup float *tile [[threadgroup(1)]],
                      uint id [[thread_position_in_grid]]) {
      data[id] *= gain;
    })");
  for (const char *line :
       {"crosslane inspect a.metal", "xcrun metal -c a.metal; crosslane inspect a.air"})
    EXPECT_THAT(output(line),
                AllOf(HasSubstr("kernel scale"), HasSubstr("a.metal:3"),
                      HasSubstr("data [[buffer(2)]]"), HasSubstr("tile [[threadgroup(1)]]"),
                      HasSubstr("float gain [[function_constant(4)]]"),
                      HasSubstr("'gain' has no value"), HasSubstr("vector, ")))
        << line;
}

TEST_F(Metal, WithoutSwiftEveryCommandNamesThePackage) {
  write("host.swift", "print(1)\n");
  for (const std::string line : {"xcrun swiftc host.swift", "crosslane run host.swift"})
    EXPECT_THAT(complaint("PATH=$TOOLKIT/bin:$TOOLKIT/libexec " + line), HasSubstr("swiftlang"));
  EXPECT_THAT(shell("PATH=$TOOLKIT/bin crosslane doctor").out,
              testing::ContainsRegex("ok +Swift [^\n]*swiftlang"));
}

} // namespace
} // namespace crosslane::cli
