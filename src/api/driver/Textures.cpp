#include "api/driver/Driver.h"

#include <algorithm>

namespace crosslane::driver {
namespace {

struct FormatRow {
  CUarray_format name;
  int bits;
  cudaChannelFormatKind kind;
};

constexpr FormatRow formats[] = {{CU_AD_FORMAT_UNSIGNED_INT8, 8, cudaChannelFormatKindUnsigned},
                                 {CU_AD_FORMAT_UNSIGNED_INT16, 16, cudaChannelFormatKindUnsigned},
                                 {CU_AD_FORMAT_UNSIGNED_INT32, 32, cudaChannelFormatKindUnsigned},
                                 {CU_AD_FORMAT_SIGNED_INT8, 8, cudaChannelFormatKindSigned},
                                 {CU_AD_FORMAT_SIGNED_INT16, 16, cudaChannelFormatKindSigned},
                                 {CU_AD_FORMAT_SIGNED_INT32, 32, cudaChannelFormatKindSigned},
                                 {CU_AD_FORMAT_HALF, 16, cudaChannelFormatKindFloat},
                                 {CU_AD_FORMAT_FLOAT, 32, cudaChannelFormatKindFloat}};

cudaChannelFormatDesc channelsOf(CUarray_format format, unsigned count) {
  const FormatRow *row = std::ranges::find(formats, format, &FormatRow::name);
  require(row != std::end(formats) && (count == 1 || count == 2 || count == 4));
  return {row->bits, count > 1 ? row->bits : 0, count > 2 ? row->bits : 0,
          count > 2 ? row->bits : 0, row->kind};
}

/// Also gives the bits of a channel.
cudaResourceDesc translate(const CUDA_RESOURCE_DESC &given, int &bits) {
  cudaResourceDesc resource{static_cast<cudaResourceType>(given.resType)};
  cudaChannelFormatDesc format{};
  if (given.resType == CU_RESOURCE_TYPE_ARRAY) {
    resource.res.array.array = convert<cudaArray_t>(given.res.array.hArray);
    check(cudaGetChannelDesc(&format, resource.res.array.array));
  } else if (given.resType == CU_RESOURCE_TYPE_LINEAR) {
    const auto &[address, name, count, bytes] = given.res.linear;
    resource.res.linear = {convert<void *>(address), format = channelsOf(name, count), bytes};
  } else {
    require(given.resType == CU_RESOURCE_TYPE_PITCH2D);
    const auto &[address, name, count, width, height, pitch] = given.res.pitch2D;
    resource.res.pitch2D = {convert<void *>(address), format = channelsOf(name, count), width,
                            height, pitch};
  }
  bits = format.x;
  return resource;
}

} // namespace

void onArray3DCreate(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape) {
  const auto &[width, height, depth, name, count, flags] = required(shape);
  const cudaChannelFormatDesc format = channelsOf(name, count);
  forward(runtime::cudaMalloc3DArray, array, &format, cudaExtent{width, height, depth}, flags);
}

void onArrayCreate(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *shape) {
  const auto &[width, height, format, count] = required(shape);
  const CUDA_ARRAY3D_DESCRIPTOR box{width, height, 0, format, count, 0};
  onArray3DCreate(array, &box);
}

void onArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR *shape, CUarray array) {
  cudaChannelFormatDesc format;
  cudaExtent extent;
  unsigned flags = 0;
  forward(runtime::cudaArrayGetInfo, &format, &extent, &flags, array);
  const FormatRow *row = std::ranges::find_if(formats, [&](const FormatRow &each) {
    return each.bits == format.x && each.kind == format.f;
  });
  const unsigned count = 1 + ((format.y + format.z + format.w) / format.x);
  required(shape) = {extent.width, extent.height, extent.depth, row->name, count, flags};
}

void onArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR *shape, CUarray array) {
  CUDA_ARRAY3D_DESCRIPTOR box;
  onArray3DGetDescriptor(&box, array);
  required(shape) = {box.Width, box.Height, box.Format, box.NumChannels};
}

void onTexObjectCreate(CUtexObject *object, const CUDA_RESOURCE_DESC *resource,
                       const CUDA_TEXTURE_DESC *sampling, const CUDA_RESOURCE_VIEW_DESC *view) {
  int bits = 0;
  const cudaResourceDesc translated = translate(required(resource), bits);
  const unsigned flags = required(sampling).flags;
  cudaTextureDesc settings{.filterMode = convert<cudaTextureFilterMode>(sampling->filterMode),
                           .readMode = bits == 32 || (flags & CU_TRSF_READ_AS_INTEGER) != 0
                                           ? cudaReadModeElementType
                                           : cudaReadModeNormalizedFloat,
                           .sRGB = static_cast<int>(flags & CU_TRSF_SRGB),
                           .normalizedCoords =
                               (flags & CU_TRSF_NORMALIZED_COORDINATES) != 0 ? 1 : 0};
  std::ranges::transform(sampling->addressMode, settings.addressMode,
                         convert<cudaTextureAddressMode, CUaddress_mode>);
  std::ranges::copy(sampling->borderColor, settings.borderColor);
  forward(runtime::cudaCreateTextureObject, object, &translated, &settings, view);
}

void onSurfObjectCreate(CUsurfObject *object, const CUDA_RESOURCE_DESC *resource) {
  int bits = 0;
  const cudaResourceDesc translated = translate(required(resource), bits);
  check(cudaCreateSurfaceObject(object, &translated));
}

} // namespace crosslane::driver
