#include "tools/check/CheckedDevice.h"

#include "runtime/Process.h"
#include "tools/check/host/CheckedExecutor.h"
#include "tools/check/host/CheckedQueue.h"

namespace crosslane::check {
namespace {

class CheckedDevice final : public Device {
public:
  CheckedDevice(std::unique_ptr<Device> device, bool mapsBuffers)
      : inner(std::move(device)), memory(*inner, mapsBuffers),
        queue(memory, orders, {std::shared_ptr<Queue>(), &inner->defaultQueue()}, std::nullopt),
        jobs(memory, inner->executor()) {
    memory.heapCapacity = inner->limit(Limit::HeapBytes);
    // A program that asks must not be told to do what is then reported.
    facts.sharesHostMemory = mapsBuffers;
  }

  [[nodiscard]] const DeviceTraits &traits() const override { return facts; }
  void checkUsable() override { inner->checkUsable(); }

  void *allocate(MemoryKind kind, size_t bytes, uint32_t flags) override {
    const HostStack &stack = HostStack::capture();
    const auto lock = takeTurn();
    return memory.allocate(kind, bytes, flags, stack);
  }

  void release(void *base) override {
    const HostStack &stack = HostStack::capture();
    const auto lock = takeTurn();
    memory.release(base, stack);
  }

  void registerMemory(void *base, size_t bytes, uint32_t flags) override {
    inner->registerMemory(base, bytes, flags);
  }

  void unregisterMemory(void *base) override { inner->unregisterMemory(base); }

  std::optional<Allocation> findAllocation(const void *address) override {
    refuseForkedChild();
    const std::scoped_lock lock(checker.turn);
    return memory.findAllocation(address);
  }

  MemoryUsage memoryUsage() override {
    const auto lock = takeTurn();
    return memory.usage();
  }

  std::shared_ptr<Module> loadModule(const std::vector<std::string_view> &containers) override {
    std::shared_ptr<Module> module = inner->loadModule(containers);
    const auto lock = takeTurn();
    memory.addModule(module);
    return module;
  }

  Queue &defaultQueue() override { return queue; }

  std::shared_ptr<Queue> createQueue(QueueOrder order) override {
    return std::make_shared<CheckedQueue>(memory, orders, inner->createQueue(order), order);
  }

  void synchronize() override {
    checkUsable();
    awaitOnHost(allCommands(), [&] { inner->synchronize(); });
  }

  Executor &executor() override { return jobs; }
  size_t limit(Limit which) override { return inner->limit(which); }

  void setLimit(Limit which, size_t value) override {
    inner->setLimit(which, value);
    memory.heapCapacity = inner->limit(Limit::HeapBytes);
  }

  void reset() override {
    refuseForkedChild();
    awaitOnHost(allCommands(), [&] { inner->reset(); });
    const HostStack &stack = HostStack::capture();
    const auto lock = takeTurn();
    memory.clear(stack);
    memory.heapCapacity = inner->limit(Limit::HeapBytes);
  }

  void setVocabulary(const Vocabulary &words) { memory.lastWords = &words; }

private:
  std::unique_lock<TurnLock> takeTurn() {
    checkUsable();
    return std::unique_lock(checker.turn);
  }

  Precedence allCommands() {
    const std::scoped_lock lock(orders.mutex);
    return orders.ofAll;
  }

  Checker &checker = Checker::instance();
  const std::unique_ptr<Device> inner;
  DeviceTraits facts = inner->traits();
  CheckedMemory memory;
  QueueOrders orders;
  CheckedQueue queue;
  CheckedExecutor jobs;
};

} // namespace

std::unique_ptr<Device> createCheckedDevice(std::unique_ptr<Device> inner, bool mapsBuffers) {
  return std::make_unique<CheckedDevice>(std::move(inner), mapsBuffers);
}

void setVocabulary(Device &device, const Vocabulary &words) {
  static_cast<CheckedDevice &>(device).setVocabulary(words);
}

} // namespace crosslane::check
