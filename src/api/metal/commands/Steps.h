// What a command buffer records. It is all checked by then, and owns or outlives what it points to.
#pragma once

#include "api/metal/commands/EventObject.h"
#include "api/metal/resources/Buffer.h"
#include "runtime/Resident.h"
#include "runtime/Work.h"

namespace crosslane::metal {

struct Dispatch {
  Kernel *kernel = nullptr;
  /// Without the two below, which move with the Dispatch.
  Launch launch;
  std::vector<std::byte> arguments;
  std::vector<size_t> bufferBytes;
  /// Of what setBytes was given, on a GPU.
  std::vector<Resident> copies;
  /// Three counts of threadgroups, to be read when the earlier steps have ended.
  const std::byte *indirectGrid = nullptr;
  bool isConcurrent = false;
};

struct Barrier {};

struct EventSignal {
  Ref<EventObject> event;
  uint64_t value;
};

struct EventWait {
  Ref<EventObject> event;
  uint64_t value;
};

/// A large copy between a private buffer and a shared one, whose pages need not move to a GPU.
struct SharedCopy {
  static constexpr size_t leastBytes = size_t{8} << 20;

  Copy copy;
  Ref<Buffer> shared;
};

using Step = std::variant<Dispatch, Copy, SharedCopy, Fill, Barrier, EventSignal, EventWait>;

} // namespace crosslane::metal
