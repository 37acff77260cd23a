#pragma once

#include "device/AllocationTable.h"
#include "device/nvidia/Driver.h"
#include "device/nvidia/Staging.h"
#include "runtime/DeviceTraits.h"

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

namespace crosslane::nvidia {

/// The driver's context for one Device, which all that the device makes shares. The driver's own is
/// made at the first call, and again after a reset, which ends every handle from before.
class Context : public std::enable_shared_from_this<Context> {
public:
  /// A shared one is the GPU's primary context, which NVIDIA's libraries use too.
  Context(uint32_t ordinal, bool isShared);
  ~Context();

  /// Runs `body` with the context current, and leaves the thread's own as it was, if it has one. A
  /// kernel's fault is reported and becomes sticky.
  decltype(auto) use(const auto &body) {
    const Current current(*this);
    try {
      return body();
    } catch (const Error &error) {
      note(error);
      throw;
    }
  }

  /// For a destructor: the same, unless a reset has ended the handles of that generation. Failures
  /// are of no account.
  void tidy(uint64_t generation, const auto &body) noexcept {
    if (generation != this->generation() || !isUsable())
      return;
    ContextHandle popped = nullptr;
    if (cu.pushContext.attempt(handle) != success)
      return;
    body();
    cu.popContext.attempt(&popped);
  }

  void checkUsable();
  void reset();
  /// Counts from 1, and goes up with each reset.
  [[nodiscard]] uint64_t generation() const { return resets; }

  /// Only inside `use`.
  EventHandle takeEvent(bool isTimed);
  void returnEvent(EventHandle event, bool isTimed, uint64_t generation);

  /// From now on, the process's exit gives unfinished kernels a moment to print.
  void settleAtExit();

  /// While one lives, this thread is the driver's, which must not call it.
  struct InCallback {
    InCallback();
    ~InCallback();
  };

  /// In a callback, keeps device memory for releaseDeferred, and gives true.
  bool deferRelease(void *base);
  /// Only inside `use`.
  void releaseDeferred();

  decltype(auto) withAllocations(const auto &body) {
    const std::scoped_lock lock(allocationsMutex);
    return body(allocations);
  }
  std::optional<Allocation> find(const void *address) {
    return withAllocations([&](AllocationTable &table) { return table.find(address); });
  }

  const Driver &cu;
  const int gpu;
  const DeviceTraits traits;
  Staging staging;

private:
  struct Current {
    explicit Current(Context &context);
    ~Current() {
      ContextHandle popped = nullptr;
      if (isPushed)
        cu.popContext.attempt(&popped);
    }

    const Driver &cu;
    bool isPushed = false;
  };

  [[nodiscard]] bool isUsable() const;
  ContextHandle open();
  void close();
  void note(const Error &error);
  void onExit();

  const bool isShared;
  std::mutex mutex;
  std::atomic<ContextHandle> handle = nullptr;
  std::atomic<uint64_t> resets = 1;
  std::atomic<bool> hasFault = false;
  std::optional<Error> fault;
  std::atomic<bool> settlesAtExit = false;
  /// Without times, and with.
  std::array<std::vector<EventHandle>, 2> spareEvents;

  std::mutex allocationsMutex;
  AllocationTable allocations;
  std::vector<void *> deferred;
};

} // namespace crosslane::nvidia
