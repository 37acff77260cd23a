// What the engine gains from buffers that lie apart must not be assumed of those that do not.
#include "engine.h"

__global__ void accumulate(unsigned *sums, const unsigned *terms, int count) {
  for (int k = 0; k < count; ++k)
    sums[threadIdx.x * 16] += terms[threadIdx.x * 16 + k % 2];
}

void checkAccumulation() {
  for (const int count : {0, 1, 7}) {
    const Array<unsigned> sums(40 * 16, scramble);
    const Array<unsigned> terms(40 * 16, [](unsigned i) { return i; });
    accumulate<<<1, 40>>>(sums, terms, count);
    expectEach(sums,
               [&](unsigned i) { return scramble(i) + (i % 16 == 0 ? count * i + count / 2 : 0); });
  }
  // The same kernel, now reading its own sums.
  const Array<unsigned> both(40 * 16, [](unsigned) { return 1; });
  accumulate<<<1, 40>>>(both, both, 3);
  expectEach(both, [](unsigned i) { return i % 16 == 0 ? 6 : 1; });
}

template <typename T> __global__ void runningSums(T *out, const T *in, unsigned pitch, int shift) {
  const unsigned row = threadInGrid();
  T sum = 0;
  for (unsigned k = 0; k < row % pitch; ++k)
    out[row * (pitch + 1) + k + shift] = sum += in[row * (pitch + 1) + k];
}

template <typename T> void checkRows(bool inPlace) {
  constexpr unsigned rows = 3 * 37, pitch = 14, size = rows * (pitch + 1);
  const auto first = [](unsigned i) { return T(scramble(i) % 2); };
  const Array<T> in(size, first);
  const Array<T> out(size, first);
  // In place, each trip reads what the one before it wrote.
  runningSums<T><<<3, 37>>>(out, inPlace ? out : in, pitch, 1);
  const Array<T> want(size, first);
  for (unsigned row = 0; row < rows; ++row) {
    T sum = 0;
    for (unsigned k = 0, i = row * (pitch + 1); k < row % pitch; ++k, ++i)
      want[i + 1] = sum += inPlace ? want[i] : first(i);
  }
  expectEach(out, [&](unsigned i) { return want[i]; });
}

int main() {
  checkAccumulation();
  for (const bool inPlace : {false, true}) {
    checkRows<unsigned char>(inPlace);
    checkRows<float>(inPlace);
    checkRows<double>(inPlace);
  }
  return verdict();
}
