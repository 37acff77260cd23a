// Kernels that the engine runs one thread at a time, or with its lanes along y.
#include "engine.h"

constexpr unsigned rows = 3 * 70;

unsigned lengthOfRow(unsigned row) { return scramble(row) % 9; }

__global__ void sumLists(const unsigned *starts, const unsigned *items, unsigned *marks,
                         unsigned *sums) {
  const unsigned row = threadInGrid();
  unsigned sum = row;
  if (row % 5 != 0) {
    for (unsigned e = starts[row]; e < starts[row + 1]; ++e) {
      sum += items[e];
      marks[e] = row;
    }
  }
  __syncthreads();
  sums[row] = sum;
}

void checkLists() {
  const Array<unsigned> starts(rows + 1);
  for (unsigned row = 0; row < rows; ++row)
    starts[row + 1] = starts[row] + lengthOfRow(row);
  const Array<unsigned> items(starts[rows], scramble);
  const Array<unsigned> marks(starts[rows]);
  const Array<unsigned> sums(rows);
  sumLists<<<3, 70>>>(starts, items, marks, sums);
  expectEach(sums, [&](unsigned row) {
    return row + (row % 5 != 0 ? sumOfScrambles(starts[row], starts[row + 1]) : 0);
  });
  for (unsigned row = 0; row < rows; ++row)
    for (unsigned e = starts[row]; e < starts[row + 1]; ++e)
      EXPECT_EQ(marks[e], row % 5 != 0 ? row : 0);
}

__global__ void fillByColumns(unsigned *out, unsigned height, unsigned width) {
  const unsigned row = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned column = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < height && column < width)
    out[row * width + column] = blockIdx.x | threadIdx.y << 8 | gridDim.y << 16 | blockDim.x << 24;
}

void checkColumns(dim3 block) {
  constexpr unsigned height = 45, width = 77;
  const dim3 grid((height + block.x - 1) / block.x, (width + block.y - 1) / block.y);
  const Array<unsigned> out(height * width);
  fillByColumns<<<grid, block>>>(out, height, width);
  expectEach(out, [&](unsigned i) {
    return i / width / block.x | i % width % block.y << 8 | grid.y << 16 | block.x << 24;
  });
}

int main() {
  checkLists();
  for (const dim3 block : {dim3(4, 16), dim3(32, 8), dim3(5, 11), dim3(32, 2)})
    checkColumns(block);
  return verdict();
}
