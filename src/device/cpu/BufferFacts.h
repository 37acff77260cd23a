#pragma once

#include "compiler/CpuJobs.h"
#include "runtime/Launch.h"

namespace crosslane::cpu {

class DeviceState;

/// What the buffers of one launch let the compiler assume. CpuVariant explains each.
struct BufferFacts {
  uint32_t argumentAlignment = 1;
  uint64_t separateBuffers = 0;
  bool exceedsCache = false;
  std::vector<KnownBytes> knownBytes;

  bool operator==(const BufferFacts &) const = default;
};

BufferFacts examineBuffers(DeviceState &device, const KernelSignature &kernel,
                           const Launch &launch);

} // namespace crosslane::cpu
