#pragma once

#include "Buffer.hpp"

namespace MTL {

enum HeapType : NS::Integer { HeapTypeAutomatic, HeapTypePlacement, HeapTypeSparse };

namespace detail {

struct HeapSettings {
  static constexpr const char *typeName = "MTLHeapDescriptor";
  NS::UInteger size = 0;
  ResourceOptions resourceOptions = ResourceStorageModePrivate;
  HeapType type = HeapTypeAutomatic;
};

} // namespace detail

class HeapDescriptor : public detail::ResourceDescriptor<HeapDescriptor, detail::HeapSettings> {
public:
  CMTL_PROPERTY(NS::UInteger, size, setSize)
  CMTL_PROPERTY(HeapType, type, setType)
};

class Heap : public detail::WithModes<Heap, detail::Handled<Heap, CmtlHeap>> {
public:
  HeapType type() const { return HeapTypeAutomatic; }
  ResourceOptions resourceOptions() const { return cmtlHeapOptions(handle()); }
  NS::UInteger size() const { return cmtlHeapSize(handle()); }
  NS::UInteger usedSize() const { return cmtlHeapUsedSize(handle()); }
  NS::UInteger currentAllocatedSize() const { return size(); }
  /// A heap never fragments here.
  NS::UInteger maxAvailableSize(NS::UInteger /*alignment*/) { return size() - usedSize(); }

  Buffer *newBuffer(NS::UInteger length, ResourceOptions options) {
    return detail::as<Buffer>(cmtlNewBufferInHeap(handle(), length, options));
  }
  Texture *newTexture(const TextureDescriptor *descriptor) {
    return detail::as<Texture>(cmtlNewTextureInHeap(handle(), &descriptor->state()));
  }
};

} // namespace MTL
