// The rules for the flags and properties that memory objects are made with.
#pragma once

#include "api/opencl/base/Api.h"

namespace crosslane::opencl {

constexpr cl_mem_flags kernelAccessFlags = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
constexpr cl_mem_flags hostAccessFlags =
    CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr cl_mem_flags placementFlags =
    CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;
constexpr cl_mem_flags objectFlags = kernelAccessFlags | hostAccessFlags | placementFlags;

/// Refuses flags that are not among the allowed, or that exclude each other.
void checkFlags(cl_mem_flags flags, cl_mem_flags allowed = objectFlags);

/// Refuses with CL_INVALID_HOST_PTR unless there is a pointer just when the flags take one.
void checkHostPointer(cl_mem_flags flags, const void *host);

/// The flags of an object that shares its parent's storage. Refuses those that allow more.
cl_mem_flags inheritFlags(cl_mem_flags given, cl_mem_flags parent);

/// Whether there is a list. Refuses any property in it, as only extensions define them.
bool checkProperties(const cl_mem_properties *properties);

/// Whether a mapping with the flags writes. Refuses those that are not valid.
bool checkMapFlags(cl_map_flags flags);

void checkMigrationFlags(cl_mem_migration_flags flags);

} // namespace crosslane::opencl
