#include "differential/generator/Setup.h"

#include "differential/generator/Random.h"
#include "support/InstructionSets.h"

#include <algorithm>
#include <bit>
#include <fmt/format.h>

namespace crosslane::differential {
namespace {

constexpr Shape usualBlocks[] = {
    {32, 1, 1}, {64, 1, 1},  {64, 1, 1}, {96, 1, 1}, {128, 1, 1}, {256, 1, 1},
    {8, 8, 1},  {16, 16, 1}, {16, 4, 1}, {32, 4, 1}, {4, 32, 1},  {64, 2, 1},
    {4, 4, 4},  {8, 4, 2},   {2, 8, 8},  {1, 64, 1},
};

Shape drawBlock(Random &random) {
  if (random.percent(1))
    return random.pick<Shape>({{1024, 1, 1}, {32, 32, 1}, {1, 1, 1}, {3, 5, 64}});
  if (random.percent(45))
    return random.pick(usualBlocks);
  if (random.percent(45))
    return {random.between(2, 150), 1, 1};
  if (random.percent(60))
    return {random.between(1, 40), random.between(2, 6), 1};
  return {random.between(1, 9), random.between(1, 5), random.between(2, 4)};
}

Shape drawGrid(Random &random, const Shape &block) {
  if (volume(block) > 200)
    return {random.between(1, 2), 1, 1};
  if (block[1] * block[2] == 1 && random.percent(80))
    return {random.between(1, 4), 1, 1};
  return random.pick<Shape>({{2, 1, 1}, {1, 2, 1}, {2, 2, 1}, {1, 1, 3}, {1, 2, 2}});
}

Element drawAggregate(Random &random) {
  return random.pick<Element>({
      {"float4", 16, {{".x", &f32}, {".y", &f32}, {".z", &f32}, {".w", &f32}}},
      {"float3", 12, {{".x", &f32}, {".y", &f32}, {".z", &f32}}},
      {"double2", 16, {{".x", &f64}, {".y", &f64}}},
      {"int2", 8, {{".x", &i32}, {".y", &i32}}},
      {"uchar4", 4, {{".x", &u8}, {".y", &u8}, {".z", &u8}, {".w", &u8}}},
      {"short3", 6, {{".x", &i16}, {".y", &i16}, {".z", &i16}}},
      {"Record",
       24,
       {{".a", &u8},
        {".b", &i8},
        {".c", &i16},
        {".d[0]", &i32},
        {".d[1]", &i32},
        {".e", &f32},
        {".f", &u64}}},
  });
}

std::vector<Buffer> drawBuffers(Random &random) {
  const auto scalar = [&] {
    return scalarElement(random.percent(30) ? *random.pick({&f32, &i32})
                                            : *random.pick(numberTypes));
  };
  const Element aggregate = drawAggregate(random);
  std::vector<Buffer> buffers = {
      {"in0", scalar(), "const "},
      {"in1", scalar(), "const "},
      {"inAggregates", aggregate, "const "},
      {"out0", scalar()},
      {"out1", scalar()},
      {"outAggregates", aggregate},
      {"board", scalar(), "volatile "},
      {"counters", scalarElement(u64)},
      {"swept", scalarElement(u32)},
      {"sums", scalarElement(*random.pick({&f32, &f64})), "", true},
      {"locks", scalarElement(u32), "", true},
      {"result", scalarElement(u32)},
  };
  if (random.percent(40))
    for (Buffer &buffer : buffers)
      buffer.offset = random.below(4);
  return buffers;
}

} // namespace

const Buffer &Setup::buffer(std::string_view name) const {
  return *std::ranges::find(buffers, name, &Buffer::name);
}

Setup drawSetup(uint64_t seed) {
  Random random(seed, Random::Stream::Setup);
  Setup setup{.seed = seed};
  setup.block = drawBlock(random);
  setup.grid = drawGrid(random, setup.block);
  setup.warpSize = random.percent(25) ? 64 : 32;
  // Wide kernels in narrow registers take longest to compile and are the least used.
  setup.width = random.pick({0, 0, 8, 8, 16, 16, 32, 64});
  const auto sets = hostInstructionSets();
  setup.instructionSet = sets[std::min(random.below(sets.size()), random.below(sets.size()))].name;
  setup.specialiseShape = random.percent(70);
  setup.hasTinyCache = random.percent(40);

  const uint32_t threads = volume(setup.grid) * volume(setup.block);
  const uint32_t columns = setup.grid[0] * setup.block[0];
  const uint32_t pitch = columns + (random.percent(40) ? 0 : random.between(1, 7));
  setup.capacity = std::max(256U, std::bit_ceil(threads));
  setup.elements = slotsPerThread * std::max(setup.capacity, threads / columns * pitch);
  setup.buffers = drawBuffers(random);
  // Adding a thread's index to `bias` wraps in the middle of a warp, as unsigned or as signed.
  const uint32_t brink = random.pick({0U, 1U << 31});
  setup.scalars = {
      {"n", &i32, random.between((threads + 1) / 2, threads)},
      {"pitch", &i32, pitch},
      {"step", &i32, random.pick({1U, 1U, 2U, 3U})},
      {"bias", &u32, brink - random.below(threads)},
      {"scale", &f32, std::bit_cast<uint32_t>(static_cast<float>(random.between(1, 99)) / 7)},
  };
  return setup;
}

std::string describe(const Setup &setup) {
  std::string text =
      fmt::format("seed {}: grid {}, block {} ({}), warp size {}, width {}, {}{}", setup.seed,
                  fmt::join(setup.grid, "x"), fmt::join(setup.block, "x"),
                  setup.specialiseShape ? "specialised" : "any shape", setup.warpSize,
                  setup.width == 0 ? "free" : std::to_string(setup.width), setup.instructionSet,
                  setup.hasTinyCache ? ", tiny cache" : "");
  for (const Scalar &scalar : setup.scalars)
    text += scalar.type == &f32
                ? fmt::format(", {}={}", scalar.name, std::bit_cast<float>(scalar.bits))
                : fmt::format(", {}={}", scalar.name, scalar.bits);
  return text;
}

} // namespace crosslane::differential
