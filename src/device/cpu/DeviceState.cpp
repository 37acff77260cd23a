#include "device/cpu/DeviceState.h"

#include "device/cpu/Processor.h"
#include "device/cpu/running/Runner.h"
#include "device/host/Resources.h"
#include "runtime/Process.h"
#include "runtime/Settings.h"
#include "support/InstructionSets.h"

namespace crosslane::cpu {
namespace {

using namespace std::chrono_literals;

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

void DeviceState::checkUsable() {
  refuseForkedChild();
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
  callAtExit<&DeviceState::onExit>(weak_from_this());
}

void DeviceState::onExit() {
  const Clock::time_point deadline = Clock::now() + exitPatience;
  while (!scheduler.pointsOfGroup(this).empty() && Clock::now() < deadline)
    std::this_thread::sleep_for(100us);
  settle({});
  exitingThread = std::this_thread::get_id();
}

} // namespace crosslane::cpu
