#pragma once

#include "Resource.hpp"

namespace MTL {

enum PixelFormat : NS::UInteger {
  PixelFormatInvalid = 0,
#define CMTL_PIXEL_FORMAT(Name, number, order, type) PixelFormat##Name = number,
#include <crosslane/metal/pixel_formats.def>
};

enum TextureType : NS::UInteger {
  TextureType1D,
  TextureType1DArray,
  TextureType2D,
  TextureType2DArray,
  TextureType2DMultisample,
  TextureTypeCube,
  TextureTypeCubeArray,
  TextureType3D,
  TextureType2DMultisampleArray,
  TextureTypeTextureBuffer,
};

using TextureUsage = NS::UInteger;
enum : TextureUsage {
  TextureUsageUnknown = 0,
  TextureUsageShaderRead = 1,
  TextureUsageShaderWrite = 2,
  TextureUsageRenderTarget = 4,
  TextureUsagePixelFormatView = 16,
};

namespace detail {

struct TextureSettings : CmtlTextureDescriptor {
  static constexpr const char *typeName = "MTLTextureDescriptor";

  TextureSettings() {
    textureType = TextureType2D;
    pixelFormat = PixelFormatRGBA8Unorm;
    width = height = depth = arrayLength = mipmapLevelCount = sampleCount = 1;
    resourceOptions = ResourceStorageModeShared;
    usage = TextureUsageShaderRead;
  }

  bool allowGPUOptimizedContents = true;
};

} // namespace detail

class TextureDescriptor
    : public detail::ResourceDescriptor<TextureDescriptor, detail::TextureSettings> {
public:
  static TextureDescriptor *texture2DDescriptor(PixelFormat format, NS::UInteger width,
                                                NS::UInteger height, bool mipmapped) {
    TextureDescriptor *descriptor = alloc()->autorelease();
    descriptor->setPixelFormat(format);
    descriptor->setWidth(width);
    descriptor->setHeight(height);
    for (NS::UInteger side = std::max(width, height); mipmapped && side > 1; side /= 2)
      ++descriptor->state().mipmapLevelCount;
    return descriptor;
  }

  static TextureDescriptor *textureCubeDescriptor(PixelFormat format, NS::UInteger side,
                                                  bool mipmapped) {
    TextureDescriptor *descriptor = texture2DDescriptor(format, side, side, mipmapped);
    descriptor->setTextureType(TextureTypeCube);
    return descriptor;
  }

  static TextureDescriptor *textureBufferDescriptor(PixelFormat format, NS::UInteger width,
                                                    ResourceOptions options, TextureUsage usage) {
    TextureDescriptor *descriptor = texture2DDescriptor(format, width, 1, false);
    descriptor->setTextureType(TextureTypeTextureBuffer);
    descriptor->setResourceOptions(options);
    descriptor->setUsage(usage);
    return descriptor;
  }

  CMTL_PROPERTY(TextureType, textureType, setTextureType)
  CMTL_PROPERTY(PixelFormat, pixelFormat, setPixelFormat)
  CMTL_PROPERTY(NS::UInteger, width, setWidth)
  CMTL_PROPERTY(NS::UInteger, height, setHeight)
  CMTL_PROPERTY(NS::UInteger, depth, setDepth)
  CMTL_PROPERTY(NS::UInteger, arrayLength, setArrayLength)
  CMTL_PROPERTY(NS::UInteger, mipmapLevelCount, setMipmapLevelCount)
  CMTL_PROPERTY(NS::UInteger, sampleCount, setSampleCount)
  CMTL_PROPERTY(TextureUsage, usage, setUsage)
  CMTL_PROPERTY(bool, allowGPUOptimizedContents, setAllowGPUOptimizedContents)
};

class Texture : public detail::Handled<Texture, CmtlTexture, Resource> {
public:
  TextureType textureType() const { return TextureType(settings().textureType); }
  PixelFormat pixelFormat() const { return PixelFormat(settings().pixelFormat); }
  NS::UInteger width() const { return settings().width; }
  NS::UInteger height() const { return settings().height; }
  NS::UInteger depth() const { return settings().depth; }
  NS::UInteger arrayLength() const { return settings().arrayLength; }
  NS::UInteger mipmapLevelCount() const { return settings().mipmapLevelCount; }
  NS::UInteger sampleCount() const { return settings().sampleCount; }
  TextureUsage usage() const { return settings().usage; }
  ResourceID gpuResourceID() const { return {cmtlTextureGpuResourceID(handle())}; }

  void replaceRegion(Region region, NS::UInteger level, NS::UInteger slice, const void *bytes,
                     NS::UInteger bytesPerRow, NS::UInteger bytesPerImage) {
    cmtlTextureReplaceRegion(handle(), detail::plain(region), level, slice, bytes, bytesPerRow,
                             bytesPerImage);
  }
  void replaceRegion(Region region, NS::UInteger level, const void *bytes,
                     NS::UInteger bytesPerRow) {
    replaceRegion(region, level, 0, bytes, bytesPerRow, 0);
  }

  void getBytes(void *bytes, NS::UInteger bytesPerRow, NS::UInteger bytesPerImage, Region region,
                NS::UInteger level, NS::UInteger slice) {
    cmtlTextureGetBytes(handle(), detail::plain(region), level, slice, bytes, bytesPerRow,
                        bytesPerImage);
  }
  void getBytes(void *bytes, NS::UInteger bytesPerRow, Region region, NS::UInteger level) {
    getBytes(bytes, bytesPerRow, 0, region, level, 0);
  }

  Texture *newTextureView(PixelFormat format, TextureType type, NS::Range levels,
                          NS::Range slices) {
    if (!levels.Equal({0, 1})) {
      cmtlReportUnsupported("mipmaps");
      return nullptr;
    }
    return detail::as<Texture>(
        cmtlNewTextureView(handle(), format, type, slices.location, slices.length));
  }
  Texture *newTextureView(PixelFormat format) {
    return newTextureView(format, textureType(), {0, 1}, {0, sliceCount()});
  }

  /// A cube's faces count. It is not metal-cpp's.
  NS::UInteger sliceCount() const {
    const bool isCube = textureType() == TextureTypeCube || textureType() == TextureTypeCubeArray;
    return arrayLength() * (isCube ? 6 : 1);
  }

private:
  CmtlTextureDescriptor settings() const { return cmtlTextureDescriptor(handle()); }
};

} // namespace MTL
