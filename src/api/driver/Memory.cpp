// Allocation, copies and fills.
#include "api/driver/Driver.h"

#include <optional>

namespace crosslane::driver {
namespace {

/// None for a call that waits.
using Ordering = std::optional<CUstream>;

void finish(Ordering ordering) {
  if (!ordering)
    onStreamSynchronize(nullptr);
}

void copyLine(auto to, auto from, size_t bytes, cudaMemcpyKind kind, Ordering ordering = {}) {
  forward(runtime::cudaMemcpyAsync, to, from, bytes, kind, ordering.value_or(nullptr));
  finish(ordering);
}

size_t texelBytes(CUarray array) {
  cudaChannelFormatDesc format;
  forward(runtime::cudaGetChannelDesc, &format, array);
  return (format.x + format.y + format.z + format.w) / 8;
}

void copyBox(const CUDA_MEMCPY3D &copy, Ordering ordering = {}) {
  cudaMemcpy3DParms parms{.srcPos = {copy.srcXInBytes, copy.srcY, copy.srcZ},
                          .dstPos = {copy.dstXInBytes, copy.dstY, copy.dstZ},
                          .extent = {copy.WidthInBytes, copy.Height, copy.Depth},
                          .kind = cudaMemcpyDefault};
  const auto describe = [&](CUmemorytype type, const void *host, CUdeviceptr device, CUarray array,
                            cudaPos &at) -> void * {
    require(type >= CU_MEMORYTYPE_HOST && type <= CU_MEMORYTYPE_UNIFIED);
    if (type != CU_MEMORYTYPE_ARRAY)
      return type == CU_MEMORYTYPE_HOST ? const_cast<void *>(host) : convert<void *>(device);
    const size_t unit = texelBytes(array);
    require(at.x % unit == 0 && copy.WidthInBytes % unit == 0);
    at.x /= unit;
    parms.extent.width = copy.WidthInBytes / unit;
    (&at == &parms.srcPos ? parms.srcArray : parms.dstArray) = convert<cudaArray_t>(array);
    return nullptr;
  };
  parms.srcPtr = {
      describe(copy.srcMemoryType, copy.srcHost, copy.srcDevice, copy.srcArray, parms.srcPos),
      copy.srcPitch, copy.WidthInBytes, copy.srcHeight};
  parms.dstPtr = {
      describe(copy.dstMemoryType, copy.dstHost, copy.dstDevice, copy.dstArray, parms.dstPos),
      copy.dstPitch, copy.WidthInBytes, copy.dstHeight};
  forward(runtime::cudaMemcpy3DAsync, &parms, ordering.value_or(nullptr));
  finish(ordering);
}

CUDA_MEMCPY3D asBox(const CUDA_MEMCPY2D &plane) {
  return {.srcXInBytes = plane.srcXInBytes,
          .srcY = plane.srcY,
          .srcMemoryType = plane.srcMemoryType,
          .srcHost = plane.srcHost,
          .srcDevice = plane.srcDevice,
          .srcArray = plane.srcArray,
          .srcPitch = plane.srcPitch,
          .dstXInBytes = plane.dstXInBytes,
          .dstY = plane.dstY,
          .dstMemoryType = plane.dstMemoryType,
          .dstHost = plane.dstHost,
          .dstDevice = plane.dstDevice,
          .dstArray = plane.dstArray,
          .dstPitch = plane.dstPitch,
          .WidthInBytes = plane.WidthInBytes,
          .Height = plane.Height,
          .Depth = 1};
}

CUdeviceptr noted(void *pointer) {
  noteAllocation(reinterpret_cast<CUdeviceptr>(pointer));
  return reinterpret_cast<CUdeviceptr>(pointer);
}

template <typename Value> void give(void *place, Value value) {
  required(static_cast<Value *>(place)) = value;
}

/// Of a pointer that is not the API's, everything is zero.
void describePointer(void *value, CUpointer_attribute attribute,
                     const cudaPointerAttributes &known) {
  const bool isKnown = known.type != cudaMemoryTypeUnregistered;
  CUdeviceptr base = 0;
  size_t bytes = 0;
  CUcontext context = nullptr;
  if (isKnown) {
    onMemGetAddressRange(&base, &bytes, reinterpret_cast<CUdeviceptr>(known.devicePointer));
    onCtxGetCurrent(&context);
  }
  const auto type = known.type == cudaMemoryTypeHost ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
  switch (attribute) {
  case CU_POINTER_ATTRIBUTE_CONTEXT:
    return give(value, context);
  case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
    return give(value, isKnown ? unsigned{type} : 0U);
  case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
    return give(value, known.devicePointer);
  case CU_POINTER_ATTRIBUTE_HOST_POINTER:
    return give(value, known.hostPointer);
  case CU_POINTER_ATTRIBUTE_IS_MANAGED:
    return give(value, known.isManaged);
  case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
    return give(value, known.device);
  case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
    return give(value, base);
  case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
    return give(value, bytes);
  case CU_POINTER_ATTRIBUTE_MAPPED:
    return give(value, int{isKnown});
  case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
    // A pool only counts bytes; its memory is the device's.
    return give(value, CUmemoryPool{});
  default:
    refuseUnsupported("that attribute of a pointer");
  }
}

} // namespace

void onMemAlloc(CUdeviceptr *address, size_t bytes) {
  require(address != nullptr && bytes != 0);
  void *pointer = nullptr;
  check(cudaMalloc(&pointer, bytes));
  *address = noted(pointer);
}

void onMemAllocPitch(CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                     unsigned elementBytes) {
  require(address != nullptr);
  void *pointer = nullptr;
  check(hipMemAllocPitch(&pointer, pitch, width, height, elementBytes));
  *address = noted(pointer);
}

void onMemAllocManaged(CUdeviceptr *address, size_t bytes, unsigned flags) {
  require(address != nullptr && bytes != 0);
  void *pointer = nullptr;
  check(cudaMallocManaged(&pointer, bytes, flags));
  *address = noted(pointer);
}

void onMemFree(CUdeviceptr address) {
  forgetAllocation(address);
  forward(runtime::cudaFree, address);
}

void onMemFreeAsync(CUdeviceptr address, CUstream stream) {
  forgetAllocation(address);
  forward(runtime::cudaFreeAsync, address, stream);
}

void onPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **values,
                            CUdeviceptr address) {
  cudaPointerAttributes known;
  forward(runtime::cudaPointerGetAttributes, &known, address);
  require(attributes != nullptr && values != nullptr);
  for (unsigned index = 0; index < count; ++index)
    describePointer(values[index], attributes[index], known);
}

void onPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr address) {
  cudaPointerAttributes known;
  forward(runtime::cudaPointerGetAttributes, &known, address);
  require(known.type != cudaMemoryTypeUnregistered);
  require(attribute != CU_POINTER_ATTRIBUTE_HOST_POINTER || known.hostPointer != nullptr);
  describePointer(value, attribute, known);
}

#define LINE(name, To, From, kind)                                                                 \
  void on##name(To to, From from, size_t bytes) { copyLine(to, from, bytes, kind); }               \
  void on##name##Async(To to, From from, size_t bytes, CUstream stream) {                          \
    copyLine(to, from, bytes, kind, stream);                                                       \
  }
LINE(Memcpy, CUdeviceptr, CUdeviceptr, cudaMemcpyDefault)
LINE(MemcpyHtoD, CUdeviceptr, const void *, cudaMemcpyHostToDevice)
LINE(MemcpyDtoH, void *, CUdeviceptr, cudaMemcpyDeviceToHost)
LINE(MemcpyDtoD, CUdeviceptr, CUdeviceptr, cudaMemcpyDeviceToDevice)

void onMemcpyHtoAAsync(CUarray to, size_t offset, const void *from, size_t bytes, CUstream stream) {
  forward(runtime::cudaMemcpyToArrayAsync, to, offset, 0, from, bytes, cudaMemcpyHostToDevice,
          stream);
}

void onMemcpyHtoA(CUarray to, size_t offset, const void *from, size_t bytes) {
  onMemcpyHtoAAsync(to, offset, from, bytes, nullptr);
  finish({});
}

void onMemcpyAtoHAsync(void *to, CUarray from, size_t offset, size_t bytes, CUstream stream) {
  forward(runtime::cudaMemcpyFromArrayAsync, to, from, offset, 0, bytes, cudaMemcpyDeviceToHost,
          stream);
}

void onMemcpyAtoH(void *to, CUarray from, size_t offset, size_t bytes) {
  onMemcpyAtoHAsync(to, from, offset, bytes, nullptr);
  finish({});
}

void onMemcpy2D(const CUDA_MEMCPY2D *copy) { copyBox(asBox(required(copy))); }
void onMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy) { onMemcpy2D(copy); }
void onMemcpy2DAsync(const CUDA_MEMCPY2D *copy, CUstream stream) {
  copyBox(asBox(required(copy)), stream);
}
void onMemcpy3D(const CUDA_MEMCPY3D *copy) { copyBox(required(copy)); }
void onMemcpy3DAsync(const CUDA_MEMCPY3D *copy, CUstream stream) {
  copyBox(required(copy), stream);
}

#define FILLS(bits, T)                                                                             \
  void onMemsetD##bits##Async(CUdeviceptr to, T value, size_t count, CUstream stream) {            \
    forward(hipMemsetD##bits##Async, to, value, count, stream);                                    \
  }                                                                                                \
  void onMemsetD##bits(CUdeviceptr to, T value, size_t count) {                                    \
    onMemsetD##bits##Async(to, value, count, nullptr);                                             \
    finish({});                                                                                    \
  }                                                                                                \
  void onMemsetD2D##bits##Async(CUdeviceptr to, size_t pitch, T value, size_t width,               \
                                size_t height, CUstream stream) {                                  \
    for (size_t row = 0; row < height; ++row)                                                      \
      onMemsetD##bits##Async(to + (row * pitch), value, width, stream);                            \
  }                                                                                                \
  void onMemsetD2D##bits(CUdeviceptr to, size_t pitch, T value, size_t width, size_t height) {     \
    onMemsetD2D##bits##Async(to, pitch, value, width, height, nullptr);                            \
    finish({});                                                                                    \
  }
FILLS(8, unsigned char)
FILLS(16, unsigned short)
FILLS(32, unsigned)

} // namespace crosslane::driver
