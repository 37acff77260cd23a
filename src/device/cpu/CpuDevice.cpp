#include "device/cpu/CpuDevice.h"

#include "device/cpu/CpuExecutor.h"
#include "device/cpu/CpuModule.h"
#include "device/cpu/CpuQueue.h"
#include "runtime/Process.h"
#include "runtime/Settings.h"
#include "support/InstructionSets.h"

namespace crosslane::cpu {
namespace {

/// The stack limit is only reported back: every thread has more room than the most it can be.
constexpr size_t defaultStackBytes = 1024;
constexpr size_t largestStackBytes = size_t{512} << 10;

class CpuDevice final : public Device {
public:
  explicit CpuDevice(DeviceOptions options)
      : state(std::make_shared<DeviceState>(std::move(options))),
        queue(state, Timeline::Role::Leader), jobs(state) {}

  [[nodiscard]] const DeviceTraits &traits() const override { return state->traits; }
  void checkUsable() override { state->checkUsable(); }

  void *allocate(MemoryKind kind, size_t bytes, uint32_t flags) override {
    checkUsable();
    return state->memory.allocate(kind, bytes, flags);
  }

  void release(void *base) override {
    checkUsable();
    state->memory.release(base);
  }

  void registerMemory(void *base, size_t bytes, uint32_t flags) override {
    checkUsable();
    state->memory.registerMemory(base, bytes, flags);
  }

  void unregisterMemory(void *base) override {
    checkUsable();
    state->memory.unregisterMemory(base);
  }

  std::optional<Allocation> findAllocation(const void *address) override {
    refuseForkedChild();
    return state->memory.find(address);
  }

  MemoryUsage memoryUsage() override {
    checkUsable();
    return state->memory.usage();
  }

  Executor &executor() override { return jobs; }
  Queue &defaultQueue() override { return queue; }

  std::shared_ptr<Queue> createQueue(QueueOrder order) override {
    checkUsable();
    using enum Timeline::Role;
    return std::make_shared<CpuQueue>(state,
                                      order == QueueOrder::Independent ? Independent : Follower);
  }

  void synchronize() override {
    checkUsable();
    state->synchronize(unfinishedWork());
  }

  std::shared_ptr<Module> loadModule(const std::vector<std::string_view> &containers) override;
  size_t limit(Limit which) override;
  void setLimit(Limit which, size_t value) override;
  void reset() override;

private:
  std::vector<Point> unfinishedWork();
  std::shared_ptr<CpuModule> link(const std::vector<std::string_view> &containers);

  const std::shared_ptr<DeviceState> state;
  CpuQueue queue;
  CpuExecutor jobs;
  std::atomic<size_t> stackBytes = defaultStackBytes;
  std::mutex modulesMutex;
  std::vector<std::weak_ptr<CpuModule>> modules;
};

std::vector<Point> CpuDevice::unfinishedWork() {
  Scheduler::requireOutsideTask();
  return state->scheduler.pointsOfGroup(state.get());
}

std::shared_ptr<CpuModule> CpuDevice::link(const std::vector<std::string_view> &containers) try {
  return std::make_shared<CpuModule>(state, containers);
} catch (const Error &error) {
  failLoudly(error.fault(), std::string("cannot load the program's kernels: ") + error.what());
}

std::shared_ptr<Module> CpuDevice::loadModule(const std::vector<std::string_view> &containers) {
  checkUsable();
  std::shared_ptr<CpuModule> module = link(containers);
  module->runInitialisers();
  const std::scoped_lock lock(modulesMutex);
  std::erase_if(modules, [](const std::weak_ptr<CpuModule> &known) { return known.expired(); });
  modules.push_back(module);
  return module;
}

size_t CpuDevice::limit(Limit which) {
  checkUsable();
  if (which == Limit::StackBytes)
    return stackBytes;
  return which == Limit::HeapBytes ? state->heap.capacity() : state->output.capacity.load();
}

void CpuDevice::setLimit(Limit which, size_t value) {
  checkUsable();
  if (which == Limit::StackBytes) {
    require(value <= largestStackBytes, Fault::InvalidValue, "the stack limit is too large");
    stackBytes = value;
    return;
  }
  require(value <= traits().memoryBytes, Fault::OutOfMemory, "the limit exceeds the memory");
  if (which == Limit::HeapBytes)
    state->heap.setCapacity(value);
  else
    state->output.capacity = value;
}

void CpuDevice::reset() {
  refuseForkedChild();
  state->settle(unfinishedWork());
  state->fault.clear();
  state->memory.clear();
  state->heap.clear();
  state->output.capacity = PrintBuffer::defaultCapacity;
  stackBytes = defaultStackBytes;

  const std::scoped_lock lock(modulesMutex);
  for (const std::weak_ptr<CpuModule> &known : modules)
    if (const std::shared_ptr<CpuModule> module = known.lock()) {
      module->restoreGlobals();
      module->runInitialisers();
    }
}

} // namespace

DeviceOptions optionsFromEnvironment(abi::Engine engine) {
  return {.engine = engine,
          .width = settings::width().value_or(0),
          .instructionSet = std::string(settings::instructionSet().value_or("")),
          .allowFallback = settings::allowsFallback(),
          .debuggable = engine == abi::Engine::Reference && settings::isDebugged(),
          .useCache = !settings::dumpsCompilation()};
}

std::unique_ptr<Device> createDevice(DeviceOptions options) {
  refuseForkedChild();
  if (options.instructionSet.empty())
    options.instructionSet = hostInstructionSets().front().name;
  auto device = std::make_unique<CpuDevice>(std::move(options));
  watchForForks();
  return device;
}

} // namespace crosslane::cpu
