#include "api/mncl/Buffer.h"
#include "api/mncl/Refusal.h"
#include "api/opencl/base/Info.h"
#include "api/opencl/commands/Enqueue.h"
#include "api/opencl/memory/Flags.h"

#include <bit>
#include <fmt/core.h>

using namespace crosslane;
using namespace crosslane::mncl;
using namespace crosslane::opencl;

namespace {

/// What a copy or a fill holds at once.
constexpr size_t chunkBytes = 1 << 16;

constexpr InfoRow<Buffer> bufferInfo[] = {
    fixed<cl_mem_object_type, CL_MEM_OBJECT_BUFFER>(CL_MEM_TYPE),
    row<cl_mem_flags, &Buffer::flags>(CL_MEM_FLAGS),
    row<size_t, &Buffer::size>(CL_MEM_SIZE),
    row<cl_uint, &Buffer::referenceCount>(CL_MEM_REFERENCE_COUNT),
    row<cl_context, &Buffer::contextHandle>(CL_MEM_CONTEXT),
    fixed<void *, nullptr>(CL_MEM_HOST_PTR),
    fixed<cl_uint, 0>(CL_MEM_MAP_COUNT),
    fixed<cl_mem, nullptr>(CL_MEM_ASSOCIATED_MEMOBJECT),
    fixed<size_t, 0>(CL_MEM_OFFSET),
};

cl_mem createBuffer(Context &context, cl_mem_flags flags, size_t size, const void *host,
                    auto... where) {
  checkFlags(flags);
  if ((flags & CL_MEM_USE_HOST_PTR) != 0)
    refuseAloud(context, CL_INVALID_VALUE,
                "CL_MEM_USE_HOST_PTR is not supported, as a buffer lies in the board's DRAM");
  opencl::check(size != 0 && size <= mncore::boardBytes, CL_INVALID_BUFFER_SIZE);
  checkHostPointer(flags, host);
  const Ref<Buffer> buffer = make<Buffer>(context, flags, size, where...);
  if (host)
    buffer->placement.write(0, {static_cast<const std::byte *>(host), size});
  return publish(buffer);
}

/// Refuses a buffer that has any of the flags.
Buffer &operandOf(const QueueObject &queue, cl_mem handle, size_t offset, size_t size,
                  cl_mem_flags barred = 0) {
  Buffer &buffer = Buffer::from(handle);
  buffer.checkContext(queue.context());
  if (offset > buffer.size || size > buffer.size - offset)
    queue.context().refuse(CL_INVALID_VALUE,
                           fmt::format("{} bytes at offset {} do not lie in a buffer of {}", size,
                                       offset, buffer.size));
  opencl::check((buffer.flags & barred) == 0, CL_INVALID_OPERATION);
  return buffer;
}

} // namespace

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                      cl_int *code) {
  return boundary(code, [&] { return createBuffer(Context::from(context), flags, size, host); });
}

cl_mem clCreateBufferWithAttributes(cl_context context, cl_mem_flags flags, int group,
                                    int64_t address, size_t size, void *host, cl_int *code) {
  return boundary(code, [&] {
    Context &owner = Context::from(context);
    constexpr int64_t unit = sizeof(mncore::LongWord);
    if (group < 0 || group >= int{mncore::groupCount} || address < 0 || address % unit != 0 ||
        size > mncore::groupBytes || static_cast<uint64_t>(address) > mncore::groupBytes - size)
      refuseAloud(owner, CL_INVALID_VALUE,
                  fmt::format("no buffer of {} bytes can start at address {} of DRAM {}: there are "
                              "four of 4 GiB, and an address is a multiple of 8",
                              size, address, group));
    return createBuffer(owner, flags, size, host, group, address / unit);
  });
}

extern "C" cl_mem mnclCreateBufferWithAttributes(cl_context context, cl_mem_flags flags, int group,
                                                 int64_t address, size_t size, void *host,
                                                 cl_int *code) {
  return clCreateBufferWithAttributes(context, flags, group, address, size, host, code);
}

cl_int clRetainMemObject(cl_mem buffer) { return retainHandle<Buffer>(buffer); }
cl_int clReleaseMemObject(cl_mem buffer) { return releaseHandle<Buffer>(buffer); }

cl_int clGetMemObjectInfo(cl_mem buffer, cl_mem_info name, size_t size, void *value,
                          size_t *sizeOut) {
  return boundary([&] { answer(bufferInfo, Buffer::from(buffer), name, {size, value, sizeOut}); });
}

cl_int clEnqueueWriteBuffer(cl_command_queue queueHandle, cl_mem handle, cl_bool blocking,
                            size_t offset, size_t size, const void *host, cl_uint waitCount,
                            const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    Buffer &buffer =
        operandOf(queue, handle, offset, size, CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS);
    const std::span bytes(&required(static_cast<const std::byte *>(host)), size);
    enqueue(queue, {CL_COMMAND_WRITE_BUFFER, waitCount, waitList, event, blocking},
            [&buffer, offset, bytes] { buffer.placement.write(offset, bytes); }, {buffer});
  });
}

cl_int clEnqueueReadBuffer(cl_command_queue queueHandle, cl_mem handle, cl_bool blocking,
                           size_t offset, size_t size, void *host, cl_uint waitCount,
                           const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    Buffer &buffer =
        operandOf(queue, handle, offset, size, CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS);
    const std::span bytes(&required(static_cast<std::byte *>(host)), size);
    enqueue(queue, {CL_COMMAND_READ_BUFFER, waitCount, waitList, event, blocking},
            [&buffer, offset, bytes] { buffer.placement.read(offset, bytes); }, {buffer});
  });
}

cl_int clEnqueueCopyBuffer(cl_command_queue queueHandle, cl_mem source, cl_mem destination,
                           size_t fromOffset, size_t toOffset, size_t size, cl_uint waitCount,
                           const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    Buffer &from = operandOf(queue, source, fromOffset, size);
    Buffer &to = operandOf(queue, destination, toOffset, size);
    opencl::check(&from != &to || fromOffset + size <= toOffset || toOffset + size <= fromOffset,
                  CL_MEM_COPY_OVERLAP);
    const auto copy = [=, &from, &to] {
      std::vector<std::byte> chunk;
      for (size_t done = 0; done < size; done += chunkBytes) {
        chunk.resize(std::min(chunkBytes, size - done));
        from.placement.read(fromOffset + done, chunk);
        to.placement.write(toOffset + done, chunk);
      }
    };
    enqueue(queue, {CL_COMMAND_COPY_BUFFER, waitCount, waitList, event}, copy, {from, to});
  });
}

cl_int clEnqueueFillBuffer(cl_command_queue queueHandle, cl_mem handle, const void *pattern,
                           size_t patternSize, size_t offset, size_t size, cl_uint waitCount,
                           const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    Buffer &buffer = operandOf(queue, handle, offset, size);
    opencl::check(pattern && std::has_single_bit(patternSize) && patternSize <= sizeof(cl_long16) &&
                  offset % patternSize == 0 && size % patternSize == 0);
    std::vector<std::byte> chunk(std::min(chunkBytes, size));
    for (size_t at = 0; at < chunk.size(); ++at)
      chunk[at] = static_cast<const std::byte *>(pattern)[at % patternSize];
    const auto fill = [&buffer, offset, size, chunk = std::move(chunk)] {
      for (size_t done = 0; done < size; done += chunkBytes)
        buffer.placement.write(offset + done, {chunk.data(), std::min(chunkBytes, size - done)});
    };
    enqueue(queue, {CL_COMMAND_FILL_BUFFER, waitCount, waitList, event}, fill, {buffer});
  });
}
