#include "device/tensix/core/Run.h"

#include "device/host/Resources.h"
#include "device/tensix/check/Findings.h"
#include "device/tensix/core/Deadlock.h"
#include "device/tensix/core/Faults.h"
#include "device/tensix/core/NocPort.h"
#include "runtime/Error.h"
#include "runtime/Settings.h"
#include "tools/findings/Hook.h"

#include <thread>

namespace crosslane::tensix {
namespace {

using State = Risc::State;

/// A loop that reads a word may also end by itself.
constexpr uint32_t secondsOfSpinning = 5;
constexpr uint64_t turnsBetweenSpins = 1024;

unsigned threadsToUse() {
  static const unsigned count =
      findingsLog() || settings::isDebugged() ? 1 : settings::threads().value_or(usableCores());
  return count;
}

} // namespace

Run::Run(std::span<const Launch> launches) {
  for (const Launch &launch : launches) {
    const Model &model = launch.chip->model;
    std::vector<Core *> &grid = grids[launch.chip];
    grid.resize(model.workers());
    for (const CoreProgram &program : launch.cores) {
      Core &core = *cores.emplace_back(std::make_unique<Core>(*this, launch, program));
      grid[model.indexOf(core.place)] = &core;
      ready.push_back(&core);
    }
  }
  unfinished = cores.size();
}

Run::~Run() = default;

std::optional<findings::Finding> Run::toEnd(unsigned threads) {
  {
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min<size_t>(threads, cores.size()))
      helpers.emplace_back([this] { work(); });
    work();
  }
  for (const std::unique_ptr<Core> &core : cores)
    for (const std::unique_ptr<Risc> &risc : core->riscs)
      if (risc->port && !failure)
        risc->port->finish();
  return failure;
}

void Run::work() {
  const FaultCatching catching;
  Lock lock(mutex);
  while (!failure && unfinished != 0) {
    if (ready.empty() && running == 0) {
      onStall();
    } else if (ready.empty()) {
      hasChanged.wait(lock);
    } else {
      Core &core = *ready.front();
      ready.pop_front();
      ++running;
      lock.unlock();
      core.hasNews = false;
      const State state = core.takeTurn();
      lock.lock();
      --running;
      settle(core, state);
    }
  }
  hasChanged.notify_all();
}

void Run::settle(Core &core, State state) {
  if (core.hasMoved)
    stalledSince.reset();
  if (state == State::Exited)
    --unfinished;
  else if (state == State::Ready || core.hasNews)
    ready.push_back(&core);
  else
    core.isParked = true;
  if (core.isParked && state == State::Spinning)
    spinning.push_back(&core);
  if (++turns % turnsBetweenSpins == 0 || state == State::Ready)
    releaseSpinners();
}

void Run::wake(Core &core) {
  if (core.hasNews.exchange(true))
    return;
  const Lock lock(mutex);
  unpark(core);
}

void Run::unpark(Core &core) {
  if (!std::exchange(core.isParked, false))
    return;
  ready.push_back(&core);
  hasChanged.notify_one();
}

void Run::releaseSpinners() {
  for (Core *core : std::exchange(spinning, {}))
    unpark(*core);
}

bool Run::hurryTransfers() {
  for (const bool onlyWords : {true, false}) {
    bool hasLanded = false;
    for (const std::unique_ptr<Core> &core : cores)
      for (const std::unique_ptr<Risc> &risc : core->riscs)
        hasLanded |= risc->port && risc->port->hurry(onlyWords);
    if (hasLanded)
      return true;
  }
  return false;
}

void Run::onStall() {
  if (findingsLog() && hurryTransfers())
    return;
  const auto now = std::chrono::steady_clock::now();
  stalledSince = stalledSince.value_or(now);
  if (now - *stalledSince <
      std::chrono::seconds(settings::deadlockSeconds().value_or(secondsOfSpinning)))
    releaseSpinners();
  if (ready.empty())
    reportDeadlock(cores);
}

void Run::fail(const findings::Finding &finding) {
  const Lock lock(mutex);
  if (failure)
    return;
  failure = finding;
  if (check::Log *log = findingsLog())
    log->write(finding);
  crosslaneFinding(toLogLine(finding).c_str());
}

void run(std::span<const Launch> launches) {
  check::Log *log = findingsLog();
  std::unique_lock lock(findingsLock(), std::defer_lock);
  if (log)
    lock.lock();
  const std::optional<findings::Finding> failure = Run(launches).toEnd(threadsToUse());
  if (log)
    log->writeCounts(true);
  if (!failure)
    return;
  if (!log)
    reportError(textOf(*failure));
  throw Error(failure->kind == findings::kind::deadlock ? Fault::Deadlocked : Fault::Trapped,
              failure->message);
}

} // namespace crosslane::tensix
