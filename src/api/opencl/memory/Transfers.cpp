#include "api/opencl/memory/Transfers.h"

#include <cstring>

namespace crosslane::opencl {
namespace {

/// Reads all of the source before it writes, where a device's threads would race.
HostFunction stagedCopy(const Box &from, const Box &to) {
  const size_t span = from.span();
  const auto staged = std::make_shared_for_overwrite<std::byte[]>(span);
  return [=] {
    std::memcpy(staged.get(), from.start, span);
    for (size_t slice = 0; slice < to.extent.slices; ++slice)
      for (size_t row = 0; row < to.extent.rows; ++row)
        std::memcpy(to.start + to.offsetOf(row, slice), staged.get() + from.offsetOf(row, slice),
                    to.extent.rowBytes);
  };
}

/// With CL_MEM_USE_HOST_PTR, the host's side or another object may be the very same memory.
Work transfer(const Box &from, const Box &to) {
  if (!overlap(from, to))
    return copyBetween(from, to);
  if (from.start == to.start && from.pitch == to.pitch)
    return {};
  return stagedCopy(from, to);
}

} // namespace

Copy copyBetween(const Box &from, const Box &to) {
  return {to.start, from.start, to.extent, to.pitch, from.pitch};
}

Fill fillOf(const Box &box, const Pattern &pattern) {
  check(box.extent.rowBytes % pattern.size() == 0);
  return {box.start, box.extent, box.pitch, pattern};
}

void enqueueRead(QueueObject &queue, const Request &request, const Part &source, const Box &host) {
  source.object.checkHostReads();
  enqueue(queue, request, transfer(source.box, host), {source.object});
}

void enqueueWrite(QueueObject &queue, const Request &request, const Part &target, const Box &host) {
  target.object.checkHostWrites();
  enqueue(queue, request, transfer(host, target.box), {target.object});
}

void enqueueCopy(QueueObject &queue, const Request &request, const Part &source,
                 const Part &target) {
  if (&source.object.root() == &target.object.root())
    check(!overlap(source.box, target.box), CL_MEM_COPY_OVERLAP);
  enqueue(queue, request, transfer(source.box, target.box), {source.object, target.object});
}

} // namespace crosslane::opencl
