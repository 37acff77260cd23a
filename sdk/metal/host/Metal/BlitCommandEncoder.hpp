#pragma once

#include "Buffer.hpp"
#include "CommandEncoder.hpp"

namespace MTL {

class BlitCommandEncoder : public NS::Referencing<BlitCommandEncoder, CommandEncoder> {
public:
  void fillBuffer(const Buffer *buffer, NS::Range range, std::uint8_t value) {
    cmtlBlitFillBuffer(handle(), detail::handleOf(buffer), range.location, range.length, value);
  }

  void copyFromBuffer(const Buffer *from, NS::UInteger fromOffset, const Buffer *to,
                      NS::UInteger toOffset, NS::UInteger length) {
    cmtlBlitCopyBuffer(handle(), detail::handleOf(from), fromOffset, detail::handleOf(to), toOffset,
                       length);
  }

  void copyFromBuffer(const Buffer *from, NS::UInteger offset, NS::UInteger bytesPerRow,
                      NS::UInteger bytesPerImage, Size size, const Texture *to, NS::UInteger slice,
                      NS::UInteger level, Origin origin) {
    cmtlBlitCopyBufferToTexture(handle(),
                                {detail::handleOf(from), offset, bytesPerRow, bytesPerImage},
                                place(to, slice, level, origin), detail::plain(size));
  }

  void copyFromTexture(const Texture *from, NS::UInteger slice, NS::UInteger level, Origin origin,
                       Size size, const Buffer *to, NS::UInteger offset, NS::UInteger bytesPerRow,
                       NS::UInteger bytesPerImage) {
    cmtlBlitCopyTextureToBuffer(handle(), place(from, slice, level, origin),
                                {detail::handleOf(to), offset, bytesPerRow, bytesPerImage},
                                detail::plain(size));
  }

  void copyFromTexture(const Texture *from, NS::UInteger fromSlice, NS::UInteger fromLevel,
                       Origin fromOrigin, Size size, const Texture *to, NS::UInteger toSlice,
                       NS::UInteger toLevel, Origin toOrigin) {
    cmtlBlitCopyTexture(handle(), place(from, fromSlice, fromLevel, fromOrigin),
                        place(to, toSlice, toLevel, toOrigin), detail::plain(size));
  }

  void copyFromTexture(const Texture *from, const Texture *to) {
    const Size size(from->width(), from->height(), from->depth());
    for (NS::UInteger slice = 0; slice < std::min(from->sliceCount(), to->sliceCount()); ++slice)
      copyFromTexture(from, slice, 0, {0, 0, 0}, size, to, slice, 0, {0, 0, 0});
  }

  // The host and the device share one copy, in one layout, so these only keep the resource.
  void synchronizeResource(const Resource *resource) { keep(resource); }
  void synchronizeTexture(const Texture *texture, NS::UInteger, NS::UInteger) { keep(texture); }
  void optimizeContentsForCPUAccess(const Texture *texture) { keep(texture); }
  void optimizeContentsForGPUAccess(const Texture *texture) { keep(texture); }

  CMTL_MISSING(CMTL_LACKS("mipmaps"), generateMipmaps)

private:
  static CmtlTexturePlace place(const Texture *texture, NS::UInteger slice, NS::UInteger level,
                                Origin origin) {
    return {detail::handleOf(texture), slice, level, detail::plain(origin)};
  }
};

} // namespace MTL
