#pragma once

#include "frontend/Arguments.h"

namespace crosslane {

/// Whose macros and runtime header a source gets. CUDA that is given to hipcc gets both.
struct Vendors {
  bool cuda = false;
  bool hip = false;
};

/// For a look at what a source given as HIP includes by itself.
Arguments hipProbeArguments(const SourceJob &job);

Arguments cudaDeviceArguments(const SourceJob &job, Vendors vendors);

Arguments cudaHostArguments(const SourceJob &job, Vendors vendors);

} // namespace crosslane
