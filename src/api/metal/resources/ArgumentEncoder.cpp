#include "api/metal/base/DataTypes.h"
#include "api/metal/base/DeviceObject.h"
#include "api/metal/base/Limits.h"
#include "api/metal/programs/Function.h"
#include "api/metal/resources/Sampler.h"
#include "api/metal/resources/Texture.h"

#include <cstring>
#include <numeric>

namespace crosslane::metal {
namespace {

struct Layout {
  std::vector<ArgumentMember> members;
  CmtlSizeAndAlign extent{0, sizeof(uint64_t)};
};

Layout layoutOf(const Function &function, size_t bufferIndex) {
  for (const ArgumentSignature &argument : function.kernel.arguments) {
    if (argument.kind != ArgumentKind::Buffer || argument.binding != bufferIndex ||
        argument.members.empty())
      continue;
    // No member needs more, and a structure's size is a multiple of its alignment.
    const size_t alignment = std::gcd<size_t>(argument.elementBytes, 32);
    return {argument.members, {argument.elementBytes, alignment}};
  }
  refuse("pass the index of a buffer whose structure holds resources",
         "'{}' has no argument buffer at index {}", function.kernel.name, bufferIndex);
}

/// As a structure with those members.
Layout layoutOf(std::span<const CmtlArgumentDescriptor> arguments) {
  Layout layout;
  auto &[bytes, alignment] = layout.extent;
  for (const auto &[index, type, arrayLength] : arguments) {
    const ArgumentKind kind = type == pointerDataType   ? ArgumentKind::Buffer
                              : type == textureDataType ? ArgumentKind::Image
                              : type == samplerDataType ? ArgumentKind::Sampler
                                                        : ArgumentKind::Value;
    const size_t size = kind == ArgumentKind::Value ? cmtlDataTypeSize(type) : sizeof(uint64_t);
    if (size == 0)
      refuseUnsupported(fmt::format("data type {} in an argument descriptor", type));
    bytes = roundUp(bytes, size);
    alignment = std::max(alignment, size);
    for (size_t element = 0; element < std::max<size_t>(arrayLength, 1); ++element, bytes += size)
      layout.members.push_back({static_cast<uint32_t>(index + element), kind,
                                static_cast<uint32_t>(bytes), static_cast<uint32_t>(size)});
  }
  bytes = roundUp(bytes, alignment);
  return layout;
}

class ArgumentEncoder final : public Object {
public:
  explicit ArgumentEncoder(Layout layout)
      : Object("MTLArgumentEncoder"), layout(std::move(layout)) {}

  void setDestination(Buffer *buffer, size_t offset) {
    start = buffer ? buffer->range(offset, layout.extent.size, "the argument encoder") : nullptr;
    destination = buffer;
  }

  [[nodiscard]] std::byte *placeOf(size_t id, ArgumentKind kind, const char *noun) const {
    if (!start)
      refuse("call setArgumentBuffer first", "the argument encoder has no buffer to write to");
    const auto member = std::ranges::find(layout.members, id, &ArgumentMember::id);
    if (member == layout.members.end() || member->kind != kind)
      refuse("compare the index with the structure's [[id(n)]] attributes",
             "the argument buffer has no {} with id {}", noun, id);
    return start + member->offset;
  }

  void set(size_t id, ArgumentKind kind, const char *noun, uint64_t value) const {
    std::memcpy(placeOf(id, kind, noun), &value, sizeof value);
  }

  const Layout layout;

private:
  Ref<Buffer> destination;
  std::byte *start = nullptr;
};

} // namespace
} // namespace crosslane::metal

using namespace crosslane::metal;
using crosslane::ArgumentKind;

CmtlArgumentEncoder *cmtlNewArgumentEncoder(CmtlFunction *function, size_t bufferIndex) {
  return with<Function>(function, [&](Function &self) {
    return publish(make<ArgumentEncoder>(layoutOf(self, bufferIndex)));
  });
}

CmtlArgumentEncoder *cmtlNewArgumentEncoderFromDescriptors(CmtlDevice *device,
                                                           const CmtlArgumentDescriptor *arguments,
                                                           size_t count) {
  return with<DeviceObject>(
      device, [&](auto &) { return publish(make<ArgumentEncoder>(layoutOf({arguments, count}))); });
}

CmtlSizeAndAlign cmtlArgumentsSizeAndAlign(const CmtlArgumentEncoder *encoder) {
  return with<ArgumentEncoder>(encoder, [](auto &self) { return self.layout.extent; });
}

void cmtlArgumentsSetDestination(CmtlArgumentEncoder *encoder, CmtlBuffer *buffer, size_t offset) {
  with<ArgumentEncoder>(
      encoder, [&](auto &self) { self.setDestination(objectOrNull<Buffer>(buffer), offset); });
}

void cmtlArgumentsSetBuffer(CmtlArgumentEncoder *encoder, CmtlBuffer *buffer, size_t offset,
                            size_t index) {
  with<ArgumentEncoder>(encoder, [&](auto &self) {
    const Buffer *given = objectOrNull<Buffer>(buffer);
    self.set(index, ArgumentKind::Buffer, "buffer",
             given ? reinterpret_cast<uintptr_t>(given->range(offset, 0, "setBuffer")) : 0);
  });
}

void cmtlArgumentsSetTexture(CmtlArgumentEncoder *encoder, CmtlTexture *texture, size_t index) {
  with<ArgumentEncoder>(encoder, [&](auto &self) {
    self.set(index, ArgumentKind::Image, "texture", cmtlTextureGpuResourceID(texture));
  });
}

void cmtlArgumentsSetSampler(CmtlArgumentEncoder *encoder, CmtlSampler *sampler, size_t index) {
  with<ArgumentEncoder>(encoder, [&](auto &self) {
    self.set(index, ArgumentKind::Sampler, "sampler", cmtlSamplerGpuResourceID(sampler));
  });
}

void *cmtlArgumentsConstantData(CmtlArgumentEncoder *encoder, size_t index) {
  return with<ArgumentEncoder>(
      encoder, [&](auto &self) { return self.placeOf(index, ArgumentKind::Value, "constant"); });
}
