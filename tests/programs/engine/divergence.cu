// Threads that take different paths each get the result of their own.
#include "engine.h"

__host__ __device__ unsigned collatzSteps(unsigned i) {
  unsigned steps = 0;
  for (unsigned n = i + 1; n != 1; ++steps)
    n = n % 2 ? 3 * n + 1 : n / 2;
  return steps;
}

__host__ __device__ unsigned nestedLoopsWithEveryExit(unsigned i) {
  unsigned sum = 0;
  for (unsigned a = 0; a < i % 7; ++a) {
    for (unsigned b = 0; b < 6; ++b) {
      const unsigned r = scramble(i * 64 + a * 8 + b);
      if (r % 5 == 0)
        continue;
      if (r % 7 == 0)
        break;
      if (r % 41 == 0)
        return sum ^ (a << 8 | b);
      unsigned c = r % 4;
      do
        sum = sum * 3 + c;
      while (c-- != 0);
    }
    if (sum % 11 == 0)
      break;
    sum += a;
  }
  return ~sum;
}

// Within the loop `trip` and `power` are the same in every lane; after it they are not.
__host__ __device__ unsigned uniformValuesLeaveDivergentLoop(unsigned i) {
  unsigned trip = 0;
  unsigned power = 1;
  while (scramble(i + trip * 1000) % 6 != 0) {
    ++trip;
    power *= 3;
  }
  unsigned sum = 0;
  for (unsigned k = 0; k < trip; ++k)
    sum += power;
  return sum + trip;
}

__host__ __device__ unsigned switchWithFallThrough(unsigned i) {
  unsigned x = i;
  for (unsigned trip = 0; trip < 5; ++trip) {
    switch (scramble(x) % 9) {
    case 0:
      x += 7;
      [[fallthrough]];
    case 1:
    case 2:
      x *= 5;
      break;
    case 3:
      x ^= 0x55;
      continue;
    case 5:
      return x + trip;
    case 6:
      while (x % 4 != 0)
        ++x;
      [[fallthrough]];
    default:
      x = x >> 1 | x << 31;
    }
    x += trip;
  }
  return x;
}

__host__ __device__ unsigned gotoOutOfNestedLoops(unsigned i) {
  unsigned a = 0;
  unsigned b = 0;
  for (a = 0; a < 5; ++a)
    for (b = 0; b < 5; ++b) {
      const unsigned r = scramble(i * 25 + a * 5 + b) % 40;
      if (r == 0)
        goto first;
      if (r == 1)
        goto second;
    }
  return 9999;
first:
  a += 50;
second:
  return a * 10 + b;
}

__host__ __device__ unsigned loopWithTwoEntries(unsigned i) {
  unsigned x = i;
  unsigned fuel = i % 6;
  if (scramble(i) & 1)
    goto middle;
top:
  x = x * 3 + 1;
middle:
  x ^= x >> 3;
  if (fuel-- != 0)
    goto top;
  return x;
}

__host__ __device__ unsigned stateMachineOfGotos(unsigned i) {
  unsigned x = scramble(i);
  unsigned fuel = 12;
  if (x % 3 == 0)
    goto green;
  if (x % 3 == 1)
    goto blue;
red:
  x = scramble(x + 1);
  if (--fuel == 0)
    return x;
  if (x & 4)
    goto blue;
green:
  x = scramble(x + 2);
  if (--fuel == 0 || x % 16 == 0)
    return x + fuel;
  if (x & 8)
    goto red;
blue:
  x = scramble(x + 3);
  if (--fuel == 0)
    return ~x;
  if (x & 16)
    goto green;
  goto red;
}

__host__ __device__ unsigned duffsDevice(unsigned i) {
  const unsigned count = i % 13 + 1;
  unsigned rounds = (count + 2) / 3;
  unsigned x = i;
  switch (count % 3) {
  case 0:
    do {
      x = x * 5 + 1;
      [[fallthrough]];
    case 2:
      x = x * 7 + 2;
      [[fallthrough]];
    case 1:
      x = x * 11 + 3;
    } while (--rounds != 0);
  }
  return x;
}

__host__ __device__ unsigned shortCircuitsSkipSideEffects(unsigned i) {
  unsigned calls = 0;
  const auto test = [&](unsigned bit) {
    calls = calls * 8 + bit;
    return (i >> bit & 1) != 0;
  };
  const bool result = (test(1) && test(2)) || (!test(3) && (test(4) || test(5)));
  return calls * 2 + result;
}

__host__ __device__ unsigned insertionSortOfPrivateArray(unsigned i) {
  unsigned short keys[9];
  const unsigned count = i % 9 + 1;
  for (unsigned k = 0; k < count; ++k) {
    const unsigned short key = scramble(i * 9 + k);
    unsigned short *hole = keys + k;
    for (; hole != keys && hole[-1] > key; --hole)
      *hole = hole[-1];
    *hole = key;
  }
  unsigned digest = 0;
  for (unsigned k = 0; k < count; ++k)
    digest = digest * 31 + keys[k];
  return digest;
}

// A store to one address from a branch that few lanes take, or none.
__global__ void storeFromFewLanes(unsigned *out, unsigned chosen) {
  if (threadIdx.x == chosen + blockIdx.x * 30)
    out[blockIdx.x] = threadIdx.x + 1;
}

int main() {
  expectAsOnHost<collatzSteps>();
  expectAsOnHost<nestedLoopsWithEveryExit>();
  expectAsOnHost<uniformValuesLeaveDivergentLoop>();
  expectAsOnHost<switchWithFallThrough>();
  expectAsOnHost<gotoOutOfNestedLoops>();
  expectAsOnHost<loopWithTwoEntries>();
  expectAsOnHost<stateMachineOfGotos>();
  expectAsOnHost<duffsDevice>();
  expectAsOnHost<shortCircuitsSkipSideEffects>();
  expectAsOnHost<insertionSortOfPrivateArray>();

  const Array<unsigned> out(5);
  storeFromFewLanes<<<5, 70>>>(out, 5);
  expectEach(out, [](unsigned block) { return block < 3 ? 6 + block * 30 : 0; });
  return verdict();
}
