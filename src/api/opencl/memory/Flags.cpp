#include "api/opencl/memory/Flags.h"

#include "api/opencl/base/Boundary.h"

#include <bit>

namespace crosslane::opencl {
namespace {

/// At most one flag of each may be given.
constexpr cl_mem_flags exclusiveGroups[] = {
    kernelAccessFlags,
    hostAccessFlags,
    CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR,
    CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR,
};

struct Restriction {
  cl_mem_flags parentHas;
  cl_mem_flags childLacks;
};

constexpr Restriction restrictions[] = {
    {CL_MEM_READ_ONLY, CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY},
    {CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE | CL_MEM_READ_ONLY},
    {CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY},
    {CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_READ_ONLY},
    {CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY},
};

} // namespace

void checkFlags(cl_mem_flags flags, cl_mem_flags allowed) {
  check((flags & ~allowed) == 0);
  for (const cl_mem_flags group : exclusiveGroups)
    check(std::popcount(flags & group) <= 1);
}

void checkHostPointer(cl_mem_flags flags, const void *host) {
  const bool takesPointer = (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0;
  check(takesPointer == (host != nullptr), CL_INVALID_HOST_PTR);
}

cl_mem_flags inheritFlags(cl_mem_flags given, cl_mem_flags parent) {
  checkFlags(given, kernelAccessFlags | hostAccessFlags);
  for (const auto &[parentHas, childLacks] : restrictions)
    check((parent & parentHas) == 0 || (given & childLacks) == 0);
  for (const cl_mem_flags group : {kernelAccessFlags, hostAccessFlags, placementFlags})
    if ((given & group) == 0)
      given |= parent & group;
  return given;
}

bool checkProperties(const cl_mem_properties *properties) {
  check(properties == nullptr || *properties == 0, CL_INVALID_PROPERTY);
  return properties != nullptr;
}

bool checkMapFlags(cl_map_flags flags) {
  check(flags == CL_MAP_WRITE_INVALIDATE_REGION ||
        (flags & ~cl_map_flags{CL_MAP_READ | CL_MAP_WRITE}) == 0);
  return (flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION)) != 0;
}

void checkMigrationFlags(cl_mem_migration_flags flags) {
  constexpr cl_mem_migration_flags known =
      CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
  check((flags & ~known) == 0);
}

} // namespace crosslane::opencl
