#pragma once

#include "ir/Signature.h"

#include <cstddef>

namespace crosslane::opencl {

/// In work-items. An axis that the program did not name has 1.
using Range = std::array<size_t, 3>;

/// The work-group size for a launch that gives none, of at most `largest` work-items. It divides
/// the global size, which is not empty, unless the kernel requires a size or can have partial
/// groups.
///
/// Groups are wide in x, where neighbours in memory are, and there are enough for every core. They
/// come in few shapes, since each costs a compile.
Range chooseGroupSize(const Range &global, const KernelSignature &kernel, size_t largest,
                      size_t cores);

} // namespace crosslane::opencl
