// Shared virtual memory. Every allocation is fine-grained: on a CPU it is the host's memory, and on
// a GPU its pages follow their use. So mapping or migrating one need move nothing.
#include "api/opencl/memory/Svm.h"

#include "api/opencl/memory/Flags.h"
#include "api/opencl/memory/Transfers.h"

#include <bit>

namespace crosslane::opencl {
namespace {

/// The part of an allocation that the program was given.
struct SvmBlock {
  void *base;
  std::byte *start;
  size_t size;
};

/// Room to move an allocation's start up to an alignment greater than the device's.
size_t paddingFor(size_t alignment) { return alignment - allocationAlignment; }

/// The allocation's flags are its alignment.
SvmBlock blockIn(const Allocation &allocation) {
  const size_t alignment = std::max<size_t>(allocation.flags, allocationAlignment);
  const size_t skipped = -reinterpret_cast<uintptr_t>(allocation.base) % alignment;
  return {allocation.base, allocation.base + skipped, allocation.size - paddingFor(alignment)};
}

std::optional<SvmBlock> findBlock(const Context &context, const void *address) {
  const std::optional<Allocation> allocation = context.runtime().findAllocation(address);
  if (!allocation || allocation->kind != MemoryKind::Managed || allocation->isGlobal)
    return std::nullopt;
  return blockIn(*allocation);
}

void *allocate(const Context &context, size_t size, cl_uint leastAlignment) {
  const cl_uint alignment = std::max<cl_uint>(leastAlignment, allocationAlignment);
  void *base =
      context.runtime().allocate(MemoryKind::Managed, size + paddingFor(alignment), alignment);
  return findBlock(context, base)->start;
}

/// A pointer that is not from clSVMAlloc is only reported, as neither call can return an error.
void release(const Context &context, void *pointer) noexcept {
  if (!pointer)
    return;
  codeOf([&] {
    const std::optional<SvmBlock> block = findBlock(context, pointer);
    if (!block || block->start != pointer)
      context.refuse(CL_INVALID_VALUE, "the pointer to free is not one that clSVMAlloc returned");
    context.runtime().release(block->base);
  });
}

/// Refuses a range that leaves the allocation it starts in. Any other memory is the system's.
Box sharedLine(const QueueObject &queue, const void *start, size_t bytes) {
  check(start != nullptr &&
        bytes <= svmBytesAfter(queue.context(), start).value_or(roomAfter(start)));
  return Box::line(start, bytes);
}

} // namespace

std::optional<size_t> svmBytesAfter(const Context &context, const void *address) {
  const std::optional<SvmBlock> block = address ? findBlock(context, address) : std::nullopt;
  if (!block)
    return std::nullopt;
  const size_t offset = static_cast<const std::byte *>(address) - block->start;
  return block->size - std::min(offset, block->size);
}

} // namespace crosslane::opencl

using namespace crosslane;
using namespace crosslane::opencl;

void *clSVMAlloc(cl_context contextHandle, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  return boundary(nullptr, [&] {
    const Context &context = Context::from(contextHandle);
    checkFlags(flags, kernelAccessFlags | CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS);
    check((flags & CL_MEM_SVM_ATOMICS) == 0 || (flags & CL_MEM_SVM_FINE_GRAIN_BUFFER) != 0);
    check((flags & CL_MEM_SVM_ATOMICS) == 0 || context.device().traits().sharesHostMemory);
    check(size != 0 && size <= context.device().maxAllocationBytes());
    check(alignment == 0 || std::has_single_bit(alignment));
    return allocate(context, size, alignment);
  });
}

void clSVMFree(cl_context contextHandle, void *pointer) {
  boundary([&] {
    if (const Context *context = Context::find(contextHandle))
      release(*context, pointer);
  });
}

cl_int clEnqueueSVMFree(cl_command_queue queueHandle, cl_uint count, void **pointers,
                        void(CL_CALLBACK *callback)(cl_command_queue, cl_uint, void **, void *),
                        void *data, cl_uint waitCount, const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    check((count == 0) == (pointers == nullptr));
    const HostFunction freeAll = [=, &context = queue.context(),
                                  list = std::vector(pointers, pointers + count)]() mutable {
      if (callback)
        return callback(queueHandle, count, list.data(), data);
      for (void *pointer : list)
        release(context, pointer);
    };
    enqueue(queue, {CL_COMMAND_SVM_FREE, waitCount, waitList, event}, freeAll);
  });
}

cl_int clEnqueueSVMMemcpy(cl_command_queue queueHandle, cl_bool blocking, void *target,
                          const void *source, size_t size, cl_uint waitCount,
                          const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    const Box from = sharedLine(queue, source, size);
    const Box to = sharedLine(queue, target, size);
    check(!overlap(from, to), CL_MEM_COPY_OVERLAP);
    enqueue(queue, {CL_COMMAND_SVM_MEMCPY, waitCount, waitList, event, blocking},
            copyBetween(from, to));
  });
}

cl_int clEnqueueSVMMemFill(cl_command_queue queueHandle, void *target, const void *pattern,
                           size_t patternSize, size_t size, cl_uint waitCount,
                           const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    const Fill fill = fillOf(sharedLine(queue, target, size), {pattern, patternSize});
    check(isAligned(target, patternSize));
    enqueue(queue, {CL_COMMAND_SVM_MEMFILL, waitCount, waitList, event}, fill);
  });
}

cl_int clEnqueueSVMMap(cl_command_queue queueHandle, cl_bool blocking, cl_map_flags flags,
                       void *start, size_t size, cl_uint waitCount, const cl_event *waitList,
                       cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    check(start != nullptr && size != 0);
    checkMapFlags(flags);
    enqueue(queue, {CL_COMMAND_SVM_MAP, waitCount, waitList, event, blocking});
  });
}

cl_int clEnqueueSVMUnmap(cl_command_queue queueHandle, void *start, cl_uint waitCount,
                         const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    check(start != nullptr);
    enqueue(queue, {CL_COMMAND_SVM_UNMAP, waitCount, waitList, event});
  });
}

cl_int clEnqueueSVMMigrateMem(cl_command_queue queueHandle, cl_uint count, const void **pointers,
                              const size_t *sizes, cl_mem_migration_flags flags, cl_uint waitCount,
                              const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &queue = QueueObject::from(queueHandle);
    check(count != 0 && pointers != nullptr);
    checkMigrationFlags(flags);
    for (cl_uint index = 0; sizes && index < count; ++index)
      check(sizes[index] <= svmBytesAfter(queue.context(), pointers[index]).value_or(0));
    enqueue(queue, {CL_COMMAND_SVM_MIGRATE_MEM, waitCount, waitList, event});
  });
}
