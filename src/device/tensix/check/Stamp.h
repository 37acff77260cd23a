#pragma once

#include <memory>

namespace crosslane::tensix {

struct Clock;

/// All that came before some moment of one RISC. It is null unless the process is checked.
using Stamp = std::shared_ptr<const Clock>;

} // namespace crosslane::tensix
