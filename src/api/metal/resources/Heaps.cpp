#include "api/metal/base/DeviceObject.h"
#include "api/metal/base/Limits.h"
#include "api/metal/resources/Texture.h"

using namespace crosslane::metal;

namespace {

CmtlSizeAndAlign shareFor(size_t bytes) {
  return {roundUp(bytes, crosslane::allocationAlignment), crosslane::allocationAlignment};
}

Handle place(const Ref<Resource> &resource, Heap &heap) {
  if (resource->storageMode() != storageModeOf(heap.options))
    refuse("give the resource the storage mode of the heap's descriptor",
           "the resource's storage mode is not that of the {}", heap.called("heap"));
  return resource->join(heap) ? publish(resource) : Handle();
}

} // namespace

CmtlSizeAndAlign cmtlHeapBufferSizeAndAlign(const CmtlDevice *device, size_t length) {
  return device ? shareFor(length) : CmtlSizeAndAlign();
}

CmtlSizeAndAlign cmtlHeapTextureSizeAndAlign(const CmtlDevice *device,
                                             const CmtlTextureDescriptor *descriptor) {
  return with<DeviceObject>(device,
                            [&](auto &) { return shareFor(Texture::bytesFor(*descriptor)); });
}

CmtlHeap *cmtlNewHeap(CmtlDevice *device, size_t size, size_t options, long type) {
  return with<DeviceObject>(device, [&](DeviceObject &self) {
    if (type != 0)
      refuseUnsupported("placement heaps or sparse heaps");
    if (size == 0 || size > self.maxBufferBytes())
      refuse("set the descriptor's size", "a heap cannot have {} bytes", size);
    return publish(make<Heap>(shareFor(size).size, options));
  });
}

size_t cmtlHeapSize(const CmtlHeap *heap) { return with<Heap>(heap, &Heap::bytes); }

size_t cmtlHeapUsedSize(const CmtlHeap *heap) {
  return with<Heap>(heap, [](Heap &self) { return self.usedBytes.load(); });
}

size_t cmtlHeapOptions(const CmtlHeap *heap) { return with<Heap>(heap, &Heap::options); }

CmtlBuffer *cmtlNewBufferInHeap(CmtlHeap *heap, size_t length, size_t options) {
  return with<Heap>(heap, [&](Heap &self) {
    const bool fits = length <= self.bytes - self.usedBytes;
    return fits ? place(make<Buffer>(nullptr, length, options), self) : Handle();
  });
}

CmtlTexture *cmtlNewTextureInHeap(CmtlHeap *heap, const CmtlTextureDescriptor *descriptor) {
  return with<Heap>(heap, [&](Heap &self) { return place(make<Texture>(*descriptor), self); });
}
