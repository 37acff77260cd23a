#pragma once

#include "api/opencl/platform/Context.h"

#include <optional>

namespace crosslane::opencl {

/// The bytes from an address to the end of its allocation, if it is in one that clSVMAlloc made.
std::optional<size_t> svmBytesAfter(const Context &context, const void *address);

} // namespace crosslane::opencl
