#include "api/metal/commands/Encoder.h"
#include "api/metal/resources/Texture.h"

namespace crosslane::metal {
namespace {

class BlitEncoder final : public Encoder {
public:
  explicit BlitEncoder(CommandBuffer &commands)
      : Encoder("MTLBlitCommandEncoder", commands, "blitCommandEncoder") {}

  std::byte *use(CmtlBuffer *handle, size_t offset, size_t length) {
    auto &buffer = required<Buffer>(handle, "blit's buffer");
    commands->keep(&buffer);
    return buffer.range(offset, length, "the blit");
  }

  Texels use(const CmtlTexturePlace &place, const CmtlSize &size) {
    auto &texture = required<Texture>(place.texture, "blit's texture");
    commands->keep(&texture);
    return texture.texels({place.origin, size}, place.level, place.slice);
  }

  Texels use(const CmtlBufferPlace &place, const Extent &extent) {
    const Pitch pitch = linearPitch(extent, place.bytesPerRow, place.bytesPerImage);
    return {use(place.buffer, place.offset, spannedBytes(extent, pitch)), extent, pitch};
  }

  void copy(Buffer &from, size_t fromOffset, Buffer &to, size_t toOffset, size_t length) {
    const std::byte *source = from.range(fromOffset, length, "the blit");
    const Copy copy{to.range(toOffset, length, "the blit"), source, {length}};
    Buffer &other = from.storageMode() == StorageMode::Private ? from : to;
    Buffer &shared = &other == &from ? to : from;
    commands->keep(&other);
    if (other.storageMode() == StorageMode::Private && shared.migrates() &&
        length >= SharedCopy::leastBytes)
      return commands->add(SharedCopy{copy, &shared});
    commands->keep(&shared);
    commands->add(copy);
  }

  void copy(const Texels &from, const Texels &to) {
    if (from.extent.rowBytes != to.extent.rowBytes)
      refuse("copy between textures of one pixel format",
             "the blit's textures have texels of different sizes");
    commands->add(Copy{to.start, from.start, from.extent, to.pitch, from.pitch});
  }
};

} // namespace
} // namespace crosslane::metal

using namespace crosslane;
using namespace crosslane::metal;

CmtlEncoder *cmtlNewBlitEncoder(CmtlCommandBuffer *commands) {
  return with<CommandBuffer>(commands, [](auto &self) { return publish(make<BlitEncoder>(self)); });
}

void cmtlBlitFillBuffer(CmtlEncoder *encoder, CmtlBuffer *buffer, size_t location, size_t length,
                        uint8_t value) {
  encodeWith<BlitEncoder>(encoder, [&](BlitEncoder &self) {
    self.commands->add(Fill{self.use(buffer, location, length), {length}, {}, Pattern::of(value)});
  });
}

void cmtlBlitCopyBuffer(CmtlEncoder *encoder, CmtlBuffer *from, size_t fromOffset, CmtlBuffer *to,
                        size_t toOffset, size_t length) {
  encodeWith<BlitEncoder>(encoder, [&](BlitEncoder &self) {
    auto &source = required<Buffer>(from, "blit's buffer");
    self.copy(source, fromOffset, required<Buffer>(to, "blit's buffer"), toOffset, length);
  });
}

void cmtlBlitCopyTexture(CmtlEncoder *encoder, CmtlTexturePlace from, CmtlTexturePlace to,
                         CmtlSize size) {
  encodeWith<BlitEncoder>(encoder, [&](BlitEncoder &self) {
    const Texels source = self.use(from, size);
    self.copy(source, self.use(to, size));
  });
}

void cmtlBlitCopyBufferToTexture(CmtlEncoder *encoder, CmtlBufferPlace from, CmtlTexturePlace to,
                                 CmtlSize size) {
  encodeWith<BlitEncoder>(encoder, [&](BlitEncoder &self) {
    const Texels destination = self.use(to, size);
    self.copy(self.use(from, destination.extent), destination);
  });
}

void cmtlBlitCopyTextureToBuffer(CmtlEncoder *encoder, CmtlTexturePlace from, CmtlBufferPlace to,
                                 CmtlSize size) {
  encodeWith<BlitEncoder>(encoder, [&](BlitEncoder &self) {
    const Texels source = self.use(from, size);
    self.copy(source, self.use(to, source.extent));
  });
}
