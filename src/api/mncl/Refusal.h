#pragma once

#include "api/opencl/platform/Context.h"
#include "runtime/Error.h"

namespace crosslane::mncl {

/// For a cause that no code can tell, in a call whose result MNCL's programs seldom look at.
[[noreturn]] inline void refuseAloud(const opencl::Context &context, cl_int code,
                                     const std::string &message) {
  reportError(message);
  context.refuse(code, message);
}

} // namespace crosslane::mncl
