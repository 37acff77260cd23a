// What CUDA has dropped, and old programs use.
#include "../api/api.h"

#include <cutil.h>

texture<float, 1, cudaReadModeElementType> line;
texture<int2, 2> plane;
__constant__ int named[3];

__global__ void gather(float *out) {
  out[threadIdx.x] = tex1Dfetch(line, 3 - threadIdx.x) + tex2D(plane, threadIdx.x, 9).y +
                     __shfl(float(threadIdx.x), 2) * __popc(__ballot(threadIdx.x != 0));
}

int main(int argc, char **argv) {
  CUT_DEVICE_INIT(argc, argv);
  size_t bytes = 0;
  EXPECT_OK(cudaGetSymbolSize(&bytes, "named"));
  EXPECT_EQ(bytes, sizeof named);
  EXPECT_REFUSED(cudaErrorInvalidSymbol, cudaGetSymbolSize(&bytes, "unnamed"));
  unsigned timer = 0;
  CUT_SAFE_CALL(cutCreateTimer(&timer));
  cutStartTimer(timer);
  CUDA_SAFE_CALL(cudaBindTexture(nullptr, line, upload<float>({1, 2, 3, 4}), 16));
  const int2 texels[] = {{0, 10}, {0, 20}, {0, 100}, {0, 200}};
  cudaArray *array;
  CUDA_SAFE_CALL(cudaMallocArray(&array, &plane.channelDesc, 2, 2))
  CUDA_SAFE_CALL(cudaMemcpyToArray(array, 0, 0, texels, sizeof texels, cudaMemcpyHostToDevice))
  CUDA_SAFE_CALL(cudaBindTextureToArray(plane, array));
  float *out = allocate<float>(4);
  gather<<<1, 4>>>(out);
  CUT_CHECK_ERROR("gather");
  EXPECT_OK(cudaThreadSynchronize());
  EXPECT(download(out, 4) == std::vector<float>{110, 209, 208, 207});
  EXPECT_OK(cudaUnbindTexture(line));
  cutStopTimer(timer);
  EXPECT(cutGetTimerValue(timer) > 0);
  return verdict();
}
