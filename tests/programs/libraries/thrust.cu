// NVIDIA's own Thrust, CUB and libcu++, whose inline PTX and waits between blocks test much of
// ours.
#include "../expect.h"

#include <algorithm>
#include <cub/block/block_reduce.cuh>
#include <cuda/atomic>
#include <numeric>
#include <random>
#include <thrust/device_vector.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

__global__ void addUp(const int *values, int *total) {
  using Reduce = cub::BlockReduce<int, 100>;
  __shared__ Reduce::TempStorage room;
  const int sum = Reduce(room).Sum(values[blockIdx.x * 100 + threadIdx.x]);
  if (threadIdx.x == 0)
    cuda::atomic_ref<int, cuda::thread_scope_device>(*total) += sum;
}

int main() {
  std::mt19937 random(1);
  std::vector<int> values(20000);
  for (int &value : values)
    value = int(random() % 2000) - 1000;
  thrust::device_vector<int> onDevice = values, total(1);
  addUp<<<200, 100>>>(onDevice.data().get(), total.data().get());
  EXPECT_EQ(int(total[0]), std::accumulate(values.begin(), values.end(), 0));

  thrust::sort(onDevice.begin(), onDevice.end());
  thrust::inclusive_scan(onDevice.begin(), onDevice.end(), onDevice.begin());
  std::sort(values.begin(), values.end());
  std::partial_sum(values.begin(), values.end(), values.begin());
  std::vector<int> got(values.size());
  thrust::copy(onDevice.begin(), onDevice.end(), got.begin());
  EXPECT(got == values);
  return verdict();
}
