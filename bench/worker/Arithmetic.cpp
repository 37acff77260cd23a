// Kernels that compute much and read little.
#include "Trial.h"

#include <array>
#include <bit>
#include <numbers>
#include <numeric>

namespace crosslane::bench {
namespace {

/// SHA-256 takes its constants from the fractions of roots of the first primes.
Words primeRootFractions(size_t count, double degree) {
  Words fractions;
  for (int candidate = 2; fractions.size() < count; ++candidate) {
    int divisor = 2;
    while (candidate % divisor != 0)
      ++divisor;
    if (divisor == candidate)
      fractions.push_back(std::ldexp(std::fmod(std::pow(candidate, 1 / degree), 1), 32));
  }
  return fractions;
}

uint32_t firstDigestWord(uint32_t salt, uint32_t counter) {
  static const Words initial = primeRootFractions(8, 2), constants = primeRootFractions(64, 3);
  const auto turn = [](uint32_t x, int a, int b) { return std::rotr(x, a) ^ std::rotr(x, b); };
  std::array<uint32_t, 64> w = {salt, counter, 1U << 31};
  w[15] = 64;
  for (int i = 16; i < 64; ++i)
    w[i] = w[i - 16] + (turn(w[i - 15], 7, 18) ^ w[i - 15] >> 3) + w[i - 7] +
           (turn(w[i - 2], 17, 19) ^ w[i - 2] >> 10);
  Words s = initial;
  for (int i = 0; i < 64; ++i) {
    const uint32_t choice = s[6] ^ (s[4] & (s[5] ^ s[6]));
    const uint32_t majority = (s[0] & s[1]) | (s[2] & (s[0] | s[1]));
    const uint32_t t =
        s[7] + (turn(s[4], 6, 11) ^ std::rotr(s[4], 25)) + choice + constants[i] + w[i];
    const uint32_t first = t + (turn(s[0], 2, 13) ^ std::rotr(s[0], 22)) + majority;
    s = {first, s[0], s[1], s[2], s[3] + t, s[4], s[5], s[6]};
  }
  return s[0] + initial[0];
}

void sha256(Trial &trial) {
  constexpr uint32_t salt = 0x5eed, group = 64;
  const uint32_t n = trial.scaled(1 << 18, {.multipleOf = group});
  const Buffer digests = trial.output<uint32_t>(n);
  trial.launch("sha256", n, group, {digests, salt});
  trial.run({(48.0 * 13 + 64 * 26) * n, 4.0 * n});
  expectSamples(trial.read<uint32_t>(digests), 0,
                [](size_t i) { return firstDigestWord(salt, i); });
}

template <typename T> double sumOf(const std::vector<T> &values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

void collatz(Trial &trial) {
  const unsigned n = trial.scaled(250'000, {.least = 150});
  const Buffer lengths = trial.output<uint32_t>(n);
  trial.launch("collatz", n, 128, {lengths, n});
  Words want(n);
  for (uint64_t start = 2; start <= n; ++start) {
    uint64_t x = start;
    for (; x >= start; x = x % 2 == 1 ? 3 * x + 1 : x / 2)
      ++want[start - 1];
    want[start - 1] += want[x - 1];
  }
  trial.run({2 * 4 * sumOf(want), 4.0 * n});
  expectEqual(trial.read<uint32_t>(lengths), want);
}

void julia(Trial &trial) {
  constexpr int usualWidth = 1500, limit = 256;
  constexpr float cr = -0.123, ci = 0.745;
  const int width = trial.scaled(usualWidth, imageSide), height = trial.scaled(1000, imageSide);
  const float pitch = usualWidth / 512.0 / width;
  const Buffer image = trial.output<int>(width * height);
  trial.launch("julia", Extent(width, height), {16, 16},
               {image, width, height, pitch, cr, ci, limit});
  trial.run({0, 4.0 * width * height});
  const Integers steps = trial.read<int>(image);
  trial.work.operations = 8 * sumOf(steps);

  // Near the set's edge, rounding decides when a point escapes.
  const auto samples = sampleIndices(steps.size());
  size_t differing = 0;
  for (const int i : samples) {
    const int column = i % width - width / 2, row = i / width - height / 2;
    double x = column * pitch, y = row * pitch;
    int want = 0;
    for (; want < limit && std::hypot(x, y) <= 2; ++want) {
      const double next = (x + y) * (x - y) + cr;
      y = 2 * x * y + ci;
      x = next;
    }
    if (steps[i] != want && ++differing > samples.size() / 200)
      expectNear(i, steps[i], want, 0);
  }
}

void options(Trial &trial) {
  const int n = trial.scaled(3'000'000);
  constexpr float rate = 0.02, volatility = 0.3;
  const Floats spots = trial.randomFloats(n, 5, 30), strikes = trial.randomFloats(n, 1, 100);
  const Floats years = trial.randomFloats(n, 0.25, 10);
  const Buffer calls = trial.output<float>(n), puts = trial.output<float>(n);
  trial.launch("price", n, 128,
               {trial.input(spots), trial.input(strikes), trial.input(years), calls, puts, rate,
                volatility, n});
  trial.run({(55 + 4 * functionCost) * n, 20.0 * n});

  const auto value = [&](size_t i, double sign) {
    const auto normal = [&](double d) { return std::erfc(-sign * d / std::numbers::sqrt2) / 2; };
    const double discounted = strikes[i] * std::exp(-rate * years[i]);
    const double spread = volatility * std::sqrt(years[i]);
    const double d = std::log(spots[i] / discounted) / spread + spread / 2;
    return sign * (spots[i] * normal(d) - discounted * normal(d - spread));
  };
  expectSamples(trial.read<float>(calls), 1e-3, [&](size_t i) { return value(i, 1); });
  expectSamples(trial.read<float>(puts), 1e-3, [&](size_t i) { return value(i, -1); });
}

void fourier(Trial &trial) {
  constexpr int group = 64;
  const int n = trial.scaled(8192, {.power = 2, .multipleOf = group});
  const int count = trial.scaled(1000, {.power = 2});
  const Floats times = trial.randomFloats(count, 0, 1), samples = trial.randomFloats(count, -1, 1);
  const Floats frequencies = trial.randomFloats(n, 0, 20);
  const Buffer spectrum = trial.output<float>(2 * n);
  trial.launch(
      "fourier", n, group,
      {trial.input(times), trial.input(samples), count, trial.input(frequencies), spectrum});
  trial.run({(5 + 2 * functionCost) * n * count, 12.0 * n + 8.0 * count});
  expectSamples(trial.read<float>(spectrum), 2e-3, [&](size_t i) {
    double sum = 0;
    for (int k = 0; k < count; ++k) {
      const double phase = -2 * std::numbers::pi * frequencies[i / 2] * times[k];
      sum += samples[k] * (i % 2 == 0 ? std::cos(phase) : std::sin(phase));
    }
    return sum;
  });
}

void gravity(Trial &trial) {
  constexpr int group = 128;
  const int n = trial.scaled(5120, {.power = 2, .multipleOf = group, .least = 2 * group});
  constexpr float softening = 0.01;
  const Floats bodies = trial.randomFloats(4 * n, 0, 1);
  const Buffer accelerations = trial.output<float>(4 * n);
  trial.launch(
      "gravity", n, group,
      {trial.input(bodies), accelerations, softening, n, LocalMemory{group * 4 * sizeof(float)}});
  trial.run({20.0 * n * n, 32.0 * n});
  expectSamples(trial.read<float>(accelerations), 0.1, [&](size_t i) {
    const size_t axis = i % 4;
    double sum = 0;
    for (int j = 0; j < 4 * n && axis < 3; j += 4) {
      const auto d = [&](size_t along) { return bodies[j + along] - bodies[i - axis + along]; };
      const double squared = d(0) * d(0) + d(1) * d(1) + d(2) * d(2) + softening;
      sum += bodies[j + 3] * d(axis) / (squared * std::sqrt(squared));
    }
    return sum;
  });
}

void kmeans(Trial &trial) {
  constexpr int clusters = 32, features = 24;
  const int n = trial.scaled(250'000, {.least = 40});
  const Floats points = trial.randomFloats(n * features, 0, 1);
  const Floats centres = trial.randomFloats(clusters * features, 0, 1);
  const Buffer nearest = trial.output<int>(n);
  trial.launch("assign", n, 256,
               {trial.input(points), trial.input(centres), nearest, n, clusters, features});
  trial.run({3.0 * n * clusters * features, 4.0 * n * (features + 1)});

  const Integers chosen = trial.read<int>(nearest);
  for (const size_t p : sampleIndices(n)) {
    const auto distance = [&](size_t centre) {
      double sum = 0;
      for (int f = 0; f < features; ++f)
        sum += std::pow(points[f * n + p] - centres.at(centre * features + f), 2);
      return sum;
    };
    double least = INFINITY;
    for (int centre = 0; centre < clusters; ++centre)
      least = std::fmin(least, distance(centre));
    expectNear(p, distance(chosen[p]), least, 1e-5);
  }
}

constexpr Case cases[] = {
    {"sha256", sha256},   {"collatz", collatz}, {"julia", julia},   {"options", options},
    {"fourier", fourier}, {"gravity", gravity}, {"kmeans", kmeans},
};

} // namespace

const std::span<const Case> arithmeticCases = cases;

} // namespace crosslane::bench
