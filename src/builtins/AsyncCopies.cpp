// Copies between global and local memory. The work-items share a copy's words and make it at once,
// so waiting for it is a barrier. An event only tells tools which copy is meant.

#include "builtins/Threads.h"

namespace crosslane::builtins {

using crosslane::Hint;

struct ocl_event;

namespace {

/// The strides count elements, each of `words` words.
template <typename Word>
void copyWords(void *to, ulong toStride, const void *from, ulong fromStride, uint count,
               uint words) {
  for (uint word = linearThreadIndex(); word < count * words; word += blockThreads()) {
    const auto at = [&](ulong stride) { return word + (stride - 1) * (word / words * words); };
    static_cast<Word *>(to)[at(toStride)] = static_cast<const Word *>(from)[at(fromStride)];
  }
}

/// One side is local memory, so 32 bits hold the count.
ocl_event *copy(void *to, ulong toStride, const void *from, ulong fromStride, uint count,
                ElementBytes size, ocl_event *event) {
  event = event ? event : static_cast<ocl_event *>(to);
  hint(Hint::Agree, reinterpret_cast<ulong>(to));
  hint(Hint::Agree, reinterpret_cast<ulong>(from));
  hint(Hint::Agree, (toStride * fromStride) << 32 | count);
  hint(Hint::CopyStart, reinterpret_cast<ulong>(event));
  const auto bytes = static_cast<uint>(size);
  if (bytes == sizeof(uchar))
    copyWords<uchar>(to, toStride, from, fromStride, count, 1);
  else if (bytes == sizeof(ushort))
    copyWords<ushort>(to, toStride, from, fromStride, count, 1);
  else
    copyWords<uint>(to, toStride, from, fromStride, count, bytes / sizeof(uint));
  hint(Hint::CopyEnd, 0);
  return event;
}

} // namespace

ocl_event *async_work_group_copy(void *to, const void *from, ulong count, ocl_event *event,
                                 ElementBytes size) {
  return copy(to, 1, from, 1, count, size, event);
}

/// The stride is that of the side in global memory.
ocl_event *async_work_group_strided_copy(void *to, const void *from, ulong count, ulong stride,
                                         ocl_event *event, ElementBytes size) {
  const bool gathers = spaceOf(to) == Space::Shared;
  return copy(to, gathers ? 1 : stride, from, gathers ? stride : 1, count, size, event);
}

void wait_group_events(int count, ocl_event **events) {
  for (int index = 0; index < count; ++index)
    hint(Hint::Await, reinterpret_cast<ulong>(events[index]));
  blockBarrier();
}

/// A hint with no meaning of its own; back ends choose what to prefetch.
void prefetch(const void * /*address*/, ulong /*count*/, ElementBytes /*size*/) {}

} // namespace crosslane::builtins
