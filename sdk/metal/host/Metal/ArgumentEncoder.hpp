#pragma once

#include "Buffer.hpp"
#include "Sampler.hpp"

namespace MTL {

enum BindingAccess : NS::UInteger {
  BindingAccessReadOnly,
  BindingAccessReadWrite,
  BindingAccessWriteOnly,
  ArgumentAccessReadOnly = BindingAccessReadOnly,
  ArgumentAccessReadWrite,
  ArgumentAccessWriteOnly,
};
using ArgumentAccess = BindingAccess;

namespace detail {

struct ArgumentSettings : CmtlArgumentDescriptor {
  static constexpr const char *typeName = "MTLArgumentDescriptor";

  ArgumentSettings() : CmtlArgumentDescriptor() {}

  // These change no layout.
  BindingAccess access = BindingAccessReadOnly;
  TextureType textureType = TextureType2D;
};

/// The calls that bind a range of slots, for a class that has those which bind one.
template <class Self, class Base> class WithRanges : public Base {
public:
  void setBuffers(const Buffer *const buffers[], const NS::UInteger offsets[], NS::Range range) {
    for (NS::UInteger step = 0; step < range.length; ++step)
      as<Self>(this)->setBuffer(buffers[step], offsets[step], range.location + step);
  }
  void setTextures(const Texture *const textures[], NS::Range range) {
    for (NS::UInteger step = 0; step < range.length; ++step)
      as<Self>(this)->setTexture(textures[step], range.location + step);
  }
  void setSamplerStates(const SamplerState *const samplers[], NS::Range range) {
    for (NS::UInteger step = 0; step < range.length; ++step)
      as<Self>(this)->setSamplerState(samplers[step], range.location + step);
  }
};

} // namespace detail

class ArgumentDescriptor : public detail::Descriptor<ArgumentDescriptor, detail::ArgumentSettings> {
public:
  static ArgumentDescriptor *argumentDescriptor() { return alloc()->autorelease(); }

  CMTL_PROPERTY(NS::UInteger, index, setIndex)
  CMTL_PROPERTY(DataType, dataType, setDataType)
  CMTL_PROPERTY(NS::UInteger, arrayLength, setArrayLength)
  CMTL_PROPERTY(BindingAccess, access, setAccess)
  CMTL_PROPERTY(TextureType, textureType, setTextureType)
};

class ArgumentEncoder
    : public detail::WithRanges<ArgumentEncoder,
                                detail::Handled<ArgumentEncoder, CmtlArgumentEncoder>> {
public:
  NS::UInteger encodedLength() const { return cmtlArgumentsSizeAndAlign(handle()).size; }
  NS::UInteger alignment() const { return cmtlArgumentsSizeAndAlign(handle()).align; }

  void setArgumentBuffer(const Buffer *buffer, NS::UInteger offset, NS::UInteger element = 0) {
    cmtlArgumentsSetDestination(handle(), detail::handleOf(buffer),
                                offset + element * encodedLength());
  }
  void setBuffer(const Buffer *buffer, NS::UInteger offset, NS::UInteger index) {
    cmtlArgumentsSetBuffer(handle(), detail::handleOf(buffer), offset, index);
  }
  void setTexture(const Texture *texture, NS::UInteger index) {
    cmtlArgumentsSetTexture(handle(), detail::handleOf(texture), index);
  }
  void setSamplerState(const SamplerState *sampler, NS::UInteger index) {
    cmtlArgumentsSetSampler(handle(), detail::handleOf(sampler), index);
  }
  void *constantData(NS::UInteger index) { return cmtlArgumentsConstantData(handle(), index); }
};

} // namespace MTL
