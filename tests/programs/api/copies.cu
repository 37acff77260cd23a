// Copies and fills of every shape move the right bytes, and a bad one moves none.
#include "api.h"

#include <numeric>

using Bytes = std::vector<unsigned char>;

__constant__ int table[4] = {1, 2, 3, 4};
__device__ int total;
__managed__ int counters[2] = {5, 6};

__global__ void sumTable() {
  total = table[0] + table[1] + table[2] + table[3];
  ++counters[1];
}

Bytes counting(size_t count) {
  Bytes bytes(count);
  std::iota(bytes.begin(), bytes.end(), 0);
  return bytes;
}

void plainCopies() {
  const Bytes source = counting(100);
  Bytes back(100);
  auto *first = allocate<unsigned char>(100), *second = allocate<unsigned char>(100);
  EXPECT_OK(cudaMemcpy(first, source.data(), 100, cudaMemcpyDefault));
  EXPECT_OK(cudaMemcpy(second, first, 50, cudaMemcpyDeviceToDevice));
  EXPECT_OK(cudaMemcpyPeer(second + 50, 0, first + 50, 0, 50));
  EXPECT_OK(cudaMemcpyAsync(back.data(), second, 100, cudaMemcpyDeviceToHost));
  EXPECT(back == source); // A copy to pageable memory is done when the call returns.
  EXPECT_OK(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));

  const auto invalid = cudaErrorInvalidValue;
  const Bytes other(200, 7);
  EXPECT_REFUSED(invalid, cudaMemcpy(first, other.data(), 101, cudaMemcpyHostToDevice));
  EXPECT_REFUSED(invalid, cudaMemcpy(first, nullptr, 4, cudaMemcpyHostToDevice));
  EXPECT_REFUSED(invalid, cudaMemcpy(back.data(), other.data(), 4, cudaMemcpyHostToDevice));
  EXPECT_REFUSED(invalid, cudaMemcpy(back.data(), first, 4, cudaMemcpyHostToDevice));
  EXPECT_REFUSED(invalid, cudaMemset(first, 0, 101));
  EXPECT_REFUSED(invalid, cudaMemset(back.data(), 0, 4));
  EXPECT_REFUSED(cudaErrorInvalidMemcpyDirection, cudaMemcpy(first, second, 4, cudaMemcpyKind(7)));
  EXPECT_REFUSED(cudaErrorInvalidDevice, cudaMemcpyPeer(first, 9, second, 0, 4));
  EXPECT_OK(cudaFree(second));
  EXPECT_REFUSED(invalid, cudaMemcpy(back.data(), second, 4, cudaMemcpyDeviceToHost));
#ifdef __CROSSLANE__
  void *wild = reinterpret_cast<void *>(0x123456);
  EXPECT_REFUSED(invalid, cudaMemcpy(first, wild, 4, cudaMemcpyHostToDevice));
  EXPECT_REFUSED(invalid, cudaMemcpy(wild, first, 4, cudaMemcpyDefault));
  EXPECT_REFUSED(invalid, cudaMemcpy(const_cast<char *>("fixed"), first, 4, cudaMemcpyDefault));
  EXPECT_REFUSED(invalid, cudaMemcpy(back.data(), other.data(), SIZE_MAX, cudaMemcpyHostToHost));
#endif
  EXPECT(download(first, 100) == source && back == source);
}

void planes() {
  constexpr size_t width = 5, height = 3;
  const Bytes source = counting(7 * height);
  unsigned char *plane = nullptr;
  size_t pitch = 0;
  EXPECT_OK(cudaMallocPitch(&plane, &pitch, width, height));
  EXPECT(pitch >= width && pitch % 256 == 0);
  EXPECT_OK(cudaMemcpy2D(plane, pitch, source.data(), 7, width, height, cudaMemcpyHostToDevice));
  EXPECT_OK(cudaMemset2D(plane + pitch + 1, pitch, 0x163, 2, 2));
  Bytes back(width * height);
  EXPECT_OK(cudaMemcpy2D(back.data(), width, plane, pitch, width, height, cudaMemcpyDeviceToHost));
  EXPECT(back == Bytes{0, 1, 2, 3, 4, 7, 99, 99, 10, 11, 14, 99, 99, 17, 18});

  EXPECT_REFUSED(cudaErrorInvalidPitchValue,
                 cudaMemcpy2D(plane, pitch, source.data(), 4, width, 2, cudaMemcpyHostToDevice));
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaMemset2D(plane, pitch, 0, width, height + 1));
}

void boxes() {
  Bytes source = counting(4 * 3 * 2), back(2 * 2 * 2);
  cudaPitchedPtr box;
  EXPECT_OK(cudaMalloc3D(&box, make_cudaExtent(6, 5, 4)));
  EXPECT(box.xsize == 6 && box.ysize == 5);
  EXPECT_OK(cudaMemset3D(box, 200, make_cudaExtent(6, 5, 4)));

  cudaMemcpy3DParms in{};
  in.srcPtr = make_cudaPitchedPtr(source.data(), 4, 4, 3);
  in.dstPtr = box;
  in.dstPos = make_cudaPos(1, 2, 1);
  in.extent = make_cudaExtent(4, 3, 2);
  in.kind = cudaMemcpyHostToDevice;
  EXPECT_OK(cudaMemcpy3D(&in));

  cudaMemcpy3DParms out{};
  out.srcPtr = box;
  out.srcPos = make_cudaPos(4, 3, 1);
  out.dstPtr = make_cudaPitchedPtr(back.data(), 2, 2, 2);
  out.extent = make_cudaExtent(2, 2, 2);
  out.kind = cudaMemcpyDeviceToHost;
  EXPECT_OK(cudaMemcpy3DAsync(&out));
  EXPECT_OK(cudaDeviceSynchronize());
  EXPECT(back == Bytes{7, 200, 11, 200, 19, 200, 23, 200});

  in.dstPos.z = 3;
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaMemcpy3D(&in));
}

void symbols() {
  const int tens[2] = {10, 20};
  int sum = 0;
  size_t size = 0;
  EXPECT_OK(cudaMemcpyToSymbol(table, tens, sizeof tens, sizeof(int)));
  sumTable<<<1, 1>>>();
  EXPECT_OK(cudaMemcpyFromSymbol(&sum, total, sizeof sum));
  EXPECT_EQ(sum, 35);
  void *address = nullptr;
  EXPECT_OK(cudaGetSymbolAddress(&address, total));
  EXPECT_EQ(download(static_cast<int *>(address)), 35);
  EXPECT_OK(cudaGetSymbolSize(&size, table));
  EXPECT_EQ(size, sizeof table);

  EXPECT_REFUSED(cudaErrorInvalidValue, cudaMemcpyToSymbol(table, tens, 8, 12));
  EXPECT_REFUSED(cudaErrorInvalidSymbol, cudaMemcpyToSymbol(sum, tens, 4));
  EXPECT_REFUSED(cudaErrorInvalidSymbol, cudaMemcpyToSymbol("table", tens, 4));
  EXPECT_REFUSED(cudaErrorInvalidMemcpyDirection,
                 cudaMemcpyToSymbol(table, tens, 4, 0, cudaMemcpyDeviceToHost));

  EXPECT(counters[0] == 5 && counters[1] == 7);
  EXPECT_OK(cudaMemcpyToSymbol(counters, tens, sizeof tens));
  EXPECT_OK(cudaDeviceSynchronize());
  EXPECT_EQ(counters[1], 20);
}

int main() {
  plainCopies();
  planes();
  boxes();
  symbols();
  return verdict();
}
