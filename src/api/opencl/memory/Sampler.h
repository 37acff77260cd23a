#pragma once

#include "api/opencl/platform/Context.h"

namespace crosslane::opencl {

class Sampler : public Handled<Sampler, cl_sampler, CL_INVALID_SAMPLER, ContextMember> {
public:
  struct Settings {
    cl_sampler_properties normalised = CL_TRUE;
    cl_sampler_properties addressing = CL_ADDRESS_CLAMP;
    cl_sampler_properties filter = CL_FILTER_NEAREST;
  };

  /// Refuses settings that are not valid.
  Sampler(Context &context, const Settings &settings,
          std::vector<cl_sampler_properties> properties = {});

  /// A kernel's argument: see samplerBits.
  [[nodiscard]] uint64_t bits() const { return encoded; }

  const Settings settings;
  /// As the program gave them, with their terminator; empty if it gave no list.
  const std::vector<cl_sampler_properties> properties;

private:
  uint64_t encoded;
};

} // namespace crosslane::opencl
