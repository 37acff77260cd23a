// Atomic operations lose no update and give each thread its own old value, however lanes collide.
#include "engine.h"

constexpr unsigned blocks = 6;
constexpr unsigned threads = 75;
constexpr unsigned total = blocks * threads;

struct Totals {
  unsigned sum, difference, odds, conjunction, disjunction, parity, wrapsUp, wrapsDown;
  int least, greatest;
  unsigned long long wide;
  float single;
  double twice;
};

__global__ void updateOneAddress(Totals *totals) {
  const unsigned i = threadInGrid();
  atomicAdd(&totals->sum, scramble(i));
  atomicSub(&totals->difference, 3);
  if (i % 2 == 1)
    atomicAdd(&totals->odds, 1);
  atomicAnd(&totals->conjunction, ~(1u << i % 29));
  atomicOr(&totals->disjunction, 1u << i % 27);
  atomicXor(&totals->parity, i + 1);
  atomicInc(&totals->wrapsUp, 99);
  atomicDec(&totals->wrapsDown, 199);
  atomicMin(&totals->least, 7 - int(i));
  atomicMax(&totals->greatest, int(i) - 7);
  atomicAdd(&totals->wide, 1ull << 33 | i);
  atomicAdd(&totals->single, 0.5f);
  atomicAdd(&totals->twice, double(i));
}

void checkOneAddress() {
  const Array<Totals> totals(1);
  Totals &got = totals[0];
  got.conjunction = ~0u;
  updateOneAddress<<<blocks, threads>>>(totals);
  finish();
  constexpr unsigned sumOfIndices = total * (total - 1) / 2;
  EXPECT_EQ(got.sum, sumOfScrambles(0, total));
  EXPECT_EQ(got.difference, -3 * total);
  EXPECT_EQ(got.odds, total / 2);
  EXPECT_EQ(got.conjunction, ~0u << 29);
  EXPECT_EQ(got.disjunction, (1u << 27) - 1);
  EXPECT_EQ(got.parity, total + 1); // As for any count that is 2 modulo 4.
  EXPECT_EQ(got.wrapsUp, total % 100);
  EXPECT_EQ(got.wrapsDown, 200 - total % 200);
  EXPECT_EQ(got.least, 8 - int(total));
  EXPECT_EQ(got.greatest, int(total) - 8);
  EXPECT_EQ(got.wide, (1ull << 33) * total + sumOfIndices);
  EXPECT_EQ(got.single, total * 0.5f);
  EXPECT_EQ(got.twice, double(sumOfIndices));
}

// The ranges that threads are given must tile the array: no gap and no overlap.
__global__ void reserveRanges(unsigned *next, unsigned *claims) {
  const unsigned length = threadIdx.x % 3;
  if (length == 0)
    return;
  const unsigned start = atomicAdd(next, length);
  for (unsigned k = 0; k < length; ++k)
    atomicAdd(&claims[start + k], 1);
}

__global__ void takeSharedTickets(unsigned *out) {
  __shared__ unsigned next;
  if (threadIdx.x == 0)
    next = 0;
  __syncthreads();
  atomicAdd(&out[blockIdx.x * threads + atomicAdd(&next, 1)], 1);
}

__global__ void takeWrappingTickets(unsigned *next, unsigned *claims) {
  atomicAdd(&claims[atomicInc(next, threads - 1)], 1);
}

__global__ void histogram(unsigned *bins) {
  __shared__ unsigned local[7];
  if (threadIdx.x < 7)
    local[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&local[scramble(threadInGrid()) % 7], 1);
  __syncthreads();
  if (threadIdx.x < 7)
    atomicAdd(&bins[threadIdx.x], local[threadIdx.x]);
}

// Every value that was ever in the cell is seen once: by a thread, or at the end.
__global__ void passAlong(unsigned *cell, unsigned *seen) {
  atomicAdd(&seen[atomicExch(cell, threadInGrid() + 1)], 1);
}

__device__ void multiplyAtomically(unsigned *cell, unsigned factor) {
  unsigned old = *cell;
  unsigned assumed;
  do {
    assumed = old;
    old = atomicCAS(cell, assumed, assumed * factor);
  } while (old != assumed);
}

__global__ void retryUntilSwapped(unsigned *products) {
  __shared__ unsigned local[3];
  if (threadIdx.x < 3)
    local[threadIdx.x] = 1;
  __syncthreads();
  multiplyAtomically(&local[threadIdx.x % 3], scramble(threadInGrid()) | 1);
  multiplyAtomically(&products[0], scramble(threadInGrid()) | 1);
  __syncthreads();
  if (threadIdx.x < 3)
    multiplyAtomically(&products[1], local[threadIdx.x]);
}

__global__ void insertIntoHashTable(unsigned *table) {
  unsigned slot = scramble(threadInGrid()) % 16;
  while (atomicCAS(&table[slot], 0, threadInGrid() + 1) != 0)
    slot = (slot + 1) % total;
}

unsigned one(unsigned) { return 1; }

void checkOldValues() {
  const Array<unsigned> counters(3);
  const Array<unsigned> claims(total);
  reserveRanges<<<blocks, threads>>>(counters, claims);
  expectEach(claims, one);
  expectOutput(takeSharedTickets, blocks, threads, one);

  const Array<unsigned> tickets(threads);
  takeWrappingTickets<<<blocks, threads>>>(counters + 1, tickets);
  expectEach(tickets, [](unsigned) { return blocks; });

  const Array<unsigned> seen(total + 1);
  passAlong<<<blocks, threads>>>(counters + 2, seen);
  expectEach(seen, [&](unsigned value) { return value != counters[2]; });
}

void checkHistogram() {
  const Array<unsigned> bins(7);
  histogram<<<blocks, threads>>>(bins);
  unsigned want[7] = {};
  for (unsigned i = 0; i < total; ++i)
    ++want[scramble(i) % 7];
  expectEach(bins, [&](unsigned bin) { return want[bin]; });
}

void checkRetryLoops() {
  const Array<unsigned> products(2, one);
  retryUntilSwapped<<<blocks, threads>>>(products);
  unsigned product = 1;
  for (unsigned i = 0; i < total; ++i)
    product *= scramble(i) | 1;
  expectEach(products, [&](unsigned) { return product; });

  const Array<unsigned> table(total);
  const Array<unsigned> copies(total + 1);
  insertIntoHashTable<<<blocks, threads>>>(table);
  finish();
  for (unsigned slot = 0; slot < total; ++slot)
    ++copies[table[slot]];
  expectEach(copies, [](unsigned key) { return key != 0; });
}

int main() {
  checkOneAddress();
  checkOldValues();
  checkHistogram();
  checkRetryLoops();
  return verdict();
}
