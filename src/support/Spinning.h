#pragma once

#include <mutex>

namespace crosslane {

/// Tells the core that this thread is in a spin loop. The x86 folder has the definition.
void relaxCore();

/// For a lock that is held so briefly that sleeping on it would cost more than a small kernel.
inline void lockEagerly(std::unique_lock<std::mutex> &lock) {
  constexpr int attempts = 100;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    if (lock.try_lock())
      return;
    relaxCore();
  }
  lock.lock();
}

} // namespace crosslane
