// Kernels whose data decides where they read: sparse matrices, a graph and a hash table.
#include "Trial.h"

#include <bit>

namespace crosslane::bench {
namespace {

/// Where a square sparse matrix has entries, or a graph edges, in compressed rows.
struct Pattern {
  /// Each entry lies within `band` columns of the diagonal, wrapping round.
  Pattern(Trial &trial, int rows, int shortest, int longest, int band) {
    for (int row = 0; row < rows; ++row) {
      for (int left = shortest + trial.randomBelow(longest - shortest + 1); left > 0; --left)
        columns.push_back((rows + row - band + trial.randomBelow(2 * band)) % rows);
      starts.push_back(columns.size());
    }
  }

  Integers starts = {0};
  Integers columns;
};

/// The job y = A x.
struct SparseProduct {
  static constexpr int longest = 28;

  explicit SparseProduct(Trial &trial)
      : rows(trial.scaled(400'000, {.least = 150})),
        pattern(trial, rows, 4, longest, trial.scaled(5000, {.least = longest})),
        values(trial.randomFloats(pattern.columns.size(), -1, 1)),
        x(trial.randomFloats(rows, -1, 1)), y(trial.output<float>(rows)) {}

  void runAndCheck(Trial &trial) const {
    trial.run({2.0 * values.size(), 8.0 * values.size() + 8.0 * rows});
    expectSamples(trial.read<float>(y), 1e-4, [&](size_t row) {
      double sum = 0;
      for (int e = pattern.starts[row]; e < pattern.starts[row + 1]; ++e)
        sum += values[e] * x[pattern.columns[e]];
      return sum;
    });
  }

  int rows;
  Pattern pattern;
  Floats values, x;
  Buffer y;
};

void spmvCsr(Trial &trial) {
  const SparseProduct job(trial);
  const int rows = job.rows;
  trial.launch("spmv", rows, 128,
               {trial.input(job.pattern.starts), trial.input(job.pattern.columns),
                trial.input(job.values), trial.input(job.x), job.y, rows});
  job.runAndCheck(trial);
}

void spmvEll(Trial &trial) {
  const SparseProduct job(trial);
  const int rows = job.rows, longest = SparseProduct::longest;
  Integers columns(rows * longest, -1);
  Floats values(rows * longest);
  for (int row = 0; row < rows; ++row)
    for (int e = job.pattern.starts[row], at = row; e < job.pattern.starts[row + 1];
         ++e, at += rows) {
      columns[at] = job.pattern.columns[e];
      values[at] = job.values[e];
    }
  trial.launch(
      "spmv", rows, 128,
      {trial.input(columns), trial.input(values), trial.input(job.x), job.y, rows, longest});
  job.runAndCheck(trial);
}

void bfs(Trial &trial) {
  const int vertices = trial.scaled(400'000, {.least = 300});
  const Pattern graph(trial, vertices, 2, 10, vertices / 2);
  Integers unvisited(vertices, -1);
  unvisited[0] = 0;

  Integers want = unvisited, queue = {0};
  for (size_t next = 0; next < queue.size(); ++next)
    for (int v = queue[next], e = graph.starts[v]; e < graph.starts[v + 1]; ++e)
      if (const int u = graph.columns[e]; want[u] < 0) {
        want[u] = want[v] + 1;
        queue.push_back(u);
      }

  const Buffer starts = trial.input(graph.starts), neighbours = trial.input(graph.columns);
  const Buffer levels = trial.consumed(unvisited);
  for (int level = 0; level <= want[queue.back()]; ++level)
    trial.launch("visit", vertices, 256, {starts, neighbours, levels, level, vertices});
  trial.run({1.0 * graph.columns.size(), 4.0 * graph.columns.size() + 12.0 * vertices});
  expectEqual(trial.read<int>(levels), want);
}

/// The kernel's hash function.
uint32_t scramble(uint32_t x) {
  x = (x ^ (x >> 16)) * 0x85ebca6b;
  x = (x ^ (x >> 13)) * 0xc2b2ae35;
  return x ^ (x >> 16);
}

/// The table is half full: it maps the odd keys below its size to their complements.
void hashLookup(Trial &trial) {
  const unsigned slots = std::bit_floor(trial.scaled(1U << 19, {.least = 64}));
  const unsigned n = trial.scaled(1'500'000, {.least = 300});
  Words keys(slots), values(slots);
  for (uint32_t key = 1; key < slots; key += 2) {
    uint32_t slot = scramble(key) % slots;
    while (keys[slot] != 0)
      slot = (slot + 1) % slots;
    keys[slot] = key;
    values[slot] = ~key;
  }
  const Words queries = trial.randomIntegers<uint32_t>(n, slots);
  const Buffer answers = trial.output<uint32_t>(n);
  trial.launch("lookUp", n, 256,
               {trial.input(keys), trial.input(values), slots, trial.input(queries), answers, n});
  trial.run({15.0 * n, 8.0 * n + 8.0 * slots});
  Words want;
  for (const uint32_t key : queries)
    want.push_back(key % 2 == 1 ? ~key : 0);
  expectEqual(trial.read<uint32_t>(answers), want);
}

constexpr Case cases[] = {
    {"spmv-csr", spmvCsr},
    {"spmv-ell", spmvEll},
    {"bfs", bfs},
    {"hash-lookup", hashLookup},
};

} // namespace

const std::span<const Case> irregularCases = cases;

} // namespace crosslane::bench
