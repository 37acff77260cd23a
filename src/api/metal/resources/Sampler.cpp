#include "api/metal/resources/Sampler.h"

#include "api/metal/base/DeviceObject.h"
#include "sampling/Vocabulary.h"

namespace crosslane::metal {
namespace {

enum : uint8_t { clampToEdge, mirrorClampToEdge, repeat, mirrorRepeat, clampToZero, clampToBorder };

AddressMode addressModeOf(size_t mode, size_t borderColour) {
  switch (mode) {
  case clampToEdge:
    return AddressMode::ClampToEdge;
  case repeat:
    return AddressMode::Repeat;
  case mirrorRepeat:
    return AddressMode::MirroredRepeat;
  case clampToBorder:
    if (borderColour != 0)
      refuseUnsupported("border colours other than transparent black");
    [[fallthrough]];
  case clampToZero:
    return AddressMode::Border;
  default:
    refuseUnsupported("the sampler address mode MirrorClampToEdge");
  }
}

uint64_t encode(const CmtlSamplerDescriptor &settings) {
  if (settings.compareFunction != 0)
    refuseUnsupported("samplers that compare");
  // A kernel has no derivatives, so it samples level 0, which counts as magnifying.
  uint64_t bits = (settings.normalizedCoordinates ? samplerNormalised : 0) |
                  (settings.magFilter != 0 ? samplerLinear : 0);
  const size_t modes[] = {settings.sAddressMode, settings.tAddressMode, settings.rAddressMode};
  for (unsigned axis = 0; axis < 3; ++axis)
    bits |= static_cast<uint64_t>(addressModeOf(modes[axis], settings.borderColor))
            << addressModeShift(axis);
  return bits;
}

} // namespace

Sampler::Sampler(const CmtlSamplerDescriptor &settings)
    : Object("MTLSamplerState"), bits(encode(settings)) {}

} // namespace crosslane::metal

using namespace crosslane::metal;

CmtlSampler *cmtlNewSampler(CmtlDevice *device, const CmtlSamplerDescriptor *descriptor) {
  return with<DeviceObject>(device, [&](auto &) { return publish(make<Sampler>(*descriptor)); });
}

uint64_t cmtlSamplerGpuResourceID(const CmtlSampler *sampler) {
  return with<Sampler>(sampler, &Sampler::bits);
}
