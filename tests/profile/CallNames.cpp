// The timeline knows each call by the name that the program used, and knows no other.
#include "profile/Profiled.h"

namespace crosslane::cli {
namespace {

using CallNames = Profiled;

TEST_F(CallNames, OfOpenClAreTheApisOwn) {
  const Json calls =
      profile("--time-only \"$CHECKOUT/examples/opencl/hello.c\"")["measured"]["calls"];
  EXPECT_FALSE(named(calls, "clCreateBuffer").is_null());
  for (const Json &call : calls)
    EXPECT_THAT(call["name"].get<std::string>(), testing::StartsWith("cl"));
}

TEST_F(CallNames, OfMetalTellAnEncodersCallsApart) {
  output("cp \"$CHECKOUT\"/tests/profile/programs/* .");
  const Json calls = profile("--time-only known.cc known.metal")["measured"]["calls"];
  EXPECT_FALSE(named(calls, "cmtlComputeSetBuffer").is_null());
  EXPECT_FALSE(named(calls, "cmtlEncoderEnd").is_null());
}

} // namespace
} // namespace crosslane::cli
