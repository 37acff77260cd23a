// The loader reads through a handle before we can check it, so a handle is not its object's
// address: it points to a slot, which stays readable for ever.
#pragma once

#include "api/opencl/base/Api.h"

#include <CL/cl_icd.h>
#include <array>
#include <atomic>
#include <mutex>

namespace crosslane::opencl {

class Object;

extern const cl_icd_dispatch dispatchTable;

struct HandleSlot {
  /// The loader requires it to come first.
  const cl_icd_dispatch *dispatch;
  /// Null while the slot is vacant.
  std::atomic<Object *> object;
  std::atomic<cl_int> kind;
  /// How many objects have left the slot.
  uint32_t generation;
  HandleSlot *nextVacant;
};

class HandlePool {
public:
  HandleSlot *occupy(Object &object, cl_int kind);
  void vacate(HandleSlot &slot);

  /// Null if the handle is none of ours. It takes no lock, and reads nothing through the handle.
  [[nodiscard]] const HandleSlot *find(const void *handle) const;

  /// No slot is vacated while the result is held.
  [[nodiscard]] std::unique_lock<std::mutex> freeze() { return std::unique_lock(mutex); }

private:
  /// A released handle stays invalid until this many more have been released.
  static constexpr size_t quarantine = 1024;
  /// Each chunk is twice as long as the one before.
  static constexpr size_t slotsOf(size_t chunk) { return 2 * quarantine << chunk; }

  HandleSlot *takeOldestVacant();
  HandleSlot *takeUnused();

  std::mutex mutex;
  std::array<std::atomic<HandleSlot *>, 32> chunks{};
  size_t chunkCount = 0;
  size_t unusedInLastChunk = 0;
  HandleSlot *oldestVacant = nullptr;
  HandleSlot *newestVacant = nullptr;
  size_t vacantCount = 0;
};

} // namespace crosslane::opencl
