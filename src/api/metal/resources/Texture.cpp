#include "api/metal/resources/Texture.h"

#include "api/metal/base/DeviceObject.h"
#include "api/metal/base/Limits.h"

#include <cstring>

namespace crosslane::metal {
namespace {

struct FormatRow {
  size_t number;
  ImageFormat format;
};

constexpr FormatRow formats[] = {
#define CMTL_PIXEL_FORMAT(Name, number, order, type)                                               \
  {number, {ChannelOrder::order, ChannelType::type}},
#include <crosslane/metal/pixel_formats.def>
};

struct TypeRow {
  size_t number;
  std::string_view shape;
  /// The greatest width, height, depth and array length.
  std::array<size_t, 4> most;
  size_t faces = 1;
};

constexpr TypeRow types[] = {
    {0, "1d", {maxTextureSide, 1, 1, 1}},
    {1, "1d_array", {maxTextureSide, 1, 1, maxTextureLayers}},
    {2, "2d", {maxTextureSide, maxTextureSide, 1, 1}},
    {3, "2d_array", {maxTextureSide, maxTextureSide, 1, maxTextureLayers}},
    {5, "cube", {maxTextureSide, maxTextureSide, 1, 1}, 6},
    {6, "cube_array", {maxTextureSide, maxTextureSide, 1, maxTextureLayers / 6}, 6},
    {7, "3d", {maxVolumeSide, maxVolumeSide, maxVolumeSide, 1}},
    {9, "_buffer", {maxTextureBufferWidth, 1, 1, 1}},
};

const TypeRow &typeOf(size_t number) {
  const auto *row = std::ranges::find(types, number, &TypeRow::number);
  if (row == std::end(types))
    refuseUnsupported(fmt::format("multisampled textures (texture type {})", number));
  return *row;
}

ImageFormat formatOf(size_t number) {
  const auto *row = std::ranges::find(formats, number, &FormatRow::number);
  if (row == std::end(formats))
    refuseUnsupported(fmt::format("pixel format {}", number));
  return row->format;
}

/// With no padding, and no data yet.
ImageDescriptor describe(const CmtlTextureDescriptor &settings) {
  const TypeRow &type = typeOf(settings.textureType);
  if (settings.mipmapLevelCount != 1)
    refuseUnsupported("mipmaps");
  if (settings.sampleCount != 1)
    refuseUnsupported("multisampled textures");
  const std::array size{settings.width, settings.height, settings.depth, settings.arrayLength};
  if (std::ranges::min(size) == 0 || !std::ranges::equal(size, type.most, std::less_equal()))
    refuse("set the descriptor's texture type, and a size that is not 0",
           "a texture{} cannot be {} x {} x {} with an array length of {}", type.shape, size[0],
           size[1], size[2], size[3]);
  ImageDescriptor image;
  std::ranges::copy_n(size.begin(), 3, image.extent.begin());
  image.layers = settings.arrayLength * type.faces;
  image.format = formatOf(settings.pixelFormat);
  image.layout = layoutOf(image.format);
  image.rowPitch = settings.width * image.layout.bytes;
  image.slicePitch = image.rowPitch * settings.height;
  return image;
}

size_t bytesOf(const ImageDescriptor &image) {
  return image.slicePitch * image.extent[2] * image.layers;
}

/// Calls `copy` for each row, with its place in the texture and its offset in the host's memory.
void copyRows(const Texture &texture, const Texels &texels, size_t bytesPerRow,
              size_t bytesPerImage, const auto &copy) {
  if (texture.storageMode() == StorageMode::Private)
    refuse("use shared storage, or blit through a buffer", "the host cannot reach a private {}",
           texture.called("texture"));
  const Pitch pitch = linearPitch(texels.extent, bytesPerRow, bytesPerImage);
  for (size_t slice = 0; slice < texels.extent.slices; ++slice)
    for (size_t row = 0; row < texels.extent.rows; ++row)
      copy(texels.start + (slice * texels.pitch.slice) + (row * texels.pitch.row),
           (slice * pitch.slice) + (row * pitch.row));
}

} // namespace

Pitch linearPitch(const Extent &extent, size_t bytesPerRow, size_t bytesPerImage) {
  const size_t row = bytesPerRow != 0 ? bytesPerRow : extent.rowBytes;
  const size_t slice = bytesPerImage != 0 ? bytesPerImage : row * extent.rows;
  if (row < extent.rowBytes || (extent.slices > 1 && slice < row * extent.rows))
    refuse("bytesPerRow and bytesPerImage count bytes, not texels",
           "{} rows of {} bytes do not fit a bytesPerRow of {} and a bytesPerImage of {}",
           extent.rows, extent.rowBytes, bytesPerRow, bytesPerImage);
  return {row, slice};
}

Texture::Texture(const CmtlTextureDescriptor &settings)
    : Texture(settings, make<Buffer>(nullptr, bytesFor(settings), settings.resourceOptions), 0, 0) {
}

Texture::Texture(const CmtlTextureDescriptor &settings, Ref<Buffer> storage, size_t offset,
                 size_t bytesPerRow)
    : Resource("MTLTexture", storage->options), settings(settings), image(describe(settings)),
      storage(std::move(storage)) {
  const Extent extent{image.rowPitch, image.extent[1], size_t{image.extent[2]} * image.layers};
  const Pitch pitch = linearPitch(extent, bytesPerRow, 0);
  if (offset % image.layout.bytes != 0 || pitch.row % image.layout.bytes != 0)
    refuse("round both up to minimumLinearTextureAlignmentForPixelFormat",
           "a texture's offset of {} or its bytesPerRow of {} is misaligned", offset, bytesPerRow);
  image.rowPitch = pitch.row;
  image.slicePitch = pitch.slice;
  image.data = this->storage->range(offset, spannedBytes(extent, pitch), "the texture");
  resident.emplace(*DeviceObject::instance().runtime, image);
}

size_t Texture::bytesFor(const CmtlTextureDescriptor &settings) {
  return bytesOf(describe(settings));
}

size_t Texture::allocatedBytes() const { return bytesOf(image); }

std::string_view Texture::shape() const { return typeOf(settings.textureType).shape; }

Ref<Texture> Texture::view(size_t pixelFormat, size_t type, size_t firstSlice,
                           size_t slices) const {
  if (bytesPerTexel(formatOf(pixelFormat)) != image.layout.bytes)
    refuse("choose a pixel format of the same size",
           "a view's texels are not of the size of its texture's, {} bytes", image.layout.bytes);
  if (firstSlice > image.layers || slices > image.layers - firstSlice)
    refuse("keep the range within the texture's slices",
           "a view takes {} slices from slice {} of a texture that has {}", slices, firstSlice,
           image.layers);
  CmtlTextureDescriptor changed = settings;
  changed.pixelFormat = pixelFormat;
  changed.textureType = type;
  changed.arrayLength = slices / typeOf(type).faces;
  return make<Texture>(changed, storage,
                       image.data - storage->data + (firstSlice * image.slicePitch),
                       image.rowPitch);
}

Texels Texture::texels(const CmtlRegion &region, size_t level, size_t slice) const {
  const auto &[x, y, z] = region.origin;
  const auto &[width, height, depth] = region.size;
  const auto fits = [&](size_t axis, size_t start, size_t length) {
    return start <= image.extent[axis] && length <= image.extent[axis] - start;
  };
  if (level != 0 || slice >= image.layers)
    refuse("a texture has the one level 0, and slices count from 0",
           "the {} has no slice {} at level {}", called("texture"), slice, level);
  if (!fits(0, x, width) || !fits(1, y, height) || !fits(2, z, depth))
    refuse("keep the region within the texture",
           "a region of {} x {} x {} at ({},{},{}) leaves a {} of {} x {} x {}", width, height,
           depth, x, y, z, called("texture"), image.extent[0], image.extent[1], image.extent[2]);
  return {image.data + ((slice + z) * image.slicePitch) + (y * image.rowPitch) +
              (x * image.layout.bytes),
          {width * image.layout.bytes, height, depth},
          {image.rowPitch, image.slicePitch}};
}

} // namespace crosslane::metal

using namespace crosslane::metal;

CmtlTexture *cmtlNewTexture(CmtlDevice *device, const CmtlTextureDescriptor *descriptor) {
  return with<DeviceObject>(device, [&](auto &) { return publish(make<Texture>(*descriptor)); });
}

CmtlTexture *cmtlNewTextureInBuffer(CmtlBuffer *buffer, const CmtlTextureDescriptor *descriptor,
                                    size_t offset, size_t bytesPerRow) {
  return with<Buffer>(buffer, [&](Buffer &self) {
    return publish(make<Texture>(*descriptor, &self, offset, bytesPerRow));
  });
}

CmtlTexture *cmtlNewTextureView(CmtlTexture *texture, size_t pixelFormat, size_t textureType,
                                size_t firstSlice, size_t slices) {
  return with<Texture>(texture, [&](Texture &self) {
    return publish(self.view(pixelFormat, textureType, firstSlice, slices));
  });
}

CmtlTextureDescriptor cmtlTextureDescriptor(const CmtlTexture *texture) {
  return with<Texture>(texture, &Texture::settings);
}

uint64_t cmtlTextureGpuResourceID(const CmtlTexture *texture) {
  return with<Texture>(texture, &Texture::address);
}

void cmtlTextureReplaceRegion(CmtlTexture *texture, CmtlRegion region, size_t level, size_t slice,
                              const void *bytes, size_t bytesPerRow, size_t bytesPerImage) {
  with<Texture>(texture, [&](Texture &self) {
    const Texels texels = self.texels(region, level, slice);
    copyRows(self, texels, bytesPerRow, bytesPerImage, [&](std::byte *row, size_t offset) {
      std::memcpy(row, static_cast<const std::byte *>(bytes) + offset, texels.extent.rowBytes);
    });
  });
}

void cmtlTextureGetBytes(CmtlTexture *texture, CmtlRegion region, size_t level, size_t slice,
                         void *bytes, size_t bytesPerRow, size_t bytesPerImage) {
  with<Texture>(texture, [&](Texture &self) {
    const Texels texels = self.texels(region, level, slice);
    copyRows(self, texels, bytesPerRow, bytesPerImage, [&](const std::byte *row, size_t offset) {
      std::memcpy(static_cast<std::byte *>(bytes) + offset, row, texels.extent.rowBytes);
    });
  });
}
