#pragma once

#include "device/tensix/Kernel.h"

#include <crosslane/tt/host/base.h>

namespace crosslane::metalium {

/// Sets the source's path, and the folders in which its includes are looked for. Throws, with every
/// place that was tried.
void findKernel(tensix::KernelSource &source, const std::string &file, Caller caller);

/// For a kernel that is given as text.
std::vector<std::string> kernelRoots();

} // namespace crosslane::metalium
