// Kernels from lambdas, and memory for them.
#pragma once

#include "api/libraries/Numbers.cuh"

#include <algorithm>
#include <vector>

namespace crosslane::libraries {

struct Box {
  Index x = 1, y = 1, z = 1;
};

template <typename Body> __global__ void eachPoint(Box first, Box end, Body body) {
  const Index x = first.x + (blockIdx.x * blockDim.x + threadIdx.x);
  const Index y = first.y + (blockIdx.y * blockDim.y + threadIdx.y);
  if (x < end.x && y < end.y)
    body(x, y, first.z + blockIdx.z);
}

/// Unlike `<<<...>>>`, it gives its own error, and leaves an earlier one of the program's alone.
template <typename... Parameters>
void launch(cudaStream_t stream, void (*kernel)(Parameters...), dim3 grid, dim3 block,
            std::type_identity_t<Parameters>... arguments) {
  void *pointers[] = {&arguments...};
  check(cudaLaunchKernel(kernel, grid, block, pointers, 0, stream));
}

/// Calls `body(x, y, z)` for each point of the box. Neighbours along x run together.
template <typename Body> void forEach(cudaStream_t stream, Box size, Body body) {
  // Each shape is a build on the CPU, so there are few.
  const Index width = size.x > 128 || size.y == 1 ? 256 : size.x > 8 ? 16 : 2;
  const Index height = 256 / width;
  constexpr Index mostBlocks = 65535;
  const Box step = {Index(1) << 30, height * mostBlocks, mostBlocks};
  for (Index z = 0; z < size.z; z += step.z)
    for (Index y = 0; y < size.y; y += step.y)
      for (Index x = 0; x < size.x; x += step.x)
        launch(stream, eachPoint<Body>,
               dim3((std::min(size.x - x, step.x) + width - 1) / width,
                    (std::min(size.y - y, step.y) + height - 1) / height,
                    std::min(size.z - z, step.z)),
               dim3(width, height), {x, y, z}, size, body);
}

/// Calls `body(index)`.
template <typename Body> void forEach(cudaStream_t stream, Index count, Body body) {
  forEach(stream, Box{count}, [=] __device__(Index x, Index, Index) { body(x); });
}

/// Device memory for the work that is queued while it lives.
template <typename T> class Scratch {
public:
  Scratch(cudaStream_t stream, Index count) : stream(stream) {
    check(cudaMallocAsync(&data, count * sizeof(T), stream));
  }
  Scratch(const Scratch &) = delete;
  ~Scratch() { cudaFreeAsync(data, stream); }

  T *data = nullptr;

private:
  cudaStream_t stream;
};

/// Either side may be any memory. It waits.
inline void copyNow(cudaStream_t stream, void *to, const void *from, size_t bytes) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream));
  check(cudaStreamSynchronize(stream));
}

template <typename T> std::vector<T> download(cudaStream_t stream, const void *from, Index count) {
  std::vector<T> values(count);
  copyNow(stream, values.data(), from, count * sizeof(T));
  return values;
}

template <typename T> void upload(cudaStream_t stream, void *to, const std::vector<T> &values) {
  copyNow(stream, to, values.data(), values.size() * sizeof(T));
}

constexpr unsigned reducingThreads = 256;

/// Gives `finish(block, total)` the sum of its share of the terms. A Sum's default is nothing.
template <typename Term, typename Finish>
__global__ void reduceBlocks(Index count, Index perBlock, Term term, Finish finish) {
  using Sum = decltype(term(0));
  __shared__ alignas(Sum) char room[reducingThreads * sizeof(Sum)];
  Sum *sums = reinterpret_cast<Sum *>(room);
  Sum own = Sum();
  const Index end = min(count, (blockIdx.x + 1) * perBlock);
  for (Index start = blockIdx.x * perBlock; start < end; start += reducingThreads)
    if (start + threadIdx.x < end)
      own = own + term(start + threadIdx.x);
  sums[threadIdx.x] = own;
  for (unsigned half = reducingThreads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half)
      sums[threadIdx.x] = sums[threadIdx.x] + sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0)
    finish(blockIdx.x, sums[0]);
}

/// Calls `finish(total, place)` on the device, to write a result of `bytes` that belongs at
/// `result`. The order of the sum depends on the count alone.
template <typename Term, typename Finish>
void reduce(cudaStream_t stream, Index count, Term term, void *result, size_t bytes,
            bool isOnDevice, Finish finish) {
  using Sum = decltype(term(0));
  require(result != nullptr);
  const Index perBlock = std::max<Index>(32, count / reducingThreads / 1024) * reducingThreads;
  const Index blocks = std::max<Index>((count + perBlock - 1) / perBlock, 1);
  const Scratch<Sum> room(stream, blocks + 4);
  Sum *partial = room.data;
  void *place = isOnDevice ? result : partial + blocks;
  const auto keep = [=] ANYWHERE(unsigned block, Sum sum) { partial[block] = sum; };
  const auto kept = [=] ANYWHERE(Index block) { return partial[block]; };
  const auto end = [=] ANYWHERE(unsigned, Sum sum) { finish(sum, place); };
  launch(stream, reduceBlocks<Term, decltype(keep)>, blocks, reducingThreads, count, perBlock, term,
         keep);
  launch(stream, reduceBlocks<decltype(kept), decltype(end)>, 1, reducingThreads, blocks, blocks,
         kept, end);
  if (!isOnDevice)
    copyNow(stream, result, place, bytes);
}

} // namespace crosslane::libraries
