#include "icd/Vendors.h"

#include <cstdlib>

namespace {

/// A program that was linked with our libOpenCL.so finds Crosslane with no set-up, unless its user
/// has chosen the platforms.
[[gnu::constructor]] void offerPlatformByDefault() {
  const char *chosen = std::getenv("OCL_ICD_VENDORS");
  if (chosen == nullptr || *chosen == '\0')
    crosslane::icd::offerPlatform();
}

} // namespace
