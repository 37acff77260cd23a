// Kernels that pass once over large arrays: maps, a transpose, stencils and filters.
#include "Trial.h"

#include <algorithm>

namespace crosslane::bench {
namespace {

void saxpy(Trial &trial) {
  const int n = trial.scaled(20'000'003);
  const Floats x = trial.randomFloats(n, -1, 1), y = trial.randomFloats(n, -1, 1);
  const Buffer result = trial.updated(y);
  trial.launch("saxpy", n, 256, {2.5F, trial.input(x), result, n});
  trial.run({2.0 * n, 12.0 * n});
  expectSamples(trial.read<float>(result), 1e-6, [&](size_t i) { return 2.5 * x[i] + y[i]; });
}

void triad(Trial &trial) {
  const size_t n = trial.scaled(20 << 20, {.multipleOf = 256});
  const Floats b = trial.randomFloats(n, -1, 1), c = trial.randomFloats(n, -1, 1);
  const Buffer a = trial.output<float>(n);
  trial.launch("triad", n, anyGroup, {a, trial.input(b), trial.input(c), 3.0F});
  trial.run({2.0 * n, 12.0 * n});
  expectSamples(trial.read<float>(a), 1e-6, [&](size_t i) { return b[i] + 3.0 * c[i]; });
}

void leakyRelu(Trial &trial) {
  const unsigned n = trial.scaled(20'000'003), groups = trial.scaled(1024, {.least = 2});
  const Floats in = trial.randomFloats(n, -1, 1);
  const Buffer out = trial.output<float>(n);
  trial.launch("leakyRelu", groups * 256, 256, {trial.input(in), out, 0.125F, n});
  trial.run({2.0 * n, 8.0 * n});
  expectSamples(trial.read<float>(out), 0, [&](size_t i) { return std::max(in[i], in[i] / 8); });
}

void particles(Trial &trial) {
  const unsigned n = trial.scaled(4'000'000);
  constexpr float drag = 0.05, dt = 0.01;
  const Floats p = trial.randomFloats(4 * n, 0, 2), v = trial.randomFloats(4 * n, -5, 5);
  const Buffer positions = trial.updated(p), velocities = trial.updated(v);
  trial.launch("advance", n, 128, {positions, velocities, drag, dt, n});
  trial.run({33.0 * n, 64.0 * n});

  const auto velocity = [&](size_t i) {
    const float *own = &v[i / 4 * 4];
    const double speed = std::hypot(std::hypot(own[0], own[1]), std::hypot(own[2], own[3]));
    return v[i] + ((i % 4 == 1 ? -9.81 : 0) - drag * speed * v[i]) * dt;
  };
  const auto position = [&](size_t i) { return p[i] + velocity(i) * dt; };
  const auto bounce = [&](size_t i, double by) { return i % 4 == 1 && position(i) < 0 ? by : 1; };
  expectSamples(trial.read<float>(positions), 1e-5,
                [&](size_t i) { return position(i) * bounce(i, -1); });
  expectSamples(trial.read<float>(velocities), 1e-5,
                [&](size_t i) { return velocity(i) * bounce(i, -0.5); });
}

void transpose(Trial &trial) {
  constexpr Scaling side = {.power = 2, .least = 40};
  const int width = trial.scaled(4096, side), height = trial.scaled(3000, side), n = width * height;
  const Floats in = trial.randomFloats(n, -1, 1);
  const Buffer out = trial.output<float>(n);
  trial.launch("transpose", Extent(width, divideRoundingUp(height, 32) * 8), {32, 8},
               {trial.input(in), out, width, height});
  trial.run({0, 8.0 * n});
  expectSamples(trial.read<float>(out), 0,
                [&](size_t i) { return in[i % height * width + i / height]; });
}

bool isInner(size_t coordinate, size_t size) { return coordinate > 0 && coordinate < size - 1; }

void stencil2d(Trial &trial) {
  const int width = trial.scaled(4100, imageSide), height = width, n = width * height;
  const Floats in = trial.randomFloats(n, -1, 1);
  const Buffer out = trial.output<float>(n);
  trial.launch("relax", Extent(width, height), {16, 16}, {trial.input(in), out, width, height});
  trial.run({5.0 * n, 8.0 * n});
  expectSamples(trial.read<float>(out), 1e-6, [&](size_t i) {
    if (!isInner(i % width, width) || !isInner(i / width, height))
      return in[i];
    return (in[i - width] + in[i - 1] + in[i] + in[i + 1] + in[i + width]) / 5;
  });
}

void stencil3d(Trial &trial) {
  constexpr Scaling side = {.power = 3, .least = 4};
  const int nx = trial.scaled(320, side), ny = trial.scaled(240, side),
            nz = trial.scaled(120, side);
  const int plane = nx * ny, n = plane * nz;
  const Floats seeds = trial.randomFloats(n, 0, 1);
  const std::vector<double> in(seeds.begin(), seeds.end());
  const Buffer out = trial.input(in);
  trial.launch("diffuse", Extent(nx, ny), {32, 4}, {trial.input(in), out, 0.1, nx, ny, nz});
  trial.run({2 * 9.0 * n, 16.0 * n});
  expectSamples(trial.read<double>(out), 1e-14, [&](size_t i) {
    double value = in[i];
    if (isInner(i % nx, nx) && isInner(i / nx % ny, ny) && isInner(i / plane, nz))
      for (const int step : {1, nx, plane})
        value += 0.1 * (in[i - step] - 2 * in[i] + in[i + step]);
    return value;
  });
}

void convolution(Trial &trial) {
  constexpr int radius = 3, side = 2 * radius + 1;
  const int width = trial.scaled(1920, imageSide), height = trial.scaled(1080, imageSide);
  const int n = width * height;
  const Floats in = trial.randomFloats(n, 0, 1), filter = trial.randomFloats(side * side, -1, 1);
  const Buffer out = trial.output<float>(n);
  trial.launch("convolve", Extent(width, height), {16, 16},
               {trial.input(in), trial.input(filter), out, width, height, radius});
  trial.run({2.0 * side * side * n, 8.0 * n});
  expectSamples(trial.read<float>(out), 1e-4, [&](int i) {
    double sum = 0;
    for (int tap = 0; tap < side * side; ++tap) {
      const int x = std::clamp(i % width + tap % side - radius, 0, width - 1);
      const int y = std::clamp(i / width + tap / side - radius, 0, height - 1);
      sum += filter[tap] * in[y * width + x];
    }
    return sum;
  });
}

void fir(Trial &trial) {
  constexpr int radius = 16, length = 2 * radius + 1;
  const int n = trial.scaled(8'000'001);
  const Floats in = trial.randomFloats(n, -1, 1), taps = trial.randomFloats(length, -1, 1);
  const Buffer out = trial.output<float>(n);
  trial.launch("fir", n, 256, {trial.input(in), trial.input(taps), out, n});
  trial.run({2.0 * length * n, 8.0 * n});
  expectSamples(trial.read<float>(out), 1e-4, [&](int i) {
    double sum = 0;
    for (int j = std::max(i - radius, 0); j <= std::min(i + radius, n - 1); ++j)
      sum += taps[j - i + radius] * in[j];
    return sum;
  });
}

void sobel(Trial &trial) {
  const unsigned width = trial.scaled(6000, imageSide), height = trial.scaled(4000, imageSide);
  const unsigned n = width * height;
  const Bytes in = trial.randomIntegers<uint8_t>(n, 256);
  const Buffer out = trial.input(Bytes(n));
  trial.launch("sobel", {width, height}, {32, 8}, {trial.input(in), out, width, height});
  trial.run({19.0 * n, 2.0 * n});
  expectSamples(trial.read<uint8_t>(out), 0, [&](size_t i) {
    if (!isInner(i % width, width) || !isInner(i / width, height))
      return 0;
    const auto slope = [&](size_t along, size_t across) {
      const auto smooth = [&](size_t at) { return in[at - across] + 2 * in[at] + in[at + across]; };
      return std::abs(smooth(i + along) - smooth(i - along));
    };
    return std::min((slope(1, width) + slope(width, 1)) / 4, 255);
  });
}

constexpr Case cases[] = {
    {"saxpy", saxpy},
    {"triad", triad},
    {"leaky-relu", leakyRelu},
    {"particles", particles},
    {"transpose", transpose},
    {"stencil-2d", stencil2d},
    {"stencil-3d", stencil3d},
    {"convolution", convolution},
    {"fir", fir},
    {"sobel", sobel},
};

} // namespace

const std::span<const Case> streamingCases = cases;

} // namespace crosslane::bench
