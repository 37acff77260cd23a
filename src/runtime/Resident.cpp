#include "runtime/Resident.h"

#include "runtime/OwnedMemory.h"

namespace crosslane {
namespace {

constexpr size_t srgbCodes = 256;

} // namespace

void transferNow(Device &device, const Copy &copy) {
  device.createQueue(QueueOrder::Independent)->copy(copy, CopyMode::Blocking);
}

void transferNow(Device &device, const Fill &fill) {
  const std::shared_ptr<Queue> queue = device.createQueue(QueueOrder::Independent);
  queue->fill(fill);
  queue->synchronize();
}

Resident::Resident(Device &device, const void *bytes, size_t size)
    : place(std::shared_ptr<void>(), const_cast<void *>(bytes)) {
  if (device.traits().sharesHostMemory)
    return;
  place = allocateOwned(device, MemoryKind::Device, size);
  transferNow(device, Copy{place.get(), bytes, {size}});
}

Resident::Resident(Device &device, const ImageDescriptor &image)
    : place(std::shared_ptr<void>(), const_cast<ImageDescriptor *>(&image)) {
  if (device.traits().sharesHostMemory)
    return;
  ImageDescriptor moved = image;
  if (image.layout.encoding == Encoding::Srgb) {
    table = Resident(device, image.linearValues, srgbCodes * sizeof(float)).place;
    moved.linearValues = static_cast<const float *>(table.get());
  }
  place = Resident(device, &moved, sizeof moved).place;
}

} // namespace crosslane
