#pragma once

#include "api/opencl/base/Api.h"

#include <string>

namespace crosslane::opencl {

/// Such as "CL_INVALID_VALUE".
std::string errorName(cl_int code);

} // namespace crosslane::opencl
