#include "differential/generator/Program.h"
#include "differential/runner/Isolation.h"

#include <gmock/gmock.h>

namespace crosslane::differential {
namespace {

using testing::HasSubstr;

constexpr unsigned patience = 60;

Trial kernelWith(const std::string &body) {
  auto setup = drawSetup(1);
  setup.grid = {1, 1, 1};
  setup.block = {40, 1, 1};
  return {setup, "extern \"C\" __global__ void kernel(unsigned *result, int n) {" + body + "}"};
}

/// Describes how the body fails, when it comes second in a batch.
std::string failureOf(const std::string &body) {
  const Trial trials[] = {kernelWith("result[threadIdx.x] = n;"), kernelWith(body)};
  const Outcome outcome = runUntilFailure(trials, patience);
  EXPECT_EQ(outcome.passed, 1U);
  EXPECT_EQ(outcome.varied, 0U);
  return outcome.failure ? describe(*outcome.failure) : "";
}

TEST(Runner, NamesTheElementOnWhichTheEnginesDiffer) {
  EXPECT_THAT(failureOf("if (threadIdx.x == 9) result[9] = clock64();"),
              HasSubstr("the comparison failed\nresult[9]: reference 0x"));
}

TEST(Runner, DoesNotCountAKernelThatWritesNothing) {
  EXPECT_THAT(failureOf(""), HasSubstr("no thread wrote a result"));
}

TEST(Runner, BlamesACompileErrorOnItsOwnKernel) {
  EXPECT_THAT(failureOf("undeclared();"), HasSubstr("the front end failed\nseed-1:1:"));
}

TEST(Runner, OutlivesAKernelThatFaults) {
  EXPECT_THAT(failureOf("*(volatile int *)size_t(n & 4) = 1;"),
              HasSubstr("the reference run failed"));
}

TEST(Runner, OutlivesAKernelThatHangs) {
  const Trial trial = kernelWith("while (clock64() != 0) result[threadIdx.x] = n;");
  const Outcome outcome = runUntilFailure({&trial, 1}, 1);
  EXPECT_THAT(outcome.failure ? describe(*outcome.failure) : "",
              HasSubstr("the reference run hung"));
}

TEST(Runner, ThreadsOfGeneratedKernelsGiveDifferentResults) {
  std::vector<Trial> trials;
  for (uint64_t seed = 1; trials.size() < 6; ++seed)
    if (const auto setup = drawSetup(seed); setup.warpSize == 32)
      trials.push_back({setup, render(generateProgram(setup))});
  EXPECT_GE(runUntilFailure(trials, patience).varied, 5U);
}

} // namespace
} // namespace crosslane::differential
