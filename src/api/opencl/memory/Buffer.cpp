#include "api/opencl/memory/Buffer.h"

#include "api/opencl/memory/Flags.h"
#include "api/opencl/memory/Svm.h"
#include "api/opencl/platform/Limits.h"

namespace crosslane::opencl {

Buffer &Buffer::from(cl_mem handle) {
  MemoryObject &object = MemoryObject::from(handle);
  check(object.isBuffer(), CL_INVALID_MEM_OBJECT);
  return static_cast<Buffer &>(object);
}

Box Buffer::line(size_t offset, size_t bytes) const {
  if (offset > size() || bytes > size() - offset) {
    const auto *start = reinterpret_cast<void *>(reinterpret_cast<uintptr_t>(data()) + offset);
    throw Refusal(CL_INVALID_VALUE, {},
                  RefusedMemory{RefusedMemory::Use::Copy, start, bytes, data(), size()});
  }
  return Box::line(data() + offset, bytes);
}

} // namespace crosslane::opencl

using namespace crosslane::opencl;

namespace {

cl_mem createBuffer(Context &context, const cl_mem_properties *properties, cl_mem_flags flags,
                    size_t size, void *host) {
  const MemoryObject::Origin origin{context, flags, checkProperties(properties)};
  checkFlags(flags);
  check(size != 0 && size <= context.device().maxAllocationBytes(), CL_INVALID_BUFFER_SIZE);
  checkHostPointer(flags, host);
  check(size <= svmBytesAfter(context, host).value_or(size), CL_INVALID_BUFFER_SIZE);
  return publish(make<Buffer>(origin, Storage(context, flags, size, host, size), size));
}

} // namespace

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties *properties,
                                    cl_mem_flags flags, size_t size, void *host, cl_int *code) {
  return boundary(
      code, [&] { return createBuffer(Context::from(context), properties, flags, size, host); });
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                      cl_int *code) {
  return boundary(code,
                  [&] { return createBuffer(Context::from(context), nullptr, flags, size, host); });
}

cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type,
                         const void *description, cl_int *code) {
  return boundary(code, [&] {
    Buffer &parent = Buffer::from(buffer);
    check(parent.parent() == nullptr, CL_INVALID_MEM_OBJECT);
    const MemoryObject::Origin origin{.context = parent.context(),
                                      .flags = inheritFlags(flags, parent.flags()),
                                      .parent = &parent};
    check(type == CL_BUFFER_CREATE_TYPE_REGION);
    const auto &region = required(static_cast<const cl_buffer_region *>(description));
    check(region.size != 0, CL_INVALID_BUFFER_SIZE);
    const Box part = parent.line(region.origin, region.size);
    check(region.origin % limits::baseAlignment == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET);
    return publish(make<Buffer>(origin, Storage(part.start), region.size));
  });
}
