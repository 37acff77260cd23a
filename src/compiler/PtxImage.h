#pragma once

#include <string>
#include <string_view>

namespace crosslane {

/// What `nvcc -ptx` and NVRTC give for a container: its PTX to read, where the unit can have any by
/// itself, and then the container to load.
std::string ptxImageOf(std::string_view container);

} // namespace crosslane
