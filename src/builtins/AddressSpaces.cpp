// What a generic pointer points into.

#include "builtins/Threads.h"

namespace crosslane::builtins {

extern "C" void *__to_local(void *pointer) {
  return spaceOf(pointer) == Space::Shared ? pointer : nullptr;
}

extern "C" void *__to_private(void *pointer) {
  return spaceOf(pointer) == Space::Private ? pointer : nullptr;
}

/// No generic pointer points to `constant` data, so read-only memory is a `const global`.
extern "C" void *__to_global(void *pointer) {
  const Space space = spaceOf(pointer);
  return space == Space::Shared || space == Space::Private ? nullptr : pointer;
}

uint get_fence(void *pointer) {
  constexpr uint localFence = 1, globalFence = 2;
  return spaceOf(pointer) == Space::Shared ? localFence : globalFence;
}

} // namespace crosslane::builtins
