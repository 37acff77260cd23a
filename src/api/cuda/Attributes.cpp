// An attribute is a field of the properties, so that the two cannot disagree.
#include "api/cuda/Boundary.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>

namespace crosslane::cuda {
namespace {

struct AttributeRow {
  Vendor vendor;
  int attribute;
  size_t (*read)(const cudaDeviceProp &);
};

#define FIELD(field) [](const cudaDeviceProp &prop) -> size_t { return prop.field; }
#define CUDA(name, field) {Vendor::Cuda, cudaDevAttr##name, FIELD(field)}
#define HIP(name, field) {Vendor::Hip, hipDeviceAttribute##name, FIELD(field)}
#define BOTH(name, field) CUDA(name, field), HIP(name, field)

/// The attributes that are not always 0.
constexpr auto attributeTable = std::to_array<AttributeRow>({
    BOTH(MaxThreadsPerBlock, maxThreadsPerBlock),
    BOTH(MaxBlockDimX, maxThreadsDim[0]),
    BOTH(MaxBlockDimY, maxThreadsDim[1]),
    BOTH(MaxBlockDimZ, maxThreadsDim[2]),
    BOTH(MaxGridDimX, maxGridSize[0]),
    BOTH(MaxGridDimY, maxGridSize[1]),
    BOTH(MaxGridDimZ, maxGridSize[2]),
    BOTH(MaxSharedMemoryPerBlock, sharedMemPerBlock),
    CUDA(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin),
    HIP(SharedMemPerBlockOptin, sharedMemPerBlockOptin),
    BOTH(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor),
    BOTH(TotalConstantMemory, totalConstMem),
    BOTH(WarpSize, warpSize),
    BOTH(MaxPitch, memPitch),
    BOTH(MaxRegistersPerBlock, regsPerBlock),
    BOTH(MaxRegistersPerMultiprocessor, regsPerMultiprocessor),
    BOTH(ClockRate, clockRate),
    BOTH(TextureAlignment, textureAlignment),
    BOTH(TexturePitchAlignment, texturePitchAlignment),
    BOTH(SurfaceAlignment, surfaceAlignment),
    BOTH(MaxTexture1DWidth, maxTexture1D),
    BOTH(MaxTexture2DWidth, maxTexture2D[0]),
    BOTH(MaxTexture2DHeight, maxTexture2D[1]),
    BOTH(MaxTexture3DWidth, maxTexture3D[0]),
    BOTH(MaxTexture3DHeight, maxTexture3D[1]),
    BOTH(MaxTexture3DDepth, maxTexture3D[2]),
    CUDA(MaxTexture1DLinearWidth, maxTexture1DLinear),
    CUDA(MaxTexture2DLinearWidth, maxTexture2DLinear[0]),
    CUDA(MaxTexture2DLinearHeight, maxTexture2DLinear[1]),
    CUDA(MaxTexture2DLinearPitch, maxTexture2DLinear[2]),
    CUDA(MaxTexture1DLayeredWidth, maxTexture1DLayered[0]),
    CUDA(MaxTexture1DLayeredLayers, maxTexture1DLayered[1]),
    CUDA(MaxTexture2DLayeredWidth, maxTexture2DLayered[0]),
    CUDA(MaxTexture2DLayeredHeight, maxTexture2DLayered[1]),
    CUDA(MaxTexture2DLayeredLayers, maxTexture2DLayered[2]),
    CUDA(MaxTextureCubemapWidth, maxTextureCubemap),
    CUDA(MaxTextureCubemapLayeredWidth, maxTextureCubemapLayered[0]),
    CUDA(MaxTextureCubemapLayeredLayers, maxTextureCubemapLayered[1]),
    CUDA(MaxTexture1DMipmappedWidth, maxTexture1DMipmap),
    CUDA(MaxTexture2DMipmappedWidth, maxTexture2DMipmap[0]),
    CUDA(MaxTexture2DMipmappedHeight, maxTexture2DMipmap[1]),
    CUDA(MaxTexture2DGatherWidth, maxTexture2DGather[0]),
    CUDA(MaxTexture2DGatherHeight, maxTexture2DGather[1]),
    CUDA(MaxTexture3DWidthAlt, maxTexture3DAlt[0]),
    CUDA(MaxTexture3DHeightAlt, maxTexture3DAlt[1]),
    CUDA(MaxTexture3DDepthAlt, maxTexture3DAlt[2]),
    CUDA(MaxSurface1DWidth, maxSurface1D),
    CUDA(MaxSurface2DWidth, maxSurface2D[0]),
    CUDA(MaxSurface2DHeight, maxSurface2D[1]),
    CUDA(MaxSurface3DWidth, maxSurface3D[0]),
    CUDA(MaxSurface3DHeight, maxSurface3D[1]),
    CUDA(MaxSurface3DDepth, maxSurface3D[2]),
    CUDA(MaxSurface1DLayeredWidth, maxSurface1DLayered[0]),
    CUDA(MaxSurface1DLayeredLayers, maxSurface1DLayered[1]),
    CUDA(MaxSurface2DLayeredWidth, maxSurface2DLayered[0]),
    CUDA(MaxSurface2DLayeredHeight, maxSurface2DLayered[1]),
    CUDA(MaxSurface2DLayeredLayers, maxSurface2DLayered[2]),
    CUDA(MaxSurfaceCubemapWidth, maxSurfaceCubemap),
    CUDA(MaxSurfaceCubemapLayeredWidth, maxSurfaceCubemapLayered[0]),
    CUDA(MaxSurfaceCubemapLayeredLayers, maxSurfaceCubemapLayered[1]),
    // Where HIP has one attribute for several sides, it is the width.
    HIP(MaxTexture1DLinear, maxTexture1DLinear),
    HIP(MaxTexture1DMipmap, maxTexture1DMipmap),
    HIP(MaxTexture1DLayered, maxTexture1DLayered[0]),
    HIP(MaxTexture2DLinear, maxTexture2DLinear[0]),
    HIP(MaxTexture2DMipmap, maxTexture2DMipmap[0]),
    HIP(MaxTexture2DGather, maxTexture2DGather[0]),
    HIP(MaxTexture2DLayered, maxTexture2DLayered[0]),
    HIP(MaxTexture3DAlt, maxTexture3DAlt[0]),
    HIP(MaxTextureCubemap, maxTextureCubemap),
    HIP(MaxTextureCubemapLayered, maxTextureCubemapLayered[0]),
    HIP(MaxSurface1D, maxSurface1D),
    HIP(MaxSurface1DLayered, maxSurface1DLayered[0]),
    HIP(MaxSurface2D, maxSurface2D[0]),
    HIP(MaxSurface2DLayered, maxSurface2DLayered[0]),
    HIP(MaxSurface3D, maxSurface3D[0]),
    HIP(MaxSurfaceCubemap, maxSurfaceCubemap),
    HIP(MaxSurfaceCubemapLayered, maxSurfaceCubemapLayered[0]),
    BOTH(MemoryClockRate, memoryClockRate),
    CUDA(GlobalMemoryBusWidth, memoryBusWidth),
    HIP(MemoryBusWidth, memoryBusWidth),
    BOTH(PciBusId, pciBusID),
    BOTH(PciDeviceId, pciDeviceID),
    BOTH(PciDomainId, pciDomainID),
    CUDA(GpuOverlap, deviceOverlap),
    HIP(DeviceOverlap, deviceOverlap),
    CUDA(MultiProcessorCount, multiProcessorCount),
    HIP(MultiprocessorCount, multiProcessorCount),
    BOTH(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor),
    CUDA(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor),
    HIP(MaxBlocksPerMultiProcessor, maxBlocksPerMultiProcessor),
    BOTH(CanMapHostMemory, canMapHostMemory),
    BOTH(ConcurrentKernels, concurrentKernels),
    BOTH(L2CacheSize, l2CacheSize),
    BOTH(AsyncEngineCount, asyncEngineCount),
    BOTH(UnifiedAddressing, unifiedAddressing),
    BOTH(ComputeCapabilityMajor, major),
    BOTH(ComputeCapabilityMinor, minor),
    BOTH(StreamPrioritiesSupported, streamPrioritiesSupported),
    BOTH(GlobalL1CacheSupported, globalL1CacheSupported),
    BOTH(LocalL1CacheSupported, localL1CacheSupported),
    BOTH(CooperativeLaunch, cooperativeLaunch),
    BOTH(ManagedMemory, managedMemory),
    BOTH(ConcurrentManagedAccess, concurrentManagedAccess),
    BOTH(HostNativeAtomicSupported, hostNativeAtomicSupported),
    BOTH(SingleToDoublePrecisionPerfRatio, singleToDoublePrecisionPerfRatio),
    BOTH(PageableMemoryAccess, pageableMemoryAccess),
    BOTH(PageableMemoryAccessUsesHostPageTables, pageableMemoryAccessUsesHostPageTables),
    BOTH(DirectManagedMemAccessFromHost, directManagedMemAccessFromHost),
    BOTH(CanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem),
    BOTH(HostRegisterSupported, hostRegisterSupported),
    BOTH(MemoryPoolsSupported, memoryPoolsSupported),
    CUDA(HostRegisterReadOnlySupported, hostRegisterReadOnlySupported),
    HIP(MaxThreadsDim, maxThreadsDim[0]),
    HIP(SharedMemPerMultiprocessor, sharedMemPerMultiprocessor),
    HIP(TotalGlobalMem, totalGlobalMem),
    HIP(ClockInstructionRate, clockRate),
    HIP(WallClockRate, clockRate),
    HIP(PhysicalMultiProcessorCount, multiProcessorCount),
    HIP(FineGrainSupport, hostNativeAtomicSupported),
});

int readAttribute(Vendor vendor, int attribute, const cudaDeviceProp &prop) {
  const auto *row = std::ranges::find_if(attributeTable, [&](const AttributeRow &candidate) {
    return candidate.vendor == vendor && candidate.attribute == attribute;
  });
  if (row == attributeTable.end())
    return 0;
  return static_cast<int>(std::min<size_t>(row->read(prop), INT_MAX));
}

} // namespace

void onDeviceGetAttribute(int *value, cudaDeviceAttr attr, int device) {
  cudaDeviceProp prop;
  onGetDeviceProperties(&prop, device);
  checkRange(attr, cudaDevAttrMaxThreadsPerBlock, cudaDevAttrHostNumaMultinodeIpcSupported);
  required(value) = readAttribute(Vendor::Cuda, attr, prop);
}

void onDeviceGetAttribute(int *value, hipDeviceAttribute_t attr, int device) {
  hipDeviceProp_t prop;
  onGetDeviceProperties(&prop, device);
  if (attr > hipDeviceAttributeMemoryPoolSupportedHandleTypes)
    checkRange(attr, hipDeviceAttributeClockInstructionRate, hipDeviceAttributeWallClockRate);
  cudaDeviceProp common;
  std::memcpy(&common, &prop, sizeof common);
  required(value) = readAttribute(Vendor::Hip, attr, common);
}

} // namespace crosslane::cuda
