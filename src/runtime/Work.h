#pragma once

#include "runtime/Launch.h"

#include <functional>
#include <variant>

namespace crosslane {

struct KernelLaunch {
  Kernel *kernel = nullptr;
  Launch launch;
};

/// Runs on a thread of the runtime. It may block. Error or std::bad_alloc fails its command.
using HostFunction = std::function<void()>;

/// What a command does when its turn comes: nothing, or one of these.
using Work = std::variant<std::monostate, KernelLaunch, Copy, Fill, HostFunction>;

} // namespace crosslane
