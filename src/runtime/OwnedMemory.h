#pragma once

#include "runtime/Device.h"

namespace crosslane {

/// As Device::allocate. Its last owner releases it, so no queued command may outlast them all.
inline std::shared_ptr<void> allocateOwned(Device &device, MemoryKind kind, size_t bytes) {
  return {device.allocate(kind, bytes, 0), [&device](void *base) {
            try {
              device.release(base);
            } catch (const Error &) { // NOLINT(bugprone-empty-catch): a fault or a fork took it.
            }
          }};
}

} // namespace crosslane
