#include "api/opencl/memory/Storage.h"

#include "api/opencl/commands/Enqueue.h"
#include "api/opencl/memory/Svm.h"
#include "runtime/OwnedMemory.h"

#include <cstring>

namespace crosslane::opencl {
namespace {

/// From here on, the device's threads together copy, and take page faults, faster than one.
constexpr size_t sharedCopyBytes = size_t{1} << 20;

void copyNow(Context &context, void *to, const void *from, size_t bytes) {
  if (bytes < sharedCopyBytes && context.device().traits().sharesHostMemory) {
    std::memcpy(to, from, bytes);
    return;
  }
  const auto queue = make<QueueObject>(context, 0, std::vector<cl_queue_properties>());
  enqueue(*queue, {.type = CL_COMMAND_WRITE_BUFFER, .blocking = CL_TRUE}, Copy{to, from, {bytes}});
}

} // namespace

Storage::Storage(Context &context, cl_mem_flags flags, size_t bytes, void *host, size_t hostBytes)
    : Storage(host) {
  device = &context.runtime();
  const bool isShared = device->traits().sharesHostMemory;
  const bool usesHost = (flags & CL_MEM_USE_HOST_PTR) != 0;
  if (usesHost && (isShared || svmBytesAfter(context, host)))
    return;
  check(bytes <= context.device().maxAllocationBytes(), CL_MEM_OBJECT_ALLOCATION_FAILURE);
  const bool isForHost = isShared && (flags & CL_MEM_ALLOC_HOST_PTR) != 0;
  owned = allocateOwned(*device, isForHost ? MemoryKind::Pinned : MemoryKind::Device, bytes);
  start = static_cast<std::byte *>(owned.get());
  if (!usesHost)
    onHost = isShared ? start : nullptr;
  if (usesHost || (flags & CL_MEM_COPY_HOST_PTR) != 0)
    copyNow(context, start, host, hostBytes);
}

std::byte *Storage::hostData(size_t bytes) const {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (!onHost) {
    mirror = allocateOwned(*device, MemoryKind::Pinned, bytes);
    onHost = static_cast<std::byte *>(mirror.get());
  }
  return onHost;
}

} // namespace crosslane::opencl
