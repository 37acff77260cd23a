#pragma once

#include "runtime/DeviceTraits.h"
#include "runtime/Memory.h"
#include "runtime/Module.h"
#include "runtime/Queue.h"

#include <vector>

namespace crosslane {

class Executor;

enum class QueueOrder : uint8_t {
  Independent,
  /// Its commands wait for the default queue's earlier ones, and the default queue's for its.
  WithDefaultQueue,
};

enum class Limit : uint8_t {
  /// The stack of one kernel thread.
  StackBytes,
  /// What kernels may print before it is written out unasked.
  PrintBufferBytes,
  /// What kernels may hold from `malloc`. It cannot change while they hold any.
  HeapBytes,
};

/// A place to run kernels. It, and all that it makes, may be used from any thread at any time,
/// static destructors included. Failures are thrown as Error.
///
/// A kernel's fault skips the commands after it, on every queue. The next wait reports and throws
/// it. From then until reset it is sticky: checkUsable throws it, and so does every call that
/// allocates, releases, loads, queues or waits.
class Device {
public:
  virtual ~Device() = default;

  [[nodiscard]] virtual const DeviceTraits &traits() const = 0;
  /// Throws the sticky fault, or Forked. It costs two loads.
  virtual void checkUsable() = 0;

  /// Null for 0 bytes. The kind is not Registered. Throws OutOfMemory.
  virtual void *allocate(MemoryKind kind, size_t bytes, uint32_t flags) = 0;
  /// It does not wait: no queued command may still use the memory. Throws InvalidValue unless
  /// `allocate` returned the pointer.
  virtual void release(void *base) = 0;
  /// Throws AlreadyRegistered if the range overlaps any allocation.
  virtual void registerMemory(void *base, size_t bytes, uint32_t flags) = 0;
  /// Throws NotRegistered.
  virtual void unregisterMemory(void *base) = 0;
  /// The allocation that holds the byte; none for the host's ordinary memory.
  virtual std::optional<Allocation> findAllocation(const void *address) = 0;
  virtual MemoryUsage memoryUsage() = 0;

  /// Copies and links the containers, and runs their initialisers. Throws InvalidImage.
  virtual std::shared_ptr<Module> loadModule(const std::vector<std::string_view> &containers) = 0;

  virtual Queue &defaultQueue() = 0;
  virtual std::shared_ptr<Queue> createQueue(QueueOrder order) = 0;
  /// Queue::synchronize for every queue, the destroyed ones too.
  virtual void synchronize() = 0;

  /// The other way to run work, for a CommandGraph. Its faults are not sticky.
  virtual Executor &executor() = 0;

  virtual size_t limit(Limit which) = 0;
  /// Throws InvalidValue.
  virtual void setLimit(Limit which, size_t value) = 0;

  /// Waits for all commands, then clears the fault, frees all memory and restores the limits.
  /// Queues and modules stay valid; modules' variables get their first values again.
  virtual void reset() = 0;
};

} // namespace crosslane
