#include "api/cuda/Arrays.h"

#include "api/cuda/HandleTable.h"
#include "api/cuda/Immortal.h"

namespace crosslane::cuda {
namespace {

struct Mipmap {
  int ordinal = currentOrdinal;
  std::vector<cudaArray_t> levels;
};

auto &arrays() {
  usableDevice();
  return immortal<HandleTable<cudaArray_const_t, Array, cudaErrorInvalidResourceHandle>>();
}

auto &mipmaps() {
  usableDevice();
  return immortal<
      HandleTable<cudaMipmappedArray_const_t, Mipmap, cudaErrorInvalidResourceHandle>>();
}

void checkShape(const cudaExtent &extent, unsigned flags) {
  checkFlags(flags, cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap |
                        cudaArrayTextureGather);
  const bool isLayered = (flags & cudaArrayLayered) != 0;
  check(extent.width != 0 && std::max({extent.width, extent.height, extent.depth}) <= 1 << 17);
  check(isLayered ? extent.depth != 0 : extent.height != 0 || extent.depth == 0);
  if ((flags & cudaArrayCubemap) != 0)
    check(extent.width == extent.height && (isLayered ? extent.depth % 6 == 0 : extent.depth == 6));
}

void release(cudaArray_const_t handle) {
  onFree(findArray(handle)->data);
  arrays().destroy(handle);
}

/// The old calls take an array as one long row.
void *runWithin(cudaArray_const_t handle, size_t x, size_t y, size_t count) {
  const cudaPitchedPtr texels = findArray(handle)->texels();
  check(x < texels.pitch && y < texels.ysize && count <= ((texels.ysize - y) * texels.pitch) - x);
  return static_cast<std::byte *>(texels.ptr) + (y * texels.pitch) + x;
}

cudaPitchedPtr planeWithin(cudaArray_const_t handle, size_t x, size_t y, size_t width,
                           size_t height) {
  cudaPitchedPtr texels = findArray(handle)->texels();
  check(x <= texels.pitch && width <= texels.pitch - x);
  check(y <= texels.ysize && height <= texels.ysize - y);
  texels.ptr = static_cast<std::byte *>(texels.ptr) + (y * texels.pitch) + x;
  return texels;
}

} // namespace

cudaPitchedPtr Array::texels() const {
  return {data, extent.width * texelBytes(format), extent.width,
          std::max<size_t>(extent.height, 1)};
}

size_t texelBytes(const cudaChannelFormatDesc &format) {
  const auto [x, y, z, w, kind] = format;
  const bool isFloat = kind == cudaChannelFormatKindFloat;
  check(kind <= cudaChannelFormatKindFloat && (x == 16 || x == 32 || (x == 8 && !isFloat)) &&
            (y == x || y == 0) && (z == y || z == 0) && w == z,
        cudaErrorInvalidChannelDescriptor);
  return (x + y + z + w) / 8;
}

std::shared_ptr<Array> findArray(cudaArray_const_t handle) { return arrays().get(handle); }

std::vector<cudaArray_t> levelsOf(cudaMipmappedArray_const_t handle) {
  return mipmaps().get(handle)->levels;
}

void resetArrays() {
  arrays().clear(currentOrdinal);
  mipmaps().clear(currentOrdinal);
}

void onMalloc3DArray(cudaArray_t *array, const cudaChannelFormatDesc *desc, cudaExtent extent,
                     unsigned flags) {
  required(array) = nullptr;
  checkShape(extent, flags);
  auto made =
      std::make_shared<Array>(Array{.format = required(desc), .extent = extent, .flags = flags});
  const cudaPitchedPtr texels = made->texels();
  onMalloc(&made->data, texels.pitch * texels.ysize * made->slices());
  *array = const_cast<cudaArray_t>(arrays().add(std::move(made)));
}

void onMallocArray(cudaArray_t *array, const cudaChannelFormatDesc *desc, size_t width,
                   size_t height, unsigned flags) {
  onMalloc3DArray(array, desc, {width, height, 0}, flags);
}

void onFreeArray(cudaArray_t array) {
  if (array == nullptr)
    return;
  check(!findArray(array)->isLevel);
  release(array);
}

void onMallocMipmappedArray(cudaMipmappedArray_t *mipmap, const cudaChannelFormatDesc *desc,
                            cudaExtent extent, unsigned levels, unsigned flags) {
  required(mipmap) = nullptr;
  checkShape(extent, flags);
  const bool isVolume = (flags & (cudaArrayLayered | cudaArrayCubemap)) == 0;
  const size_t longest = std::max({extent.width, extent.height, isVolume ? extent.depth : 0});
  const auto halved = [](size_t size) { return size > 1 ? size / 2 : size; };
  auto made = std::make_shared<Mipmap>();
  try {
    while (made->levels.size() < std::clamp<size_t>(levels, 1, std::bit_width(longest))) {
      cudaArray_t level = nullptr;
      onMalloc3DArray(&level, desc, extent, flags);
      findArray(made->levels.emplace_back(level))->isLevel = true;
      extent = {halved(extent.width), halved(extent.height),
                isVolume ? halved(extent.depth) : extent.depth};
    }
  } catch (...) {
    std::ranges::for_each(made->levels, release);
    throw;
  }
  *mipmap = const_cast<cudaMipmappedArray_t>(mipmaps().add(std::move(made)));
}

void onGetMipmappedArrayLevel(cudaArray_t *array, cudaMipmappedArray_const_t mipmap,
                              unsigned level) {
  const std::vector<cudaArray_t> levels = levelsOf(mipmap);
  check(level < levels.size());
  required(array) = levels[level];
}

void onFreeMipmappedArray(cudaMipmappedArray_t mipmap) {
  if (mipmap == nullptr)
    return;
  std::ranges::for_each(levelsOf(mipmap), release);
  mipmaps().destroy(mipmap);
}

void onArrayGetInfo(cudaChannelFormatDesc *desc, cudaExtent *extent, unsigned *flags,
                    cudaArray_t array) {
  const std::shared_ptr<Array> found = findArray(array);
  setIfGiven(desc, found->format);
  setIfGiven(extent, found->extent);
  setIfGiven(flags, found->flags);
}

void onGetChannelDesc(cudaChannelFormatDesc *desc, cudaArray_const_t array) {
  required(desc) = findArray(array)->format;
}

void onMemcpyToArray(cudaArray_t dst, size_t x, size_t y, const void *src, size_t count,
                     cudaMemcpyKind kind) {
  onMemcpy(runWithin(dst, x, y, count), src, count, kind);
}

void onMemcpyToArrayAsync(cudaArray_t dst, size_t x, size_t y, const void *src, size_t count,
                          cudaMemcpyKind kind, cudaStream_t stream) {
  onMemcpyAsync(runWithin(dst, x, y, count), src, count, kind, stream);
}

void onMemcpyFromArray(void *dst, cudaArray_const_t src, size_t x, size_t y, size_t count,
                       cudaMemcpyKind kind) {
  onMemcpy(dst, runWithin(src, x, y, count), count, kind);
}

void onMemcpyFromArrayAsync(void *dst, cudaArray_const_t src, size_t x, size_t y, size_t count,
                            cudaMemcpyKind kind, cudaStream_t stream) {
  onMemcpyAsync(dst, runWithin(src, x, y, count), count, kind, stream);
}

void onMemcpy2DToArray(cudaArray_t dst, size_t x, size_t y, const void *src, size_t spitch,
                       size_t width, size_t height, cudaMemcpyKind kind) {
  const cudaPitchedPtr to = planeWithin(dst, x, y, width, height);
  onMemcpy2D(to.ptr, to.pitch, src, spitch, width, height, kind);
}

void onMemcpy2DToArrayAsync(cudaArray_t dst, size_t x, size_t y, const void *src, size_t spitch,
                            size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  const cudaPitchedPtr to = planeWithin(dst, x, y, width, height);
  onMemcpy2DAsync(to.ptr, to.pitch, src, spitch, width, height, kind, stream);
}

void onMemcpy2DFromArray(void *dst, size_t dpitch, cudaArray_const_t src, size_t x, size_t y,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  const cudaPitchedPtr from = planeWithin(src, x, y, width, height);
  onMemcpy2D(dst, dpitch, from.ptr, from.pitch, width, height, kind);
}

void onMemcpy2DFromArrayAsync(void *dst, size_t dpitch, cudaArray_const_t src, size_t x, size_t y,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  const cudaPitchedPtr from = planeWithin(src, x, y, width, height);
  onMemcpy2DAsync(dst, dpitch, from.ptr, from.pitch, width, height, kind, stream);
}

void onMemcpy2DArrayToArray(cudaArray_t dst, size_t dstX, size_t dstY, cudaArray_const_t src,
                            size_t srcX, size_t srcY, size_t width, size_t height,
                            cudaMemcpyKind kind) {
  const cudaPitchedPtr from = planeWithin(src, srcX, srcY, width, height);
  onMemcpy2DToArray(dst, dstX, dstY, from.ptr, from.pitch, width, height, kind);
}

} // namespace crosslane::cuda
