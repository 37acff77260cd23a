#pragma once

#include "api/opencl/platform/Context.h"
#include "device/mncore/Dram.h"

namespace crosslane::mncl {

class Buffer
    : public opencl::Handled<Buffer, cl_mem, CL_INVALID_MEM_OBJECT, opencl::ContextMember> {
public:
  /// `where` is the group and the address, if the program chooses them.
  template <typename... Where>
  Buffer(opencl::Context &context, cl_mem_flags flags, size_t size, Where... where)
      : Handled(context), flags(flags), size(size), placement(where..., size) {}

  const cl_mem_flags flags;
  const size_t size;
  const mncore::Placement placement;
};

} // namespace crosslane::mncl
