// One kernel's measurement. Its case makes inputs, lists launches, runs them and checks the result.
#pragma once

#include "Device.h"

#include <cmath>
#include <span>
#include <string_view>

namespace crosslane::bench {

using Floats = std::vector<float>;
using Integers = std::vector<int32_t>;
using Words = std::vector<uint32_t>;
using Bytes = std::vector<uint8_t>;

/// What one run cannot do without.
struct Work {
  /// Useful arithmetic in 32-bit operations: a multiply-add is two, and a 64-bit one counts double.
  double operations;
  /// Each input read once, and each output written once.
  double bytes;
};

/// The operations that an exponential, a logarithm or a sine is taken to be worth.
constexpr double functionCost = 20;

/// The time on a steady clock.
double secondsNow();

struct Settings {
  /// The share of each job's usual work that is done, roughly.
  double scale = 1;
  /// Times the first run alone, for tools that are too slow to repeat it.
  bool runsOnce = false;
};

/// How one of a job's sizes follows the scale.
struct Scaling {
  /// The work grows as this power of the size, when all of the job's sizes grow together.
  int power = 1;
  size_t multipleOf = 1;
  /// Keeps what the kernel is about, such as a second group or tile, in the smallest job.
  size_t least = 1;
};

/// That of an image's width or height.
constexpr Scaling imageSide = {.power = 2, .least = 20};

class Trial {
public:
  explicit Trial(Device &device, Settings settings = {}) : device(device), settings(settings) {}
  ~Trial();
  Trial(const Trial &) = delete;
  Trial &operator=(const Trial &) = delete;

  /// What becomes of a size that is `usual` at a scale of 1.
  template <typename T> [[nodiscard]] T scaled(T usual, Scaling scaling = {}) const {
    return scaledSize(usual, scaling);
  }

  /// These give the same values in every process.
  uint32_t randomBelow(uint64_t limit);
  Floats randomFloats(size_t count, float least, float most);
  template <typename T> std::vector<T> randomIntegers(size_t count, uint64_t limit) {
    std::vector<T> values(count);
    for (T &value : values)
      value = randomBelow(limit);
    return values;
  }

  template <typename T> Buffer input(const std::vector<T> &values) {
    return upload(values.data(), values.size() * sizeof(T));
  }
  /// It starts with every bit set, so a float that is never written is a NaN.
  template <typename T> Buffer output(size_t count) { return input(Bytes(count * sizeof(T), 255)); }
  /// Changed in place. It is restored for the run that is checked, so `values` must last till then.
  template <typename T> Buffer updated(const std::vector<T> &values) {
    return originals.emplace_back(input(values), values.data(), false).buffer;
  }
  /// The same, but restored for every run, since its contents decide the work.
  template <typename T> Buffer consumed(const std::vector<T> &values) {
    return originals.emplace_back(input(values), values.data(), true).buffer;
  }

  /// Adds a launch to those of which one run consists.
  void launch(const char *kernel, Extent items, Extent group, std::vector<Argument> arguments);
  /// Times several runs, and leaves the results of one in the buffers.
  void run(Work workOfOneRun);

  template <typename T> std::vector<T> read(Buffer buffer) {
    std::vector<T> values(buffer.bytes / sizeof(T));
    device.read(values.data(), buffer);
    return values;
  }

  [[nodiscard]] size_t bufferBytes() const;

  Work work{};
  double bestSeconds = INFINITY;

private:
  struct Original {
    Buffer buffer;
    const void *values;
    bool decidesWork;
  };

  [[nodiscard]] size_t scaledSize(size_t usual, Scaling scaling) const;
  Buffer upload(const void *values, size_t bytes);
  double timeOneRun(bool isChecked);

  Device &device;
  Settings settings;
  uint64_t randomState = 1;
  std::vector<Buffer> buffers;
  std::vector<Original> originals;
  std::vector<Launch> launches;
};

/// Throws unless the values differ by at most the tolerance.
void expectNear(size_t index, double got, double want, double tolerance);

/// About a thousand indices below `count`, with the first and the last.
std::vector<size_t> sampleIndices(size_t count);

/// No element is a NaN, and a sample of them are near to what `want` gives for their index.
template <typename T> void expectSamples(const std::vector<T> &got, double tolerance, auto want) {
  for (size_t i = 0; i < got.size(); ++i)
    if (std::isnan(got[i]))
      expectNear(i, got[i], want(i), tolerance);
  for (const size_t i : sampleIndices(got.size()))
    expectNear(i, got[i], want(i), tolerance);
}

template <typename T> void expectEqual(const std::vector<T> &got, const std::vector<T> &want) {
  for (size_t i = 0; i < want.size(); ++i)
    if (got.at(i) != want[i])
      expectNear(i, got[i], want[i], 0);
}

struct Case {
  /// The stem of the kernel's file.
  std::string_view name;
  void (*perform)(Trial &);
};

extern const std::span<const Case> streamingCases, algebraCases, cooperativeCases, irregularCases,
    arithmeticCases;

} // namespace crosslane::bench
