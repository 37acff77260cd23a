#pragma once

#include <string>

namespace crosslane::nvidia {

/// Opens NVIDIA's libcuda.so.1, and never ours, which `crosslane exec` puts first by that name.
/// Null if there is none, and then `reason` says why.
void *openDriverLibrary(std::string &reason);

} // namespace crosslane::nvidia
