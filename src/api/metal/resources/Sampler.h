#pragma once

#include "api/metal/base/Boundary.h"

namespace crosslane::metal {

struct Sampler final : Object {
  explicit Sampler(const CmtlSamplerDescriptor &settings);

  /// What a kernel is given.
  const uint64_t bits;
};

} // namespace crosslane::metal
