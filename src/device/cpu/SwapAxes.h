#pragma once

#include "runtime/Launch.h"

#include <optional>

namespace crosslane::cpu {

/// The launch with x and y exchanged, for a variant that exchanges them too. Empty if its rows
/// would be too short for a vector.
std::optional<Launch> swapAxes(Launch launch);

} // namespace crosslane::cpu
