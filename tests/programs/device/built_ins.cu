// Vector types, coordinates, barriers, the C library, cache hints and 16-bit math.
#include "checks.h"

#include <cassert>
#include <cuda_bf16.h>
#include <device_launch_parameters.h>

template <typename T> constexpr bool laidOut(size_t size, size_t alignment) {
  return sizeof(T) == size && alignof(T) == alignment;
}
static_assert(laidOut<char3>(3, 1) && laidOut<uchar4>(4, 4) && laidOut<short4>(8, 8));
static_assert(laidOut<float2>(8, 8) && laidOut<float3>(12, 4) && laidOut<int4>(16, 16));
static_assert(laidOut<double2>(16, 16) && laidOut<long3>(24, 8) && laidOut<double4>(32, 16));
static_assert(laidOut<double4_32a>(32, 32) && laidOut<dim3>(12, 4));
static_assert(laidOut<half>(2, 2) && laidOut<half2>(4, 4) && laidOut<nv_bfloat162>(4, 4));

template <typename Triple> __device__ unsigned sumOf(Triple triple) {
  return triple.x + triple.y + triple.z;
}

static_assert(std::is_same_v<decltype(threadIdx), const uint3>);
static_assert(std::is_same_v<decltype(gridDim), const dim3>);

__global__ void coordinates(Tally *tally) {
  const auto thread = threadIdx;
  auto moved = threadIdx;
  moved.z += 2;
  const dim3 shape(blockDim);
  dim3 grid;
  grid = gridDim;
  CHECK(sumOf(moved) == sumOf(threadIdx) + 2 && thread.z == threadIdx.z);
  CHECK(shape.x == 5 && shape.y == 4 && shape.z == 3);
  CHECK(sumOf(grid) == 3 && sumOf(blockIdx) == 0 && warpSize == 32);

  const int linear = (thread.z * shape.y + thread.y) * shape.x + thread.x;
  CHECK(__syncthreads_count(linear % 4) == 45);
  CHECK(__syncthreads_and(linear + 1) != 0);
  CHECK(__syncthreads_and(linear) == 0);
  CHECK(__syncthreads_or(linear == 59) != 0);
  CHECK(__syncthreads_or(0) == 0);
}

__global__ void library(Tally *tally, int bytes) {
  const long long start = clock64();
  auto *filled = static_cast<unsigned char *>(malloc(bytes));
  auto *copied = new unsigned char[bytes];
  assert(filled != nullptr);
  memset(filled, threadIdx.x, bytes);
  memcpy(copied, filled, bytes);
  CHECK(copied[0] == threadIdx.x && copied[bytes - 1] == threadIdx.x);
  free(filled);
  delete[] copied;
  __nanosleep(10);
  __threadfence();
  CHECK(clock64() >= start);
}

template <typename T> __device__ void checkHints(Tally *tally, T *cell, T value) {
  const auto same = [&](T other) { return other.x == value.x && other.y == value.y; };
  __stcs(cell, value);
  __stwt(cell + 1, value);
  __threadfence();
  CHECK(same(__ldcg(cell)) && same(__ldcv(cell + 1)) && same(__ldcs(cell)));
}

__constant__ int constantCell = 7;
__device__ float4 readOnly = {1, 2, 3, 4};
__device__ char2 narrowCells[2];
__device__ double2 wideCells[2];
__device__ half2 halfCells[2];

__global__ void memory(Tally *tally) {
  CHECK(__ldg(&readOnly).w == 4 && __ldg(&readOnly.y) == 2 && __ldca(&readOnly.z) == 3);
  checkHints(tally, narrowCells, make_char2(-1, 2));
  checkHints(tally, wideCells, make_double2(0.1, 0.2));
  checkHints(tally, halfCells, __floats2half2_rn(1, 2));

  __shared__ int sharedCells[2];
  int localCell = 0;
  CHECK(__isGlobal(tally) && __isGlobal(&readOnly) && !__isGlobal(sharedCells));
  CHECK(__isShared(sharedCells + 1) && !__isShared(tally));
  CHECK(__isConstant(&constantCell) && __isLocal(&localCell));
  CHECK(__cvta_shared_to_generic(__cvta_generic_to_shared(sharedCells) + 4) == sharedCells + 1);
}

__global__ void volatileHalves(Tally *tally) {
  __shared__ half storage[2];
  volatile half *cells = storage;
  cells[0] = half(1.5f);
  cells[1] = cells[0];
  half sum = cells[0];
  sum += 1.0f;
  cells[0] = __hadd(cells[1], sum);
  sum = cells[0];
  const double wide = sum;
  const int whole = sum;
  CHECK(wide == 4 && whole == 4 && sum && CUDART_ONE_FP16 == half(1));
}

// Within one unit in the last place of the function in double.
#define CHECK_MATH(name, exact)                                                                    \
  CHECK(abs(short(bitsOf(h##name(x)) - bitsOf(T(exact)))) <= 1 &&                                  \
        bitsOf(h2##name(Pair(x, x)).y) == bitsOf(h##name(x)))

template <typename T> __device__ unsigned short bitsOf(T value) {
  unsigned short bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

template <typename T, typename Pair> __global__ void narrowMath(Tally *tally) {
  const T x = (threadIdx.x + 1) / 37.f;
  const double wide = float(x);
  CHECK_MATH(rsqrt, 1 / sqrt(wide));
  CHECK_MATH(exp, exp(wide));
  CHECK_MATH(exp2, exp2(wide));
  CHECK_MATH(exp10, exp10(wide));
  CHECK_MATH(log, log(wide));
  CHECK_MATH(log2, log2(wide));
  CHECK_MATH(log10, log10(wide));
  CHECK_MATH(sin, sin(wide));
  CHECK_MATH(cos, cos(wide));
  CHECK_MATH(tanh, tanh(wide));
}

int main() {
  runChecks(coordinates, dim3(5, 4, 3));
  runChecks(library, 40, 100);
  runChecks(memory, 1);
  runChecks(volatileHalves, 1);
  runChecks(narrowMath<half, half2>, 128);
  runChecks(narrowMath<nv_bfloat16, nv_bfloat162>, 128);
  return verdict();
}
