#include "ir/DeviceLaunches.h"

#include <xxhash.h>

namespace crosslane {

uint64_t kernelNumber(std::string_view name) { return XXH3_64bits(name.data(), name.size()); }

} // namespace crosslane
