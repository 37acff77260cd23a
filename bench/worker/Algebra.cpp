// Dense linear algebra, and the layers of a neural network.
#include "Trial.h"

namespace crosslane::bench {
namespace {

double innerProduct(const float *a, const float *b, size_t count, size_t strideOfB = 1) {
  double sum = 0;
  for (size_t k = 0; k < count; ++k)
    sum += a[k] * b[k * strideOfB];
  return sum;
}

/// Each work-item computes a square of the result, `side` elements wide. The kernel needs the
/// matrices to be whole tiles.
template <int usualSize, int side, int tile> void matmul(Trial &trial) {
  const int n = trial.scaled(usualSize, {.power = 3, .multipleOf = tile, .least = 20});
  const Floats a = trial.randomFloats(n * n, -1, 1), b = trial.randomFloats(n * n, -1, 1);
  const Buffer c = trial.output<float>(n * n);
  const size_t items = n / side;
  trial.launch("matmul", {items, items}, {16, 16}, {trial.input(a), trial.input(b), c, n});
  trial.run({2.0 * n * n * n, 12.0 * n * n});
  expectSamples(trial.read<float>(c), 1e-3,
                [&](size_t i) { return innerProduct(&a[i / n * n], &b[i % n], n, n); });
}

void matvec(Trial &trial) {
  const unsigned rows = trial.scaled(8000, {.power = 2}),
                 columns = trial.scaled(3000, {.power = 2});
  const Floats a = trial.randomFloats(rows * columns, -1, 1);
  const Floats x = trial.randomFloats(columns, -1, 1);
  const Buffer y = trial.output<float>(rows);
  trial.launch("matvec", rows, 128, {trial.input(a), trial.input(x), y, rows, columns});
  trial.run({2.0 * rows * columns, 4.0 * rows * columns});
  expectSamples(trial.read<float>(y), 1e-3,
                [&](size_t row) { return innerProduct(&a[row * columns], x.data(), columns); });
}

void softmax(Trial &trial) {
  constexpr int columns = 1000;
  const int rows = trial.scaled(8192, {.least = 2}), n = rows * columns;
  const Floats in = trial.randomFloats(n, -4, 4);
  const Buffer out = trial.output<float>(n);
  trial.launch("softmax", rows * 128, 128, {trial.input(in), out, columns});
  trial.run({(4 + functionCost) * n, 8.0 * n});
  expectSamples(trial.read<float>(out), 1e-7, [&](size_t i) {
    double sum = 0;
    for (const float other : std::span(in).subspan(i / columns * columns, columns))
      sum += std::exp(other - in[i]);
    return 1 / sum;
  });
}

void attention(Trial &trial) {
  constexpr int features = 64, group = 64;
  const size_t heads = trial.scaled(8, {.power = 3});
  const size_t tokens = trial.scaled(512, {.power = 3, .multipleOf = group});
  const size_t perHead = tokens * features, n = heads * perHead;
  constexpr float scale = 0.125;
  const Floats q = trial.randomFloats(n, -2, 2), k = trial.randomFloats(n, -2, 2);
  const Floats v = trial.randomFloats(n, -1, 1);
  const Buffer out = trial.output<float>(n);
  trial.launch(
      "attention", {tokens, heads}, group,
      {trial.input(q), trial.input(k), trial.input(v), out, static_cast<int>(tokens), scale});
  trial.run({(4.0 * features + functionCost) * heads * tokens * tokens, 16.0 * n});
  expectSamples(trial.read<float>(out), 1e-4, [&](size_t i) {
    const size_t head = i / perHead * perHead, feature = i % features;
    double sum = 0, total = 0;
    for (size_t key = head; key < head + perHead; key += features) {
      const double weight = std::exp(scale * innerProduct(&q[i - feature], &k[key], features));
      sum += weight * v[key + feature];
      total += weight;
    }
    return sum / total;
  });
}

constexpr Case cases[] = {
    {"matmul-naive", matmul<600, 1, 1>},
    {"matmul-tiled", matmul<640, 1, 16>},
    {"matmul-blocked", matmul<768, 4, 64>},
    {"matvec", matvec},
    {"softmax", softmax},
    {"attention", attention},
};

} // namespace

const std::span<const Case> algebraCases = cases;

} // namespace crosslane::bench
