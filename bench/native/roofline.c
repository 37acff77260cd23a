// Measures what the cores can do at best, with native loops. It prints, as JSON, the seconds for
// one float operation and for one byte to or from memory.
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#ifdef __AVX512F__
enum { lanes = 16 };
#else
enum { lanes = 8 };
#endif
typedef float Vector __attribute__((vector_size(lanes * sizeof(float))));

// Enough chains to hide a multiply-add's latency, and few enough for sixteen registers.
enum { chains = 12, steps = 1 << 21 };
enum { arrayBytes = 128 << 20, count = arrayBytes / sizeof(Vector), hugePage = 2 << 20 };

static Vector *a, *b, *c;
static volatile float factor = 0.5f;
static _Thread_local volatile Vector sink;

// Each loop returns how many operations it did, or how many bytes it had to move.

static double multiplyAdd(void) {
#pragma omp parallel
  {
    const float scale = factor;
    Vector values[chains];
    for (int chain = 0; chain < chains; ++chain)
      values[chain] = sink;
    for (int step = 0; step < steps; ++step)
      for (int chain = 0; chain < chains; ++chain)
        values[chain] = values[chain] * scale + scale;
    for (int chain = 0; chain < chains; ++chain)
      sink = values[chain];
  }
  return 2.0 * lanes * chains * steps * omp_get_max_threads();
}

static double readOnly(void) {
#pragma omp parallel
  {
    Vector sum = {0};
#pragma omp for
    for (int i = 0; i < count; ++i)
      sum += a[i] + b[i] + c[i];
    sink = sum;
  }
  return 3.0 * arrayBytes;
}

static double updateInPlace(void) {
#pragma omp parallel for
  for (int i = 0; i < count; ++i)
    a[i] += b[i];
  return 3.0 * arrayBytes;
}

static double writePastCache(void) {
#pragma omp parallel for
  for (int i = 0; i < count; ++i)
    __builtin_nontemporal_store(b[i] + c[i], &a[i]);
  return 3.0 * arrayBytes;
}

static double bestSecondsForOne(double (*loop)(void)) {
  double best = INFINITY;
  for (int run = 0; run < 9; ++run) {
    const double start = omp_get_wtime();
    const double amount = loop();
    best = fmin(best, (omp_get_wtime() - start) / amount);
  }
  return best;
}

/// Each thread touches first the pages that it will use, which places them near it.
static Vector *makeArray(void) {
  Vector *array = aligned_alloc(hugePage, arrayBytes);
  if (array == NULL) {
    fputs("out of memory\n", stderr);
    exit(1);
  }
  madvise(array, arrayBytes, MADV_HUGEPAGE);
#pragma omp parallel for
  for (int i = 0; i < count; ++i)
    array[i] = (Vector){1};
  return array;
}

int main(void) {
  a = makeArray();
  b = makeArray();
  c = makeArray();
  printf("{\"operation\": %g, \"read\": %g, \"update\": %g, \"write\": %g}\n",
         bestSecondsForOne(multiplyAdd), bestSecondsForOne(readOnly),
         bestSecondsForOne(updateInPlace), bestSecondsForOne(writePastCache));
}
