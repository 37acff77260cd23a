// Reads, writes, copies and fills of buffers.
#include "api/opencl/memory/Buffer.h"
#include "api/opencl/memory/Transfers.h"

using namespace crosslane;
using namespace crosslane::opencl;

namespace {

/// One side of a rectangular command, in memory of the given size.
Box rectangle(const void *memory, size_t bytes, const size_t *origin, const size_t *region,
              const Pitch &given) {
  const auto [rowBytes, rows, slices] = tripleAt(region);
  check(rowBytes != 0 && rows != 0 && slices != 0);
  const Extent extent{rowBytes, rows, slices};
  const Pitch pitch = completePitch(extent, given);
  check(pitch.slice % pitch.row == 0);
  return Box::at(memory, extent, pitch).movedBy(tripleAt(origin), bytes);
}

Box bufferRectangle(const Buffer &buffer, const size_t *origin, const size_t *region,
                    const Pitch &pitch) {
  return rectangle(buffer.data(), buffer.size(), origin, region, pitch);
}

Box hostRectangle(const void *host, const size_t *origin, const size_t *region,
                  const Pitch &pitch) {
  check(host != nullptr);
  return rectangle(host, roomAfter(host), origin, region, pitch);
}

Box hostLine(const void *host, size_t bytes) {
  check(host != nullptr && bytes <= roomAfter(host));
  return Box::line(host, bytes);
}

} // namespace

cl_int clEnqueueReadBuffer(cl_command_queue queueHandle, cl_mem memory, cl_bool blocking,
                           size_t offset, size_t size, void *host, cl_uint waitCount,
                           const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    auto &buffer = operand<Buffer>(queue, memory);
    enqueueRead(queue, {CL_COMMAND_READ_BUFFER, waitCount, waitList, event, blocking},
                {buffer, buffer.line(offset, size)}, hostLine(host, size));
  });
}

cl_int clEnqueueWriteBuffer(cl_command_queue queueHandle, cl_mem memory, cl_bool blocking,
                            size_t offset, size_t size, const void *host, cl_uint waitCount,
                            const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    auto &buffer = operand<Buffer>(queue, memory);
    enqueueWrite(queue, {CL_COMMAND_WRITE_BUFFER, waitCount, waitList, event, blocking},
                 {buffer, buffer.line(offset, size)}, hostLine(host, size));
  });
}

cl_int clEnqueueReadBufferRect(cl_command_queue queueHandle, cl_mem memory, cl_bool blocking,
                               const size_t *origin, const size_t *hostOrigin, const size_t *region,
                               size_t rowPitch, size_t slicePitch, size_t hostRowPitch,
                               size_t hostSlicePitch, void *host, cl_uint waitCount,
                               const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    auto &buffer = operand<Buffer>(queue, memory);
    enqueueRead(queue, {CL_COMMAND_READ_BUFFER_RECT, waitCount, waitList, event, blocking},
                {buffer, bufferRectangle(buffer, origin, region, {rowPitch, slicePitch})},
                hostRectangle(host, hostOrigin, region, {hostRowPitch, hostSlicePitch}));
  });
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queueHandle, cl_mem memory, cl_bool blocking,
                                const size_t *origin, const size_t *hostOrigin,
                                const size_t *region, size_t rowPitch, size_t slicePitch,
                                size_t hostRowPitch, size_t hostSlicePitch, const void *host,
                                cl_uint waitCount, const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    auto &buffer = operand<Buffer>(queue, memory);
    enqueueWrite(queue, {CL_COMMAND_WRITE_BUFFER_RECT, waitCount, waitList, event, blocking},
                 {buffer, bufferRectangle(buffer, origin, region, {rowPitch, slicePitch})},
                 hostRectangle(host, hostOrigin, region, {hostRowPitch, hostSlicePitch}));
  });
}

cl_int clEnqueueCopyBuffer(cl_command_queue queueHandle, cl_mem sourceHandle, cl_mem targetHandle,
                           size_t sourceOffset, size_t targetOffset, size_t size, cl_uint waitCount,
                           const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    auto &source = operand<Buffer>(queue, sourceHandle);
    auto &target = operand<Buffer>(queue, targetHandle);
    enqueueCopy(queue, {CL_COMMAND_COPY_BUFFER, waitCount, waitList, event},
                {source, source.line(sourceOffset, size)},
                {target, target.line(targetOffset, size)});
  });
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queueHandle, cl_mem sourceHandle,
                               cl_mem targetHandle, const size_t *sourceOrigin,
                               const size_t *targetOrigin, const size_t *region,
                               size_t sourceRowPitch, size_t sourceSlicePitch,
                               size_t targetRowPitch, size_t targetSlicePitch, cl_uint waitCount,
                               const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    auto &source = operand<Buffer>(queue, sourceHandle);
    auto &target = operand<Buffer>(queue, targetHandle);
    const Box from =
        bufferRectangle(source, sourceOrigin, region, {sourceRowPitch, sourceSlicePitch});
    const Box to =
        bufferRectangle(target, targetOrigin, region, {targetRowPitch, targetSlicePitch});
    if (&source == &target)
      check(from.pitch == to.pitch);
    enqueueCopy(queue, {CL_COMMAND_COPY_BUFFER_RECT, waitCount, waitList, event}, {source, from},
                {target, to});
  });
}

cl_int clEnqueueFillBuffer(cl_command_queue queueHandle, cl_mem memory, const void *pattern,
                           size_t patternSize, size_t offset, size_t size, cl_uint waitCount,
                           const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    auto &buffer = operand<Buffer>(queue, memory);
    const Fill fill = fillOf(buffer.line(offset, size), {pattern, patternSize});
    check(offset % patternSize == 0);
    enqueue(queue, {CL_COMMAND_FILL_BUFFER, waitCount, waitList, event}, fill, {buffer});
  });
}
