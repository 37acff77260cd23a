#pragma once

#include "api/opencl/base/Object.h"

namespace crosslane::opencl {

/// There is one, which is never destroyed. Listing it does not open the device.
class Platform : public Handled<Platform, cl_platform_id, CL_INVALID_PLATFORM> {
public:
  static constexpr const char *name = "Crosslane";
  static constexpr const char *profile = "FULL_PROFILE";
  static constexpr const char *version = "OpenCL 3.0 Crosslane " CROSSLANE_VERSION;
  static constexpr cl_version numericVersion = CL_MAKE_VERSION(3, 0, 0);

  static Platform &instance();

private:
  Platform() { addOwner(); }
};

} // namespace crosslane::opencl
