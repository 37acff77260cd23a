// Kernels whose work-items work together: reductions, scans, sorting networks and a histogram.
#include "Trial.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace crosslane::bench {
namespace {

constexpr size_t group = 256;
/// The elements of a group whose work-items take two each.
constexpr size_t span = 2 * group;
constexpr uint64_t anyWord = uint64_t{1} << 32;

void dot(Trial &trial) {
  const uint64_t n = trial.scaled(20'000'003), groups = trial.scaled(1024, {.least = 2});
  const Floats a = trial.randomFloats(n, 0, 1), b = trial.randomFloats(n, 0, 1);
  const Buffer sums = trial.output<float>(groups);
  trial.launch("dotProduct", groups * group, group,
               {trial.input(a), trial.input(b), sums, n, LocalMemory{group * sizeof(float)}});
  trial.run({2.0 * n, 8.0 * n});
  expectSamples(trial.read<float>(sums), 0.01, [&](size_t index) {
    double sum = 0;
    for (size_t first = index * group; first < n; first += groups * group)
      for (size_t i = first; i < std::min(first + group, n); ++i)
        sum += a[i] * b[i];
    return sum;
  });
}

void sumTree(Trial &trial) {
  const unsigned n = trial.scaled(20'000'003, {.least = span + 1});
  const Integers values = trial.randomIntegers<int>(n, 100);
  Buffer sums = trial.input(values);
  for (unsigned count = n; count > 1; count = divideRoundingUp(count, span)) {
    const Buffer in = sums;
    const size_t groups = divideRoundingUp(count, span);
    sums = trial.output<int>(groups);
    trial.launch("sum", groups * group, group, {in, sums, count});
  }
  trial.run({1.0 * n, 4.0 * n});
  expectEqual(trial.read<int>(sums), {std::accumulate(values.begin(), values.end(), 0)});
}

Buffer launchScan(Trial &trial, Buffer in, int n) {
  const size_t groups = divideRoundingUp(n, span);
  const Buffer out = trial.output<uint32_t>(n), totals = trial.output<uint32_t>(groups);
  trial.launch("scanSpans", groups * group, group, {in, out, totals, n});
  if (groups > 1)
    trial.launch("addOffsets", n, group, {out, launchScan(trial, totals, groups), n});
  return out;
}

void scan(Trial &trial) {
  const int n = trial.scaled(4'000'001, {.least = span + 1});
  Words values = trial.randomIntegers<uint32_t>(n, 1000);
  const Buffer out = launchScan(trial, trial.input(values), n);
  trial.run({1.0 * n, 8.0 * n});
  std::exclusive_scan(values.begin(), values.end(), values.begin(), 0U);
  expectEqual(trial.read<uint32_t>(out), values);
}

void compact(Trial &trial) {
  constexpr unsigned threshold = 1U << 31;
  const unsigned n = trial.scaled(4'000'001, {.least = span + 1});
  Words values = trial.randomIntegers<uint32_t>(n, anyWord);
  const Words zero = {0};
  const Buffer out = trial.output<uint32_t>(n), count = trial.consumed(zero);
  trial.launch("compact", n, group, {trial.input(values), out, count, threshold, n});
  trial.run({2.0 * n, 6.0 * n});

  std::erase_if(values, [](uint32_t value) { return value <= threshold; });
  expectNear(0, trial.read<uint32_t>(count)[0], values.size(), 0);
  // Groups claim their places in any order.
  const auto checksum = [&](const Words &words) {
    return std::accumulate(words.begin(), words.begin() + values.size(), 0U);
  };
  expectNear(0, checksum(trial.read<uint32_t>(out)), checksum(values), 0);
}

/// A minimum and a maximum for each comparator of bitonic networks that sort runs of a length.
double networkOperations(size_t keys, size_t length) {
  const double levels = std::log2(length);
  return keys * levels * (levels + 1) / 2;
}

void bitonicLocal(Trial &trial) {
  const size_t n = trial.scaled(1 << 19, {.multipleOf = span});
  Words keys = trial.randomIntegers<uint32_t>(n, anyWord);
  const Buffer out = trial.output<uint32_t>(n);
  trial.launch("sortSpans", n / 2, group, {trial.input(keys), out});
  trial.run({networkOperations(n, span), 8.0 * n});
  for (auto first = keys.begin(); first != keys.end(); first += span)
    std::sort(first, first + span);
  expectEqual(trial.read<uint32_t>(out), keys);
}

void bitonicGlobal(Trial &trial) {
  const unsigned n = std::bit_floor(trial.scaled(1U << 18, {.least = 2 * group}));
  Floats keys = trial.randomFloats(n, -1, 1);
  const Buffer sorted = trial.consumed(keys);
  for (unsigned size = 2; size <= n; size *= 2)
    for (unsigned stride = size / 2; stride > 0; stride /= 2)
      trial.launch("bitonicStep", n, group, {sorted, size, stride});
  trial.run({networkOperations(n, n), 8.0 * n});
  std::ranges::sort(keys);
  expectEqual(trial.read<float>(sorted), keys);
}

void histogram(Trial &trial) {
  const int n = trial.scaled(16'000'000), groups = trial.scaled(512, {.least = 2});
  const Bytes data = trial.randomIntegers<uint8_t>(n, 256);
  Words want(256);
  const Buffer counts = trial.consumed(want);
  trial.launch("histogram", groups * group, group, {trial.input(data), counts, n});
  trial.run({1.0 * n, 1.0 * n});
  for (const uint8_t value : data)
    ++want[value];
  expectEqual(trial.read<uint32_t>(counts), want);
}

constexpr Case cases[] = {
    {"dot", dot},
    {"sum-tree", sumTree},
    {"scan", scan},
    {"compact", compact},
    {"bitonic-local", bitonicLocal},
    {"bitonic-global", bitonicGlobal},
    {"histogram", histogram},
};

} // namespace

const std::span<const Case> cooperativeCases = cases;

} // namespace crosslane::bench
