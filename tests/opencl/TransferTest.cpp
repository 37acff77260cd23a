#include "Fixture.h"

#include <algorithm>
#include <array>
#include <random>

namespace crosslane::test {
namespace {

using testing::ElementsAre;
using Bytes = std::vector<uint8_t>;
using Triple = std::array<size_t, 3>;

Bytes counting(size_t size) {
  Bytes bytes(size);
  for (size_t index = 0; index < size; ++index)
    bytes[index] = index % 251;
  return bytes;
}

/// One side of a rectangular command.
struct Side {
  Triple origin;
  size_t row;
  size_t slice;

  [[nodiscard]] std::vector<size_t> offsets(const Triple &region) const {
    std::vector<size_t> all;
    for (size_t z = 0; z < region[2]; ++z)
      for (size_t y = 0; y < region[1]; ++y)
        for (size_t x = 0; x < region[0]; ++x)
          all.push_back(((origin[2] + z) * slice) + ((origin[1] + y) * row) + origin[0] + x);
    return all;
  }
};

Bytes copied(const Bytes &source, const Side &from, Bytes target, const Side &to,
             const Triple &region) {
  const std::vector<size_t> targets = to.offsets(region);
  size_t next = 0;
  for (const size_t offset : from.offsets(region))
    target.at(targets[next++]) = source.at(offset);
  return target;
}

class TransferTest : public OpenClTest {
protected:
  /// It holds every side that randomSide makes.
  static constexpr size_t arenaBytes = 512;

  size_t between(size_t least, size_t most) { return least + (random() % (most - least + 1)); }
  Triple randomRegion() { return {between(1, 4), between(1, 3), between(1, 3)}; }
  Triple randomOrigin() { return {between(0, 9), between(0, 3), between(0, 2)}; }
  Side randomSide(const Triple &region) {
    const size_t row = region[0] + between(0, 5);
    return {randomOrigin(), row, row * (region[1] + between(0, 3))};
  }

  cl_int copyRectangle(cl_mem source, const Side &from, cl_mem target, const Side &to,
                       const Triple &region) {
    return clEnqueueCopyBufferRect(queue, source, target, from.origin.data(), to.origin.data(),
                                   region.data(), from.row, from.slice, to.row, to.slice, 0,
                                   nullptr, nullptr);
  }

  cl_int copy(cl_mem source, size_t from, cl_mem target, size_t to, size_t size) {
    return clEnqueueCopyBuffer(queue, source, target, from, to, size, 0, nullptr, nullptr);
  }

  std::mt19937 random{3}; // NOLINT(bugprone-random-generator-seed)
};

TEST_F(TransferTest, RectanglesMoveJustTheirOwnBytes) {
  const Bytes source = counting(arenaBytes);
  const Bytes blank(arenaBytes, 255);
  for (int round = 0; round < 200; ++round) {
    const Triple region = randomRegion();
    const Side host = randomSide(region);
    const Side inner = randomSide(region);
    cl_mem memory = bufferOf(blank);
    ASSERT_CL(clEnqueueWriteBufferRect(queue, memory, CL_FALSE, inner.origin.data(),
                                       host.origin.data(), region.data(), inner.row, inner.slice,
                                       host.row, host.slice, source.data(), 0, nullptr, nullptr));
    ASSERT_EQ(read<uint8_t>(memory), copied(source, host, blank, inner, region));
    Bytes back = blank;
    ASSERT_CL(clEnqueueReadBufferRect(queue, memory, CL_TRUE, inner.origin.data(),
                                      host.origin.data(), region.data(), inner.row, inner.slice,
                                      host.row, host.slice, back.data(), 0, nullptr, nullptr));
    ASSERT_EQ(back, copied(source, host, blank, host, region));
  }
}

TEST_F(TransferTest, ACopyOverlapsJustWhenItsSidesShareAByte) {
  const Bytes start = counting(arenaBytes);
  int overlaps = 0;
  constexpr int rounds = 2000;
  for (int round = 0; round < rounds; ++round) {
    cl_mem source = bufferOf(start);
    const Triple region = randomRegion();
    const Side from = randomSide(region);
    // Only through another object may the two sides have different pitches.
    const cl_buffer_region whole{0, arenaBytes};
    cl_mem alias = own(created(clCreateSubBuffer, source, 0, CL_BUFFER_CREATE_TYPE_REGION, &whole),
                       clReleaseMemObject);
    const bool aliased = round % 2 == 0;
    const Side to = aliased ? randomSide(region) : Side{randomOrigin(), from.row, from.slice};

    const std::vector<size_t> sources = from.offsets(region);
    const bool shared = std::ranges::find_first_of(sources, to.offsets(region)) != sources.end();
    overlaps += shared ? 1 : 0;
    ASSERT_EQ(copyRectangle(source, from, aliased ? alias : source, to, region),
              shared ? CL_MEM_COPY_OVERLAP : CL_SUCCESS);
    ASSERT_EQ(read<uint8_t>(source), shared ? start : copied(start, from, start, to, region));
  }
  EXPECT_GT(overlaps, rounds / 10);
  EXPECT_LT(overlaps, rounds * 9 / 10);
}

TEST_F(TransferTest, BoundsHoldEvenWhereTheArithmeticWouldWrap) {
  cl_mem first = buffer(64);
  cl_mem second = buffer(64);
  EXPECT_CL(copy(first, 64, second, 0, 0));
  EXPECT_CL(copy(first, 0, first, 32, 32));
  EXPECT_EQ(copy(first, 0, first, 31, 32), CL_MEM_COPY_OVERLAP);
  EXPECT_EQ(copy(first, 33, second, 0, 32), CL_INVALID_VALUE);
  EXPECT_EQ(copy(first, 0, second, SIZE_MAX, 2), CL_INVALID_VALUE);

  constexpr size_t half = size_t{1} << 63;
  const Side dense{};
  EXPECT_CL(copyRectangle(first, {{4, 1, 1}, 8, 32}, second, dense, {4, 3, 1}));
  const std::pair<Side, Triple> bad[] = {
      {{{5, 1, 1}, 8, 32}, {4, 3, 1}},
      {{{0, 0, 2}, 1, half}, {1, 1, 1}},
      {{{half, 1, 0}, half, 0}, {1, 1, 1}},
      {{{}, 1, half}, {1, 1, 3}},
      {dense, {half, 2, 1}},
      {dense, {1, 0, 1}},
      {{{}, 3, 0}, {4, 1, 1}},
      {{{}, 4, 4}, {4, 2, 1}},
      {{{}, 4, 9}, {4, 2, 1}},
  };
  for (const auto &[side, region] : bad)
    EXPECT_EQ(copyRectangle(first, side, second, dense, region), CL_INVALID_VALUE)
        << testing::PrintToString(region) << " with pitches " << side.row << ", " << side.slice;
  EXPECT_EQ(copyRectangle(first, {{}, 4, 0}, first, {{32}, 8, 0}, {2, 2, 1}), CL_INVALID_VALUE);
}

TEST_F(TransferTest, BuffersOverTheSameHostMemoryCopyAsIfApart) {
  SKIP_ON_GPU("the host's memory is only up to date while it is mapped");
  constexpr size_t size = 3 << 20;
  Bytes host = counting(size + 5);
  Bytes wanted = host;
  std::copy_n(host.begin(), size, wanted.begin() + 5);
  cl_mem lower = buffer(size, CL_MEM_USE_HOST_PTR, host.data());
  cl_mem upper = buffer(size, CL_MEM_USE_HOST_PTR, host.data() + 5);
  ASSERT_CL(copy(lower, 0, upper, 0, size));
  ASSERT_CL(clEnqueueReadBuffer(queue, lower, CL_TRUE, 0, size, host.data(), 0, nullptr, nullptr));
  EXPECT_TRUE(host == wanted);
}

TEST_F(TransferTest, ANonBlockingWriteReadsItsSourceOnlyWhenItsTurnComes) {
  cl_mem memory = bufferOf<int>({0});
  cl_event gate = own(created(clCreateUserEvent, context), clReleaseEvent);
  int value = 1;
  ASSERT_CL(
      clEnqueueWriteBuffer(queue, memory, CL_FALSE, 0, sizeof value, &value, 1, &gate, nullptr));
  value = 2;
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_THAT(read<int>(memory), ElementsAre(2));
}

TEST_F(TransferTest, FillsRepeatACopyOfAPatternOfAnySize) {
  for (size_t size = 1; size <= 128; size *= 2)
    for (const size_t repeats : {size_t{3}, (size_t{300} << 10) / size + 1}) {
      Bytes wanted((repeats + 2) * size, 255);
      cl_mem memory = bufferOf(wanted);
      Bytes pattern = counting(size);
      for (size_t index = 1; index <= repeats; ++index)
        std::ranges::copy(pattern, &wanted[index * size]);
      cl_event gate = own(created(clCreateUserEvent, context), clReleaseEvent);
      ASSERT_CL(clEnqueueFillBuffer(queue, memory, pattern.data(), size, size, repeats * size, 1,
                                    &gate, nullptr));
      std::ranges::fill(pattern, 77);
      ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
      EXPECT_TRUE(read<uint8_t>(memory) == wanted) << repeats << " of " << size;
    }
}

TEST_F(TransferTest, AFillMustFitItsPattern) {
  cl_mem memory = buffer(768);
  const Bytes pattern(256);
  const Triple bad[] = {{0, 0, 0}, {3, 0, 3}, {256, 0, 256}, {4, 2, 4}, {4, 0, 6}, {4, 768, 4}};
  for (const auto &[patternSize, offset, size] : bad)
    EXPECT_EQ(clEnqueueFillBuffer(queue, memory, pattern.data(), patternSize, offset, size, 0,
                                  nullptr, nullptr),
              CL_INVALID_VALUE)
        << size << " bytes at " << offset << " in patterns of " << patternSize;
}

} // namespace
} // namespace crosslane::test
