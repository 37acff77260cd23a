#include "api/metal/resources/Buffer.h"

#include "api/metal/base/DeviceObject.h"
#include "runtime/Resident.h"

#include <cstring>
#include <unistd.h>

namespace crosslane::metal {
namespace {

void checkRequest(size_t bytes, size_t options) {
  if (storageModeOf(options) > StorageMode::Private)
    refuseUnsupported("memoryless storage, which is for render targets");
  if (const size_t most = DeviceObject::instance().maxBufferBytes(); bytes == 0 || bytes > most)
    refuse("a length is at least 1, and at most the device's maxBufferLength",
           "a buffer cannot have {} bytes", bytes);
}

/// The checker watches the host's use of managed memory.
std::byte *allocate(size_t bytes, size_t options) {
  checkRequest(bytes, options);
  const bool isPrivate = storageModeOf(options) == StorageMode::Private;
  return static_cast<std::byte *>(DeviceObject::instance().runtime->allocate(
      isPrivate ? MemoryKind::Device : MemoryKind::Managed, bytes, 0));
}

void checkBorrowable(const void *memory, size_t bytes, size_t options) {
  checkRequest(bytes, options);
  if (!memory || storageModeOf(options) == StorageMode::Private)
    refuse("pass the memory, and shared or managed storage",
           "a buffer that makes no copy cannot be null or private");
  if (reinterpret_cast<uintptr_t>(memory) % getpagesize() != 0)
    report({"the memory of a buffer that makes no copy does not start on a page",
            "allocate it with mmap or posix_memalign, in whole pages", /*isTolerated=*/true});
}

} // namespace

Buffer::Buffer(const void *contents, size_t bytes, size_t options)
    : Resource("MTLBuffer", options), bytes(bytes), data(allocate(bytes, options)) {
  Device &device = *DeviceObject::instance().runtime;
  const bool isOutOfReach =
      storageMode() == StorageMode::Private && !device.traits().sharesHostMemory;
  if (isOutOfReach)
    contents ? transferNow(device, Copy{data, contents, {bytes}})
             : transferNow(device, Fill{data, {bytes}});
  else if (contents)
    std::memcpy(data, contents, bytes);
  else
    std::memset(data, 0, bytes);
  DeviceObject::instance().allocatedBytes += bytes;
}

Buffer::Buffer(void *memory, size_t bytes, size_t options, std::function<void()> giveBack)
    : Resource("MTLBuffer", options), bytes(bytes), data(static_cast<std::byte *>(memory)),
      giveBack(std::move(giveBack)) {
  checkBorrowable(memory, bytes, options);
  // A GPU reads it where it lies, once it is pinned.
  Device &device = *DeviceObject::instance().runtime;
  isRegistered = !device.traits().sharesHostMemory && !device.findAllocation(memory);
  if (isRegistered)
    device.registerMemory(memory, bytes, 0);
}

Buffer::~Buffer() {
  DeviceObject &device = DeviceObject::instance();
  try {
    if (isRegistered)
      device.runtime->unregisterMemory(data);
    if (!giveBack) {
      device.allocatedBytes -= bytes;
      device.runtime->release(data);
    }
  } catch (const Error &error) {
    // A GPU's fault has been reported, and one that is shutting down has nothing left to free.
    if (!device.runtime->traits().gpu)
      reportError(error.what());
  }
  if (giveBack)
    giveBack();
}

bool Buffer::moveToDevice(Queue &queue) {
  const bool moves = migrates() && mayBeOnHost.exchange(false);
  if (moves)
    queue.migrate(data, bytes, /*toHost=*/false);
  return moves;
}

std::byte *Buffer::range(size_t offset, size_t length, std::string_view user) const {
  if (offset > bytes || length > bytes - offset)
    refuse("offsets and lengths count bytes; compare them with the buffer's length",
           "{} takes {} bytes at offset {} of a {} of {} bytes", user, length, offset,
           called("buffer"), bytes);
  return data + offset;
}

} // namespace crosslane::metal

using namespace crosslane::metal;

CmtlBuffer *cmtlNewBuffer(CmtlDevice *device, const void *bytes, size_t length, size_t options) {
  return with<DeviceObject>(device,
                            [&](auto &) { return publish(make<Buffer>(bytes, length, options)); });
}

CmtlBuffer *cmtlNewBufferNoCopy(CmtlDevice *device, void *bytes, size_t length, size_t options,
                                CmtlCallback deallocator, void *context) {
  return with<DeviceObject>(device, [&](auto &) {
    return publish(make<Buffer>(bytes, length, options, [=] {
      if (deallocator)
        deallocator(context);
    }));
  });
}

void *cmtlBufferContents(CmtlBuffer *buffer) {
  return with<Buffer>(buffer, [](Buffer &self) {
    if (self.storageMode() == StorageMode::Private)
      refuse("use shared storage, or blit it to a buffer that has",
             "the host asks for the contents of a private {}", self.called("buffer"));
    self.mayBeOnHost = true;
    return self.data;
  });
}

size_t cmtlBufferLength(const CmtlBuffer *buffer) { return with<Buffer>(buffer, &Buffer::bytes); }

uint64_t cmtlBufferGpuAddress(const CmtlBuffer *buffer) {
  return reinterpret_cast<uintptr_t>(with<Buffer>(buffer, &Buffer::data));
}

// There is one copy of the data, so only the rules are left.
void cmtlBufferDidModifyRange(CmtlBuffer *buffer, size_t location, size_t length) {
  with<Buffer>(buffer, [&](Buffer &self) {
    std::ignore = self.range(location, length, "didModifyRange");
    self.mayBeOnHost = true;
    if (self.storageMode() != StorageMode::Managed)
      report({fmt::format("didModifyRange is called on a {} that is not managed",
                          self.called("buffer")),
              "leave the call out: only managed storage needs it", /*isTolerated=*/true});
  });
}
