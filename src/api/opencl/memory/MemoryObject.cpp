// What buffers and images have in common.
#include "api/opencl/memory/MemoryObject.h"

#include "api/opencl/base/Info.h"
#include "api/opencl/commands/Enqueue.h"
#include "api/opencl/memory/Flags.h"
#include "api/opencl/memory/Svm.h"

#include <span>

namespace crosslane::opencl {
namespace {

void *hostPointer(const MemoryObject &object) {
  return (object.flags() & CL_MEM_USE_HOST_PTR) != 0 ? object.hostData() : nullptr;
}

cl_mem parentHandle(const MemoryObject &object) {
  return object.parent() ? object.parent()->handle() : nullptr;
}

size_t offsetInParent(const MemoryObject &object) {
  return object.parent() ? object.data() - object.parent()->data() : 0;
}

bool usesSvm(const MemoryObject &object) {
  return object.isBuffer() && svmBytesAfter(object.context(), hostPointer(object));
}

using Properties = std::span<const cl_mem_properties>;

Properties propertiesOf(const MemoryObject &object) {
  static constexpr cl_mem_properties terminator[] = {0};
  return object.hasProperties() ? terminator : Properties();
}

constexpr InfoRow<MemoryObject> memoryInfo[] = {
    row<cl_mem_object_type, &MemoryObject::type>(CL_MEM_TYPE),
    row<cl_mem_flags, &MemoryObject::flags>(CL_MEM_FLAGS),
    row<size_t, &MemoryObject::size>(CL_MEM_SIZE),
    row<void *, hostPointer>(CL_MEM_HOST_PTR),
    row<cl_uint, &MemoryObject::mapCount>(CL_MEM_MAP_COUNT),
    row<cl_uint, &MemoryObject::referenceCount>(CL_MEM_REFERENCE_COUNT),
    row<cl_context, &MemoryObject::contextHandle>(CL_MEM_CONTEXT),
    row<cl_mem, parentHandle>(CL_MEM_ASSOCIATED_MEMOBJECT),
    row<size_t, offsetInParent>(CL_MEM_OFFSET),
    row<cl_bool, usesSvm>(CL_MEM_USES_SVM_POINTER),
    row<Properties, propertiesOf>(CL_MEM_PROPERTIES),
};

} // namespace

MemoryObject::MemoryObject(const Origin &origin, cl_mem_object_type type, Storage storage,
                           size_t bytes)
    : Handled(origin.context), objectType(type), givenFlags(origin.flags),
      propertiesGiven(origin.hasProperties), source(origin.parent), storage(std::move(storage)),
      bytes(bytes), mapped(source ? &source->mapped : nullptr) {}

void MemoryObject::checkHostReads() const {
  check((givenFlags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)) == 0, CL_INVALID_OPERATION);
}

void MemoryObject::checkHostWrites() const {
  check((givenFlags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)) == 0, CL_INVALID_OPERATION);
}

} // namespace crosslane::opencl

using namespace crosslane::opencl;

cl_int clRetainMemObject(cl_mem memory) { return retainHandle<MemoryObject>(memory); }

cl_int clReleaseMemObject(cl_mem memory) { return releaseHandle<MemoryObject>(memory); }

cl_int clGetMemObjectInfo(cl_mem memory, cl_mem_info name, size_t size, void *value,
                          size_t *sizeOut) {
  return boundary(
      [&] { answer(memoryInfo, MemoryObject::from(memory), name, {size, value, sizeOut}); });
}

cl_int clSetMemObjectDestructorCallback(cl_mem memory, void(CL_CALLBACK *callback)(cl_mem, void *),
                                        void *data) {
  return boundary([&] {
    MemoryObject &object = MemoryObject::from(memory);
    check(callback != nullptr);
    object.addDestructorCallback([=] { callback(memory, data); });
  });
}

/// An object stays where it was made, and a mapping copies what it needs, so nothing moves.
cl_int clEnqueueMigrateMemObjects(cl_command_queue queueHandle, cl_uint count,
                                  const cl_mem *handles, cl_mem_migration_flags flags,
                                  cl_uint waitCount, const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    check(count != 0 && handles != nullptr);
    std::vector<Ref<Object>> objects;
    for (cl_mem handle : std::span(handles, count))
      objects.emplace_back(operand<MemoryObject>(queue, handle));
    checkMigrationFlags(flags);
    enqueue(queue, {CL_COMMAND_MIGRATE_MEM_OBJECTS, waitCount, waitList, event}, {},
            std::move(objects));
  });
}
