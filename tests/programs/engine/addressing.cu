// Indices that look consecutive but wrap, and inactive lanes whose accesses would fault.
#include "engine.h"

#include <sys/mman.h>

constexpr size_t page = 4096;
constexpr size_t fourGiB = size_t{1} << 32;

/// Address space in which any access faults, but to the pages that are opened.
class Reservation {
public:
  explicit Reservation(size_t bytes)
      : start(static_cast<unsigned char *>(
            mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
    EXPECT(start != MAP_FAILED);
  }

  unsigned char *openPage(size_t offset) const {
    EXPECT_EQ(mprotect(start + offset, page, PROT_READ | PROT_WRITE), 0);
    EXPECT_EQ(cudaHostRegister(start + offset, page, cudaHostRegisterMapped), cudaSuccess);
    return start + offset;
  }

private:
  unsigned char *start;
};

template <typename Index>
__global__ void readAtWrappingIndex(const unsigned *in, unsigned first, unsigned *out) {
  out[threadIdx.x] = in[Index(first + threadIdx.x)];
}

template <typename Index> void checkNarrowIndex(unsigned first) {
  const Array<unsigned> in(1 << 17, scramble);
  const Array<unsigned> out(64);
  const unsigned *middle = in + (1 << 16);
  readAtWrappingIndex<Index><<<1, 64>>>(middle, first, out);
  expectEach(out, [&](unsigned t) { return middle[Index(first + t)]; });
}

template <typename Index>
__global__ void bumpAtWrappingIndex(unsigned char *bytes, unsigned first) {
  bytes[Index(first + threadIdx.x)] += threadIdx.x + 1;
}

// Thread 13 and those after it land 4 GiB below their neighbours.
void checkWideIndices() {
  const Reservation space(fourGiB + 2 * page);
  unsigned char *low = space.openPage(page);
  const unsigned char *high = space.openPage(fourGiB) + page;
  bumpAtWrappingIndex<unsigned><<<1, 64>>>(low, -13u);
  bumpAtWrappingIndex<int><<<1, 64>>>(low + fourGiB / 2, (1u << 31) - 13);
  finish();
  for (int t = 0; t < 64; ++t)
    EXPECT_EQ(t < 13 ? high[t - 13] : low[t - 13], 2 * (t + 1));
}

template <typename T> __global__ void bumpWithinBounds(T *data, int size, int stride) {
  const int i = (int(threadInGrid()) - 5) * stride;
  if (i >= 0 && i < size)
    data[i] += 1;
  const int mirrored = size - 1 - i;
  if (mirrored >= 0 && mirrored < size && data[mirrored] > 100)
    data[mirrored] = 0;
}

// Lanes just before the page and just after it are inactive, and their addresses are unmapped.
template <typename T> void checkEdgesOfPage() {
  T *data = reinterpret_cast<T *>(Reservation(3 * page).openPage(page));
  constexpr int size = page / sizeof(T);
  for (const int stride : {1, 2})
    bumpWithinBounds<<<size / 64 + 1, 64>>>(data, size, stride);
  finish();
  for (int i = 0; i < size; ++i)
    EXPECT_EQ(data[i], T(2 - i % 2));
}

struct Node {
  const Node *next;
  unsigned value;
};

__global__ void walkLists(const Node *nodes, unsigned *out) {
  unsigned sum = 0;
  for (const Node *node = &nodes[threadIdx.x]; node; node = node->next)
    sum += node->value;
  out[threadIdx.x] = sum;
}

void checkNullEndsOfLists() {
  const Array<Node> nodes(50);
  for (unsigned i = 0; i < nodes.size; ++i)
    nodes[i] = {i % 9 == 0 ? nullptr : &nodes[i - 1], scramble(i)};
  const Array<unsigned> out(50);
  walkLists<<<1, 50>>>(nodes, out);
  expectEach(out, [](unsigned i) { return sumOfScrambles(i - i % 9, i + 1); });
}

// No lane takes these branches, so not even their uniform accesses may happen.
__global__ void guardBadOperations(unsigned *null, unsigned never, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned result = t;
  if (t > never)
    result += *null;
  if (t == never)
    atomicAdd(null, 1);
  for (unsigned k = never; k < t; ++k)
    null[k] = 1;
  if (t + 1 == never)
    __trap();
  const int divisor = int(t % 3) - 1;
  if (divisor > 0)
    result += int(0x80000000u + t / 64) / divisor;
  unsigned local[4] = {1, 2, 3, 4};
  const unsigned wild = t % 2 ? t % 4 : scramble(t) | 1u << 30;
  if (wild < 4)
    result += local[wild]++;
  out[t] = result + local[1];
}

int main() {
  checkNarrowIndex<unsigned char>(250);
  checkNarrowIndex<signed char>(101);
  checkNarrowIndex<unsigned short>(65500);
  checkNarrowIndex<short>(32767);
  checkWideIndices();
  checkEdgesOfPage<unsigned char>();
  checkEdgesOfPage<float>();
  checkEdgesOfPage<double>();
  checkNullEndsOfLists();

  const Array<unsigned> out(60);
  guardBadOperations<<<1, 60>>>(nullptr, 1000, out);
  expectEach(out, [](unsigned t) {
    return t + (t % 3 == 2 ? 0x80000000u : 0) + (t % 2 ? t % 4 + 1 : 0) + (t % 4 == 1 ? 3 : 2);
  });
  return verdict();
}
