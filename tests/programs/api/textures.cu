// Textures address, filter and convert as a GPU's do, and surfaces write to the same arrays.
#include "../language/on_device.h"
#include "api.h"

#include <cmath>

using Texture = cudaTextureObject_t;

template <typename T>
cudaArray_t arrayOf(std::vector<T> texels, cudaExtent size, unsigned flags = 0) {
  cudaArray_t array;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
  EXPECT_OK(cudaMalloc3DArray(&array, &format, size, flags));
  cudaMemcpy3DParms copy{};
  copy.extent = {size.width, std::max<size_t>(size.height, 1), std::max<size_t>(size.depth, 1)};
  copy.srcPtr = {texels.data(), size.width * sizeof(T), size.width, copy.extent.height};
  copy.dstArray = array;
  copy.kind = cudaMemcpyHostToDevice;
  EXPECT_OK(cudaMemcpy3D(&copy));
  return array;
}

cudaResourceDesc resourceOf(cudaArray_t array) {
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  return resource;
}

Texture textureOf(cudaArray_t array, cudaTextureFilterMode filter,
                  cudaTextureAddressMode mode = cudaAddressModeClamp,
                  cudaTextureReadMode read = cudaReadModeElementType) {
  cudaTextureDesc how{};
  how.addressMode[0] = how.addressMode[1] = how.addressMode[2] = mode;
  how.normalizedCoords = mode == cudaAddressModeWrap || mode == cudaAddressModeMirror;
  how.filterMode = filter;
  how.readMode = read;
  const cudaResourceDesc resource = resourceOf(array);
  Texture texture = 0;
  EXPECT_OK(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
  return texture;
}

struct Read {
  __device__ float operator()(Texture t, int at) const { return tex1Dfetch<float>(t, at); }
  __device__ float operator()(Texture t, float x) const { return tex1D<float>(t, x); }
  __device__ float operator()(Texture t, float x, float y) const { return tex2D<float>(t, x, y); }
  __device__ float operator()(Texture t, float x, float y, float z) const {
    return tex3D<float>(t, x, y, z);
  }
  __device__ float operator()(Texture t, float x, float y, int layer) const {
    return tex2DLayered<float>(t, x, y, layer);
  }
};

struct ReadCube {
  __device__ float operator()(Texture t, float3 d) const {
    return texCubemap<float>(t, d.x, d.y, d.z);
  }
};

template <typename... Operands> float read(Operands... operands) {
  return onDevice<float>(Read{}, operands...);
}

void addressing() {
  const cudaArray_t line = arrayOf<float>({10, 20, 30, 40}, {4, 0, 0});
  const auto point = cudaFilterModePoint;
  EXPECT_EQ(read(textureOf(line, point), 2.99F), 30);
  EXPECT_EQ(read(textureOf(line, point), -5.0F), 10);
  EXPECT_EQ(read(textureOf(line, point), 9.0F), 40);
  EXPECT_EQ(read(textureOf(line, point, cudaAddressModeBorder), 4.0F), 0);
  EXPECT_EQ(read(textureOf(line, point, cudaAddressModeWrap), 1.3F), 20);
  EXPECT_EQ(read(textureOf(line, point, cudaAddressModeWrap), -0.1F), 40);
  EXPECT_EQ(read(textureOf(line, point, cudaAddressModeMirror), 1.3F), 30);
}

void filtering() {
  const auto linear = cudaFilterModeLinear;
  const cudaArray_t line = arrayOf<float>({0, 256}, {2, 0, 0});
  EXPECT_EQ(read(textureOf(line, linear), 1.0F), 128);
  // Weights have eight bits.
  EXPECT_EQ(read(textureOf(line, linear), 0.8F), 77);
  EXPECT_EQ(read(textureOf(line, linear, cudaAddressModeWrap), 0.0F), 128);
  const cudaArray_t strip = arrayOf<float>({0, 256}, {2, 1, 0});
  EXPECT_EQ(read(textureOf(strip, linear, cudaAddressModeBorder), 2.0F, 0.5F), 128);
  const std::vector<float> corners = {0, 8, 16, 24, 32, 40, 48, 56};
  EXPECT_EQ(read(textureOf(arrayOf(corners, {2, 4, 0}), linear), 0.75F, 2.0F), 26);
  EXPECT_EQ(read(textureOf(arrayOf(corners, {2, 2, 2}), linear), 1.0F, 1.0F, 0.75F), 20);
  EXPECT_EQ(read(textureOf(arrayOf(corners, {2, 2, 2}, cudaArrayLayered), linear), 1.0F, 0.5F, 1),
            36);
}

void formatsAndShapes() {
  const auto point = cudaFilterModePoint;
  const auto clamp = cudaAddressModeClamp;
  const auto scaled = cudaReadModeNormalizedFloat;
  EXPECT(std::abs(
             read(textureOf(arrayOf<unsigned char>({51}, {1, 0, 0}), point, clamp, scaled), 0.0F) -
             0.2F) < 1e-6F);
  EXPECT_EQ(read(textureOf(arrayOf<short>({-32768}, {1, 0, 0}), point, clamp, scaled), 0.0F), -1);
  const Texture cube =
      textureOf(arrayOf<float>({0, 1, 2, 3, 4, 5}, {1, 1, 6}, cudaArrayCubemap), point);
  EXPECT_EQ(onDevice<float>(ReadCube{}, cube, float3{0.1F, -2, 0.3F}), 3);
  EXPECT_EQ(onDevice<float>(ReadCube{}, cube, float3{0.1F, 0, 0.3F}), 4);

  cudaResourceDesc memory{};
  memory.resType = cudaResourceTypeLinear;
  memory.res.linear = {upload<float>({7, 8, 9}), cudaCreateChannelDesc<float>(), 12};
  const cudaTextureDesc plain{};
  Texture flat = 0;
  EXPECT_OK(cudaCreateTextureObject(&flat, &memory, &plain, nullptr));
  EXPECT_EQ(read(flat, 2), 9);
  EXPECT_EQ(read(flat, 3), 0);
  EXPECT_OK(cudaDestroyTextureObject(flat));
}

__global__ void transposeSurface(cudaSurfaceObject_t surface) {
  const float value = surf2Dread<float>(surface, threadIdx.x * 4, threadIdx.y);
  __syncthreads();
  surf2Dwrite(value, surface, threadIdx.y * 4, threadIdx.x);
  surf2Dwrite(-1.0F, surface, 400, 0, cudaBoundaryModeZero);
}

void surfaces() {
  const cudaArray_t array = arrayOf<float>({1, 2, 3, 4}, {2, 2, 0}, cudaArraySurfaceLoadStore);
  const cudaResourceDesc resource = resourceOf(array);
  cudaSurfaceObject_t surface = 0;
  EXPECT_OK(cudaCreateSurfaceObject(&surface, &resource));
  transposeSurface<<<1, dim3(2, 2)>>>(surface);
  std::vector<float> texels(4);
  EXPECT_OK(cudaMemcpy2DFromArray(texels.data(), 8, array, 0, 0, 8, 2, cudaMemcpyDeviceToHost));
  EXPECT(texels == std::vector<float>{1, 3, 2, 4});
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaMemcpy2DFromArray(texels.data(), 8, array, 0, 1, 8, 2,
                                                              cudaMemcpyDeviceToHost));
  EXPECT_OK(cudaFreeArray(array));
}

int main() {
  addressing();
  filtering();
  formatsAndShapes();
  surfaces();
  return verdict();
}
