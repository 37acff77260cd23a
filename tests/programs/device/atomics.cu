// Every atomic function returns the old value, and loses no update under contention.
#include "checks.h"

#include <cuda_bf16.h>

#define CHECK_UPDATE(call, before, after)                                                          \
  (*cell = T(before), CHECK(call == T(before)), CHECK(*cell == T(after)))

template <typename T> __device__ void checkInteger(Tally *tally, T *cell) {
  CHECK_UPDATE(atomicAdd(cell, T(3)), 4, 7);
  CHECK_UPDATE(atomicExch_block(cell, T(3)), 4, 3);
  CHECK_UPDATE(atomicCAS(cell, T(4), T(9)), 4, 9);
  CHECK_UPDATE(atomicCAS_system(cell, T(5), T(9)), 4, 4);
  CHECK_UPDATE(atomicAnd(cell, T(6)), 12, 4);
  CHECK_UPDATE(atomicOr_block(cell, T(6)), 12, 14);
  CHECK_UPDATE(atomicXor_system(cell, T(6)), 12, 10);
  CHECK_UPDATE(atomicMin(cell, T(-1)), 4, T(-1) < T(4) ? -1 : 4);
  CHECK_UPDATE(atomicMax(cell, T(-1)), 4, T(-1) < T(4) ? 4 : -1);
}

template <typename T> __device__ void checkCounter(Tally *tally, T *cell) {
  CHECK_UPDATE(atomicSub(cell, 3), 1, -2);
  CHECK_UPDATE(atomicInc(cell, 5), 4, 5);
  CHECK_UPDATE(atomicInc(cell, 5), 5, 0);
  CHECK_UPDATE(atomicInc_block(cell, 5), 9, 0);
  CHECK_UPDATE(atomicDec(cell, 5), 5, 4);
  CHECK_UPDATE(atomicDec(cell, 5), 0, 5);
  CHECK_UPDATE(atomicDec_system(cell, 5), 9, 5);
}

template <typename T> __device__ void checkSum(Tally *tally, T *cell) {
  CHECK_UPDATE(atomicAdd(cell, T(0.25f)), 1.5f, 1.75f);
}

#define SCOPE __NV_THREAD_SCOPE_DEVICE

template <typename T> __device__ void checkOrdered(Tally *tally, T *cell) {
  CHECK_UPDATE(__nv_atomic_load_n(cell, __NV_ATOMIC_ACQUIRE, SCOPE), 4, 4);
  CHECK_UPDATE(__nv_atomic_fetch_sub(cell, 3, __NV_ATOMIC_ACQ_REL, SCOPE), 4, 1);
  CHECK_UPDATE(__nv_atomic_fetch_max(cell, 7, __NV_ATOMIC_RELAXED, SCOPE), 4, 7);
  CHECK_UPDATE(__nv_atomic_exchange_n(cell, 7, __NV_ATOMIC_SEQ_CST, SCOPE), 4, 7);
  __nv_atomic_store_n(cell, 8, __NV_ATOMIC_RELEASE, SCOPE);
  __nv_atomic_or(cell, 1, __NV_ATOMIC_RELAXED, SCOPE);
  __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, SCOPE);
  T expected = 0;
  for (const bool succeeds : {false, true})
    CHECK(__nv_atomic_compare_exchange_n(cell, &expected, 2, false, __NV_ATOMIC_SEQ_CST,
                                         __NV_ATOMIC_RELAXED, SCOPE) == succeeds);
  CHECK(expected == 9 && *cell == 2);
}

template <typename T> __device__ void checkSwap(Tally *tally, T *cell) {
  CHECK_UPDATE(atomicCAS(cell, T(4), T(0xfffe)), 4, 0xfffe);
}

struct Cells {
  int integer;
  unsigned word;
  unsigned long long wide;
  float single;
  double twice;
  unsigned short narrow[2];
  half2 halves;
  nv_bfloat162 bfloats;
};

__device__ Cells globalCells;

__global__ void oneThread(Tally *tally, bool inShared) {
  __shared__ Cells sharedCells;
  Cells &cells = inShared ? sharedCells : globalCells;
  checkInteger(tally, &cells.integer);
  checkInteger(tally, &cells.word);
  checkInteger(tally, &cells.wide);
  checkCounter(tally, &cells.word);
  checkOrdered(tally, &cells.integer);
  checkSum(tally, &cells.single);
  checkSum(tally, &cells.twice);
  checkSum(tally, &cells.halves.y);
  checkSum(tally, &cells.bfloats.x);
  cells.narrow[0] = 77;
  checkSwap(tally, &cells.narrow[1]);
  CHECK(cells.narrow[0] == 77);
  CHECK(atomicExch(&cells.single, -2.f) == 1.75f && cells.single == -2.f);
}

constexpr int blocks = 16, threads = 96;

__global__ void contend(Cells *cells, int *tickets) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  ++tickets[atomicAdd(&cells->integer, 1)];
  atomicInc(&cells->word, 999);
  atomicMax(&cells->wide, (unsigned long long)thread << 32);
  atomicAdd(&cells->single, 0.5f);
  atomicAdd(&cells->twice, 0.25);
  atomicAdd(&cells->halves, __floats2half2_rn(1, -0.5f));
  if (thread % 8 == 0)
    atomicAdd(&cells->bfloats, __floats2bfloat162_rn(1, 2));
}

void checkContention() {
  constexpr int total = blocks * threads;
  Cells *cells;
  int *tickets;
  cudaMallocManaged(&cells, sizeof *cells);
  cudaMallocManaged(&tickets, total * sizeof(int));
  cudaMemset(cells, 0, sizeof *cells);
  cudaMemset(tickets, 0, total * sizeof(int));
  contend<<<blocks, threads>>>(cells, tickets);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  for (int ticket = 0; ticket < total; ++ticket)
    EXPECT_EQ(tickets[ticket], 1);
  EXPECT_EQ(cells->word, total % 1000u);
  EXPECT_EQ(cells->wide, (total - 1ull) << 32);
  EXPECT_EQ(cells->single, total * 0.5f);
  EXPECT_EQ(cells->twice, total * 0.25);
  EXPECT(cells->halves == __floats2half2_rn(total, total * -0.5f));
  EXPECT(cells->bfloats == __floats2bfloat162_rn(total / 8, total / 4));
}

int main() {
  runChecks(oneThread, 1, false);
  runChecks(oneThread, 1, true);
  checkContention();
  return verdict();
}
