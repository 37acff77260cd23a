#include "differential/generator/Program.h"
#include "differential/runner/Shrinker.h"
#include "support/InstructionSets.h"

#include <algorithm>
#include <gmock/gmock.h>
#include <set>

namespace crosslane::differential {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr uint64_t seeds = 300;

std::string sourceOf(uint64_t seed) { return render(generateProgram(drawSetup(seed))); }

TEST(Generator, ASeedAlwaysGivesTheSameKernel) {
  EXPECT_EQ(sourceOf(7), sourceOf(7));
  EXPECT_NE(sourceOf(7), sourceOf(8));
}

TEST(Generator, AFewHundredKernelsUseEveryFeature) {
  // clang-format off
  const char *const features[] = {
      "} else {", "while (", "do {", "switch (", ") break;", ") continue;", "goto skip", "b:;",
      "return;", "return digest + 1;", "+= total", "__syncthreads();", "__syncthreads_count",
      "__syncthreads_and", "__syncthreads_or", "extern __shared__", "__shfl_sync", "__shfl_xor_sync",
      "__shfl_up_sync", "__shfl_down_sync", "_sync(mask", "for (Mask", "__any_sync", "__all_sync",
      "__syncwarp", "lanes[min(", "__shared__ volatile", "(board + g - t)", "__restrict__",
      "= &array", "= &out0", "&own[t]", "(*pointer", "Record ", "float4", "double2", "= inAggregates[",
      "__noinline__", "depth - 1", "? helper", "atomicAdd", "atomicMin", "atomicInc", "atomicCAS",
      "&bins[", "addAndCheckOld", "__constant__", "* pitch", "size_t(g)", "u8(g + bias)", "(total) - 1 -",
      "addUnderLock", "meetBySpinning", "(sums", "swept[", "auto &element", "*cursor",
      "bool v", "i8 v", "u8 v", "i16 v", "u16 v", "i32 v", "u32 v", "i64 v", "u64 v", "f32 v", "f64 v"};
  // clang-format on
  std::vector<std::string> sources;
  for (uint64_t seed = 1; seed <= seeds; ++seed)
    sources.push_back(sourceOf(seed));
  for (const char *feature : features) {
    const auto uses = [&](const std::string &source) {
      return source.find(feature) != std::string::npos;
    };
    EXPECT_GE(std::ranges::count_if(sources, uses), 3) << feature;
    EXPECT_FALSE(std::ranges::all_of(sources, uses)) << feature;
  }
}

TEST(Generator, AFewHundredKernelsUseEveryWayToBuildAndLaunch) {
  std::set<std::pair<uint32_t, std::string>> widthsAndSets;
  std::set<std::tuple<uint32_t, bool, bool>> warpsAndShapes;
  std::set<std::ptrdiff_t> dimensions;
  for (uint64_t seed = 1; seed <= seeds; ++seed) {
    const auto setup = drawSetup(seed);
    widthsAndSets.emplace(setup.width, setup.instructionSet);
    warpsAndShapes.emplace(setup.warpSize, setup.specialiseShape,
                           volume(setup.block) % setup.warpSize == 0);
    dimensions.insert(std::ranges::count_if(setup.block, [](uint32_t size) { return size > 1; }));
  }
  EXPECT_EQ(widthsAndSets.size(), 5 * hostInstructionSets().size());
  EXPECT_EQ(warpsAndShapes.size(), 8U);
  EXPECT_THAT(dimensions, testing::IsSupersetOf({1, 2, 3}));
}

TEST(Shrinker, KeepsLittleButWhatTheFailureNeeds) {
  const auto shuffles = [](const std::string &source) {
    return source.find("__shfl_xor_sync") != std::string::npos;
  };
  uint64_t seed = 1;
  constexpr size_t longSource = 5000;
  while (!shuffles(sourceOf(seed)) || sourceOf(seed).size() < longSource)
    ++seed;
  const auto findFailing = [&](std::span<const std::string> sources) -> std::optional<size_t> {
    const auto found = std::ranges::find_if(sources, shuffles);
    return found == sources.end() ? std::nullopt : std::optional(found - sources.begin());
  };
  const std::string small = render(shrink(generateProgram(drawSetup(seed)), 4, findFailing));
  EXPECT_TRUE(shuffles(small)) << small;
  EXPECT_THAT(small, Not(HasSubstr("outAggregates")));
  EXPECT_LT(small.size(), sourceOf(seed).size() / 3) << small;
}

} // namespace
} // namespace crosslane::differential
