#include "device/cpu/DeviceState.h"

#include "device/cpu/host/Processor.h"
#include "device/cpu/host/Resources.h"
#include "device/cpu/host/Threads.h"
#include "device/cpu/running/Runner.h"
#include "runtime/Settings.h"
#include "support/InstructionSets.h"

#include <cstdlib>

namespace crosslane::cpu {
namespace {

using namespace std::chrono_literals;

/// Long enough for a greeting that the program forgot to wait for; a kernel may also never end.
constexpr auto exitPatience = 1s;

DeviceTraits traitsOf(const DeviceOptions &options, uint32_t cores) {
  const bool isReference = options.engine == abi::Engine::Reference;
  return {.id = isReference ? "reference" : "cpu",
          .name =
              (isReference ? "Crosslane reference (" : "Crosslane CPU (") + processorName() + ")",
          .cores = cores,
          .clockKilohertz = 1'000'000,
          .vectorBytes = 4 * findInstructionSet(options.instructionSet)->lanes,
          .coreMegahertz = coreMegahertz(),
          .cacheLineBytes = cacheLineBytes(),
          .cacheBytes = options.cacheBytes != 0 ? options.cacheBytes : usableCacheBytes(cores),
          .memoryBytes = totalMemory(),
          .maxBlockThreads = 1024,
          .maxBlock = {1024, 1024, 1024},
          .maxGrid = {INT32_MAX, INT32_MAX, INT32_MAX},
          .sharedBytes = Runner::sharedBytes,
          .sharesHostMemory = true};
}

} // namespace

DeviceState::DeviceState(DeviceOptions options)
    : options(std::move(options)), scheduler(Scheduler::instance()),
      traits(traitsOf(this->options, settings::threads().value_or(usableCores()))) {}

void DeviceState::checkProcess() {
  if (!isForkedChild())
    return;
  const char *message = "a forked child cannot use a device that its parent opened; fork before "
                        "the first call to the device, or exec";
  static std::atomic_flag reported;
  if (!reported.test_and_set())
    reportError(message);
  throw Error(Fault::Forked, message);
}

void DeviceState::checkUsable() {
  checkProcess();
  fault.throwIfSticky();
}

void DeviceState::settle(const std::vector<Point> &points) {
  for (const Point &point : points)
    scheduler.wait(point);
  output.flush();
  fault.reveal();
}

void DeviceState::synchronize(const std::vector<Point> &points) {
  settle(points);
  fault.throwIfSticky();
}

void DeviceState::settleAtExit() {
  if (exitingThread == std::this_thread::get_id())
    exitingThread = std::thread::id();
  else if (settlesAtExit || settlesAtExit.exchange(true))
    return;
  using Reference = std::weak_ptr<DeviceState>;
  const auto handler = [](int, void *argument) {
    const std::unique_ptr<Reference> reference(static_cast<Reference *>(argument));
    if (const std::shared_ptr<DeviceState> state = reference->lock(); state && !isForkedChild())
      state->onExit();
  };
  on_exit(handler, new Reference(weak_from_this()));
}

void DeviceState::onExit() {
  const Clock::time_point deadline = Clock::now() + exitPatience;
  while (!scheduler.pointsOfGroup(this).empty() && Clock::now() < deadline)
    std::this_thread::sleep_for(100us);
  settle({});
  exitingThread = std::this_thread::get_id();
}

} // namespace crosslane::cpu
