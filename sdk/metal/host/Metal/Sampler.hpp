#pragma once

#include "Types.hpp"

namespace MTL {

enum SamplerMinMagFilter : NS::UInteger { SamplerMinMagFilterNearest, SamplerMinMagFilterLinear };

enum SamplerMipFilter : NS::UInteger {
  SamplerMipFilterNotMipmapped,
  SamplerMipFilterNearest,
  SamplerMipFilterLinear,
};

enum SamplerAddressMode : NS::UInteger {
  SamplerAddressModeClampToEdge,
  SamplerAddressModeMirrorClampToEdge,
  SamplerAddressModeRepeat,
  SamplerAddressModeMirrorRepeat,
  SamplerAddressModeClampToZero,
  SamplerAddressModeClampToBorderColor,
};

enum SamplerBorderColor : NS::UInteger {
  SamplerBorderColorTransparentBlack,
  SamplerBorderColorOpaqueBlack,
  SamplerBorderColorOpaqueWhite,
};

enum CompareFunction : NS::UInteger {
  CompareFunctionNever,
  CompareFunctionLess,
  CompareFunctionEqual,
  CompareFunctionLessEqual,
  CompareFunctionGreater,
  CompareFunctionNotEqual,
  CompareFunctionGreaterEqual,
  CompareFunctionAlways,
};

namespace detail {

struct SamplerSettings : CmtlSamplerDescriptor {
  static constexpr const char *typeName = "MTLSamplerDescriptor";

  SamplerSettings() : CmtlSamplerDescriptor() { normalizedCoordinates = true; }

  // With one level to a texture, these change no sample.
  SamplerMipFilter mipFilter = SamplerMipFilterNotMipmapped;
  NS::UInteger maxAnisotropy = 1;
  float lodMinClamp = 0;
  float lodMaxClamp = std::numeric_limits<float>::max();
  bool supportArgumentBuffers = false;
};

} // namespace detail

class SamplerDescriptor : public detail::Descriptor<SamplerDescriptor, detail::SamplerSettings> {
public:
  CMTL_PROPERTY(SamplerMinMagFilter, minFilter, setMinFilter)
  CMTL_PROPERTY(SamplerMinMagFilter, magFilter, setMagFilter)
  CMTL_PROPERTY(SamplerMipFilter, mipFilter, setMipFilter)
  CMTL_PROPERTY(SamplerAddressMode, sAddressMode, setSAddressMode)
  CMTL_PROPERTY(SamplerAddressMode, tAddressMode, setTAddressMode)
  CMTL_PROPERTY(SamplerAddressMode, rAddressMode, setRAddressMode)
  CMTL_PROPERTY(SamplerBorderColor, borderColor, setBorderColor)
  CMTL_PROPERTY(CompareFunction, compareFunction, setCompareFunction)
  CMTL_PROPERTY(bool, normalizedCoordinates, setNormalizedCoordinates)
  CMTL_PROPERTY(NS::UInteger, maxAnisotropy, setMaxAnisotropy)
  CMTL_PROPERTY(float, lodMinClamp, setLodMinClamp)
  CMTL_PROPERTY(float, lodMaxClamp, setLodMaxClamp)
  CMTL_PROPERTY(bool, supportArgumentBuffers, setSupportArgumentBuffers)
};

class SamplerState : public detail::Handled<SamplerState, CmtlSampler> {
public:
  ResourceID gpuResourceID() const { return {cmtlSamplerGpuResourceID(handle())}; }
};

} // namespace MTL
