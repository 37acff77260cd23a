#pragma once

#include "device/nvidia/Driver.h"

#include <mutex>
#include <vector>

namespace crosslane::nvidia {

class Context;

/// Pinned memory through which several threads pass a large copy to or from the host's ordinary
/// memory. The driver does the same on one thread, whose `memcpy` is far slower than the bus.
class Staging {
public:
  static constexpr size_t leastBytes = size_t{8} << 20;

  /// Inside Context::use. Waits for the stream, and then for the copy. False, with nothing done, if
  /// the driver would be as quick.
  bool copy(Context &context, StreamHandle stream, void *to, const void *from, size_t bytes,
            bool toHost);

private:
  struct Channel {
    void *buffer = nullptr;
    StreamHandle stream = nullptr;
  };

  std::mutex mutex;
  uint64_t generation = 0;
  /// They end with the driver's context.
  std::vector<Channel> channels;
};

} // namespace crosslane::nvidia
