// Reads, writes, copies and fills of images.
#include "api/opencl/memory/Buffer.h"
#include "api/opencl/memory/Image.h"
#include "api/opencl/memory/Transfers.h"

using namespace crosslane;
using namespace crosslane::opencl;

namespace {

/// The host's side of a region that has been checked.
Box hostTexels(const Image &image, const void *host, const size_t *region, const Pitch &pitch) {
  const ImageShape &shape = image.shape();
  check(host != nullptr && (pitch.slice == 0 || shape.type.hasSlices()));
  const Box box = shape.boxAt(host, tripleAt(region), pitch);
  check(box.span() <= roomAfter(host));
  return box;
}

/// The part of a buffer that holds an image's texels with nothing between them.
Part packedTexels(const Part &image, Buffer &buffer, size_t offset) {
  check(image.object.type() != CL_MEM_OBJECT_IMAGE1D_BUFFER || image.object.parent() != &buffer,
        CL_INVALID_MEM_OBJECT);
  const Extent &extent = image.box.extent;
  const Box atStart = Box::at(buffer.data(), extent, completePitch(extent, {}));
  return {buffer, atStart.movedBy({offset, 0, 0}, buffer.size())};
}

} // namespace

cl_int clEnqueueReadImage(cl_command_queue queueHandle, cl_mem memory, cl_bool blocking,
                          const size_t *origin, const size_t *region, size_t rowPitch,
                          size_t slicePitch, void *host, cl_uint waitCount,
                          const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    auto &image = operand<Image>(queue, memory);
    const Part source{image, image.boxAt(origin, region)};
    enqueueRead(queue, {CL_COMMAND_READ_IMAGE, waitCount, waitList, event, blocking}, source,
                hostTexels(image, host, region, {rowPitch, slicePitch}));
  });
}

cl_int clEnqueueWriteImage(cl_command_queue queueHandle, cl_mem memory, cl_bool blocking,
                           const size_t *origin, const size_t *region, size_t rowPitch,
                           size_t slicePitch, const void *host, cl_uint waitCount,
                           const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    auto &image = operand<Image>(queue, memory);
    const Part target{image, image.boxAt(origin, region)};
    enqueueWrite(queue, {CL_COMMAND_WRITE_IMAGE, waitCount, waitList, event, blocking}, target,
                 hostTexels(image, host, region, {rowPitch, slicePitch}));
  });
}

cl_int clEnqueueCopyImage(cl_command_queue queueHandle, cl_mem sourceHandle, cl_mem targetHandle,
                          const size_t *sourceOrigin, const size_t *targetOrigin,
                          const size_t *region, cl_uint waitCount, const cl_event *waitList,
                          cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    auto &source = operand<Image>(queue, sourceHandle);
    auto &target = operand<Image>(queue, targetHandle);
    check(source.format() == target.format(), CL_IMAGE_FORMAT_MISMATCH);
    enqueueCopy(queue, {CL_COMMAND_COPY_IMAGE, waitCount, waitList, event},
                {source, source.boxAt(sourceOrigin, region)},
                {target, target.boxAt(targetOrigin, region)});
  });
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queueHandle, cl_mem imageHandle,
                                  cl_mem bufferHandle, const size_t *origin, const size_t *region,
                                  size_t offset, cl_uint waitCount, const cl_event *waitList,
                                  cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    auto &image = operand<Image>(queue, imageHandle);
    auto &buffer = operand<Buffer>(queue, bufferHandle);
    const Part source{image, image.boxAt(origin, region)};
    enqueueCopy(queue, {CL_COMMAND_COPY_IMAGE_TO_BUFFER, waitCount, waitList, event}, source,
                packedTexels(source, buffer, offset));
  });
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queueHandle, cl_mem bufferHandle,
                                  cl_mem imageHandle, size_t offset, const size_t *origin,
                                  const size_t *region, cl_uint waitCount, const cl_event *waitList,
                                  cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    auto &buffer = operand<Buffer>(queue, bufferHandle);
    auto &image = operand<Image>(queue, imageHandle);
    const Part target{image, image.boxAt(origin, region)};
    enqueueCopy(queue, {CL_COMMAND_COPY_BUFFER_TO_IMAGE, waitCount, waitList, event},
                packedTexels(target, buffer, offset), target);
  });
}

cl_int clEnqueueFillImage(cl_command_queue queueHandle, cl_mem memory, const void *colour,
                          const size_t *origin, const size_t *region, cl_uint waitCount,
                          const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    auto &image = operand<Image>(queue, memory);
    check(colour != nullptr);
    const Pattern texel(encodeTexel(image.format(), colour).data(), image.shape().texelBytes);
    enqueue(queue, {CL_COMMAND_FILL_IMAGE, waitCount, waitList, event},
            fillOf(image.boxAt(origin, region), texel), {image});
  });
}
