#pragma once

#include <mutex>

namespace crosslane {

/// Tells the core that this thread is in a spin loop. The x86 folder has the definition.
void relaxCore();

/// For a lock that is held so briefly that sleeping on it would cost more than a small kernel.
inline void lockEagerly(std::unique_lock<std::mutex> &lock) {
  constexpr int attempts = 50;
  for (int attempt = 1; attempt <= attempts; ++attempt) {
    if (lock.try_lock())
      return;
    // Every attempt takes the lock's cache line from its holder.
    for (int pause = 0; pause < attempt; ++pause)
      relaxCore();
  }
  lock.lock();
}

} // namespace crosslane
