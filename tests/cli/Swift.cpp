#include "cli/MetalPrograms.h"
#include "cli/system/Process.h"
#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

using testing::AllOf;

/// Runs `fill` on a buffer of 4 elements, with as many threads as its argument says.
constexpr std::string_view fillHost = R"(import Metal
  let device = MTLCreateSystemDefaultDevice()!
  let function = device.makeDefaultLibrary()!.makeFunction(name: "fill")!
  let buffer = device.makeBuffer(length: 16, options: .storageModeShared)!
  let commands = device.makeCommandQueue()!.makeCommandBuffer()!
  let encoder = commands.makeComputeCommandEncoder()!
  encoder.setComputePipelineState(try device.makeComputePipelineState(function: function))
  encoder.setBuffer(buffer, offset: 0, index: 0)
  encoder.dispatchThreads(MTLSizeMake(Int(CommandLine.arguments[1])!, 1, 1),
                          threadsPerThreadgroup: MTLSizeMake(4, 1, 1))
  encoder.endEncoding()
  commands.commit()
  commands.waitUntilCompleted()
  print(buffer.contents().load(fromByteOffset: 12, as: Int32.self)))";

class Swift : public Workspace {
protected:
  void SetUp() override {
    if (!findForeignProgram("swiftc"))
      GTEST_SKIP() << "no swiftc is in PATH; Debian's package is swiftlang";
  }

  /// The module takes seconds to build, so most tests share the suite's cache.
  static std::string withModule(const std::string &script) {
    const auto cache = environmentValue("CROSSLANE_CACHE_DIR");
    return cache ? fmt::format("export CROSSLANE_CACHE_DIR={}; {}", quoteForShell(*cache), script)
                 : script;
  }
};

TEST_F(Swift, TwoFirstCompilesAtOnceBothWorkWithoutTheEnvironment) {
  write("a.metal", shaderStoring("id * 3"));
  write("my host.swift", fillHost);
  EXPECT_EQ(output("xcrun metal a.metal; xcrun swiftc 'my host.swift' -o first & other=$!; "
                   "xcrun -sdk macosx swiftc 'my host.swift' -framework Metal -o second; "
                   "wait $other; xcrun swift 'my host.swift' 4; rm -r \"$CROSSLANE_CACHE_DIR\"; "
                   "env -i ./first 4; env -i ./second 4"),
            "9\n9\n9\n");
}

TEST_F(Swift, RunBuildAndCheckTakeAHostAndItsShaders) {
  write("a.metal", shaderStoring("id + 1"));
  write("host.swift", fillHost);
  EXPECT_EQ(output(withModule("crosslane run a.metal host.swift -- 4; ls -A")),
            "4\na.metal\ndefault.metallib\nhost.swift\n");
  EXPECT_EQ(output(withModule("mkdir out; crosslane build a.metal host.swift -o out/host; "
                              "cd out; env -i ./host 4")),
            "4\n");
  const Outcome outcome = shell(withModule("crosslane check a.metal host.swift -- 8"));
  EXPECT_EQ(outcome.status, 66);
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("a.metal:3:"), HasSubstr("host.swift:4"), Not(HasSubstr("$s"))));
}

TEST_F(Swift, RunFollowsEditsAndReportsErrors) {
  write("host.swift", "print(1)\n");
  EXPECT_EQ(output(withModule("crosslane run host.swift; echo 'print(2)' >host.swift; "
                              "crosslane run host.swift")),
            "1\n2\n");
  write("host.swift", "\nprint(missing)\n");
  EXPECT_THAT(complaint(withModule("crosslane run host.swift")), HasSubstr("host.swift:2:"));
  EXPECT_THAT(complaint(withModule("xcrun swiftc host.swift -o host.swift")),
              HasSubstr("refusing to overwrite"));
}

TEST_F(Swift, TheModuleReachesEveryKindOfObject) {
  EXPECT_EQ(output(withModule("crosslane run -O0 \"$CHECKOUT/tests/cli/MetalModule.swift\"")),
            "errors constants blits textures events arguments heaps lifetimes concurrency\n");
}

TEST_F(Swift, TheHistogramExampleCountsDice) {
  EXPECT_THAT(output(withModule("crosslane run \"$CHECKOUT\"/examples/metal/histogram.*")),
              AllOf(testing::StartsWith(" 3 #\n 4 ###\n 5 ######\n"),
                    HasSubstr("\n10 " + std::string(27, '#') + "\n"), testing::EndsWith("18 #\n")));
}

} // namespace
} // namespace crosslane::cli
