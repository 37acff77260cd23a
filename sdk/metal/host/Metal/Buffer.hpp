#pragma once

#include "Texture.hpp"

namespace MTL {

class Buffer : public detail::Handled<Buffer, CmtlBuffer, Resource> {
public:
  void *contents() { return cmtlBufferContents(handle()); }
  NS::UInteger length() const { return cmtlBufferLength(handle()); }
  GPUAddress gpuAddress() const { return cmtlBufferGpuAddress(handle()); }
  void didModifyRange(NS::Range range) {
    cmtlBufferDidModifyRange(handle(), range.location, range.length);
  }
  Texture *newTexture(const TextureDescriptor *descriptor, NS::UInteger offset,
                      NS::UInteger bytesPerRow) {
    return detail::as<Texture>(
        cmtlNewTextureInBuffer(handle(), &descriptor->state(), offset, bytesPerRow));
  }
};

} // namespace MTL
