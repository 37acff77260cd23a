// On a CPU a mapping is the object's own memory, and these commands only take their place in the
// queue. On a GPU they copy the region, if the flags need that.
#include "api/opencl/memory/Buffer.h"
#include "api/opencl/memory/Flags.h"
#include "api/opencl/memory/Image.h"
#include "api/opencl/memory/Transfers.h"

using namespace crosslane::opencl;

namespace {

/// The same box in another copy of the object's bytes.
Box moved(Box box, const std::byte *from, std::byte *to) {
  box.start = to + (box.start - from);
  return box;
}

crosslane::Work update(const Box &from, const Box &to) {
  return from.start == to.start ? crosslane::Work() : copyBetween(from, to);
}

void *enqueueMap(QueueObject &queue, const Request &request, const Part &part, cl_map_flags flags) {
  MemoryObject &object = part.object;
  const bool writes = checkMapFlags(flags);
  if ((flags & CL_MAP_READ) != 0)
    object.checkHostReads();
  if (writes)
    object.checkHostWrites();
  const Box mapped = moved(part.box, object.data(), object.hostData());
  if (!object.mappings().add(mapped, writes))
    object.context().refuse(CL_INVALID_OPERATION, "the region is already mapped for writing");
  try {
    const bool discards = (flags & CL_MAP_WRITE_INVALIDATE_REGION) != 0;
    enqueue(queue, request, update(discards ? mapped : part.box, mapped), {object});
  } catch (...) {
    object.mappings().remove(mapped.start, writes);
    throw;
  }
  return mapped.start;
}

} // namespace

void *clEnqueueMapBuffer(cl_command_queue queueHandle, cl_mem memory, cl_bool blocking,
                         cl_map_flags flags, size_t offset, size_t size, cl_uint waitCount,
                         const cl_event *waitList, cl_event *event, cl_int *code) {
  return boundary(code, [&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    auto &buffer = operand<Buffer>(queue, memory);
    check(size != 0);
    return enqueueMap(queue, {CL_COMMAND_MAP_BUFFER, waitCount, waitList, event, blocking},
                      {buffer, buffer.line(offset, size)}, flags);
  });
}

void *clEnqueueMapImage(cl_command_queue queueHandle, cl_mem memory, cl_bool blocking,
                        cl_map_flags flags, const size_t *origin, const size_t *region,
                        size_t *rowPitchOut, size_t *slicePitchOut, cl_uint waitCount,
                        const cl_event *waitList, cl_event *event, cl_int *code) {
  return boundary(code, [&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    auto &image = operand<Image>(queue, memory);
    const ImageShape &shape = image.shape();
    check(rowPitchOut != nullptr && (slicePitchOut != nullptr || !shape.type.hasSlices()));
    void *start = enqueueMap(queue, {CL_COMMAND_MAP_IMAGE, waitCount, waitList, event, blocking},
                             {image, image.boxAt(origin, region)}, flags);
    *rowPitchOut = shape.pitch.row;
    setIfWanted(slicePitchOut, shape.pitch.slice);
    return start;
  });
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queueHandle, cl_mem memory, void *start,
                               cl_uint waitCount, const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    const Ref<MemoryObject> object = operand<MemoryObject>(queue, memory);
    Mappings &mappings = object->mappings();
    check(mappings.contains(start));
    const std::optional<Box> written = mappings.writtenFrom(start);
    enqueue(queue, {CL_COMMAND_UNMAP_MEM_OBJECT, waitCount, waitList, event},
            written ? update(*written, moved(*written, object->hostData(), object->data()))
                    : crosslane::Work(),
            {object});
    // A pointer may stand for several mappings. Ending the one that writes refuses the least.
    if (!mappings.remove(start, true))
      mappings.remove(start, false);
  });
}
