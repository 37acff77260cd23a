#include "device/nvidia/GpuDevice.h"

#include "device/nvidia/GpuExecutor.h"
#include "device/nvidia/GpuQueue.h"
#include "device/nvidia/Stopwatch.h"
#include "device/nvidia/Traits.h"
#include "runtime/Process.h"

namespace crosslane::nvidia {
namespace {

/// The driver's flags: for every context and mapped for kernels; and for every stream.
constexpr unsigned portableAndMapped = 3;
constexpr unsigned attachedGlobally = 1;

class GpuDevice final : public Device {
public:
  explicit GpuDevice(std::shared_ptr<Context> shared)
      : context(std::move(shared)), cu(context->cu), queue(context, Stream::Kind::Default),
        jobs(context) {}

  [[nodiscard]] const DeviceTraits &traits() const override { return context->traits; }
  void checkUsable() override { context->checkUsable(); }

  void *allocate(MemoryKind kind, size_t bytes, uint32_t flags) override {
    require(kind != MemoryKind::Registered, Fault::InvalidValue, "cannot allocate that kind");
    return context->use([&] {
      context->releaseDeferred();
      void *base = nullptr;
      if (bytes == 0)
        return base;
      if (kind == MemoryKind::Device)
        cu.allocate(&base, bytes);
      else if (kind == MemoryKind::Pinned)
        cu.allocatePinned(&base, bytes, portableAndMapped);
      else
        cu.allocateManaged(&base, bytes, attachedGlobally);
      context->withAllocations([&](AllocationTable &table) {
        table.add({static_cast<std::byte *>(base), bytes, kind, flags});
      });
      return base;
    });
  }

  void release(void *base) override {
    if (context->deferRelease(base))
      return;
    context->use([&] {
      const Allocation taken = context->withAllocations(
          [&](AllocationTable &table) { return table.takeAllocated(base); });
      taken.kind == MemoryKind::Pinned ? cu.releasePinned(base) : cu.release(base);
    });
  }

  void registerMemory(void *base, size_t bytes, uint32_t flags) override {
    context->use([&] {
      context->withAllocations([&](AllocationTable &table) {
        table.addRegistered(base, bytes, flags);
        if (const Status status = cu.registerMemory.attempt(base, bytes, portableAndMapped);
            status != success) {
          table.remove(base);
          throw errorOf(status, "cuMemHostRegister");
        }
      });
    });
  }

  void unregisterMemory(void *base) override {
    context->use([&] {
      context->withAllocations([&](AllocationTable &table) { table.takeRegistered(base); });
      cu.unregisterMemory(base);
    });
  }

  std::optional<Allocation> findAllocation(const void *address) override {
    refuseForkedChild();
    return context->find(address);
  }

  MemoryUsage memoryUsage() override {
    MemoryUsage usage;
    context->use([&] {
      context->releaseDeferred();
      cu.memoryUsage(&usage.freeBytes, &usage.totalBytes);
    });
    return usage;
  }

  std::shared_ptr<Module> loadModule(const std::vector<std::string_view> &containers) override {
    checkUsable();
    try {
      return std::make_shared<GpuModule>(context, containers);
    } catch (const Error &error) {
      failLoudly(error.fault(), std::string("cannot load the program's kernels: ") + error.what());
    }
  }

  Queue &defaultQueue() override { return queue; }

  std::shared_ptr<Queue> createQueue(QueueOrder order) override {
    checkUsable();
    using enum Stream::Kind;
    return std::make_shared<GpuQueue>(context,
                                      order == QueueOrder::Independent ? Independent : WithDefault);
  }

  void synchronize() override {
    context->use([&] {
      cu.synchronize();
      collectTimes(*context);
    });
  }

  Executor &executor() override { return jobs; }

  // The limits are numbered as the driver's are.
  size_t limit(Limit which) override {
    size_t value = 0;
    context->use([&] { cu.limit(&value, static_cast<int>(which)); });
    return value;
  }

  void setLimit(Limit which, size_t value) override {
    context->use([&] { cu.setLimit(static_cast<int>(which), value); });
  }

  void reset() override { context->reset(); }

private:
  const std::shared_ptr<Context> context;
  const Driver &cu;
  GpuQueue queue;
  GpuExecutor jobs;
};

} // namespace

uint32_t countGpus() try {
  gpuAt(0);
  int count = 0;
  driver().deviceCount(&count);
  return count;
} catch (const Error &) {
  return 0;
}

std::unique_ptr<Device> createDevice(uint32_t ordinal, bool isShared) {
  refuseForkedChild();
  return std::make_unique<GpuDevice>(std::make_shared<Context>(ordinal, isShared));
}

} // namespace crosslane::nvidia
