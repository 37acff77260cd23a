#include "tools/check/Checker.h"

#include "device/cpu/running/FaultHandler.h"
#include "runtime/Process.h"
#include "runtime/Settings.h"
#include "tools/check/CheckedDevice.h"
#include "tools/check/host/Leaks.h"
#include "tools/check/report/Wording.h"

namespace crosslane::check {
namespace {

thread_local bool isInHostFunction = false;

/// A library's destructors run after those of the program and of the libraries that need it.
[[gnu::destructor]] void concludeChecking() {
  if (activeMonitor() && !isForkedChild())
    Checker::instance().onUnload();
}

} // namespace

Checker &Checker::instance() {
  static Checker &checker = *new Checker;
  return checker;
}

Checker::Checker()
    : watching(settings::checksNonFiniteResults() ? Watching::NonFiniteResults
                                                  : Watching::Accesses),
      log(settings::checkFolder().value()) {
  on_exit([](int status, void *self) { static_cast<Checker *>(self)->onExit(status); }, this);
  cpu::filterFaults([](const void *address, bool writes, const void *instruction) {
    return instance().hostAccesses.onFault(reinterpret_cast<uintptr_t>(address), writes,
                                           instruction);
  });
  setMonitor(*this);
}

std::shared_ptr<Operation> Checker::admit(Precedence &after, const Vocabulary &words) {
  const HostStack &stack = HostStack::capture();
  const std::scoped_lock lock(turn);
  hostAccesses.closeAgain();
  retire(timeline.retireSurplus());
  std::shared_ptr<Operation> operation = timeline.admit(after);
  operation->stack = &stack;
  operation->words = &words;
  return operation;
}

void Checker::end(Operation &operation) {
  const std::scoped_lock lock(turn);
  operation.hasEnded = true;
  hostAccesses.closeAgain();
  hostAccesses.guard(operation);
  log.writeCounts(false);
}

void Checker::callHost(const Precedence &after, const std::function<void()> &function) {
  hostHasSeen(after);
  const Activity::Token holdUp = activity.beginHoldUp();
  const bool wasInHostFunction = std::exchange(isInHostFunction, true);
  function();
  isInHostFunction = wasInHostFunction;
}

void Checker::deviceServes(Device &device, std::string_view dialect) {
  setVocabulary(device, Vocabulary::of(dialect));
}

void Checker::merge(Precedence &into, const Precedence &more) {
  const std::scoped_lock lock(turn);
  timeline.merge(into, more);
}

void Checker::hostHasSeen(const Precedence &commands) {
  if (commands.steps.empty())
    return;
  const std::scoped_lock lock(turn);
  retire(timeline.retire(commands));
}

void Checker::retire(const Timeline::Operations &operations) {
  for (const std::shared_ptr<Operation> &operation : operations)
    hostAccesses.lift(*operation);
  if (timeline.isEmpty()) {
    regions.forgetAdopted();
    releases.clear();
  }
}

void Checker::keepUp() {
  if (!isInHostFunction)
    activity.keepUp();
}

void Checker::callFailed(const FailedCall &call) {
  if (isForkedChild())
    return;
  const HostStack &stack = HostStack::capture();
  const std::scoped_lock lock(turn);
  failedCalls.add(call, stack);
}

void Checker::errorWasRead() {
  if (!FailedCalls::hasUnread() || isForkedChild())
    return;
  const std::scoped_lock lock(turn);
  failedCalls.settle();
}

void Checker::misuse(const Misuse &misuse) {
  if (isForkedChild())
    return;
  const HostStack &stack = HostStack::capture();
  const std::scoped_lock lock(turn);
  log.report({Problem::Misuse, &stack, misuse.hint}, [&] {
    return Finding{.kind = kind::apiMisuse,
                   .severity = misuse.isTolerated ? Severity::Warning : Severity::Error,
                   .message = misuse.message,
                   .hint = misuse.hint,
                   .locations = {stack.locate("called here", true)}};
  });
}

void Checker::onExit(int status) {
  if (isForkedChild())
    return;
  exitStatus = status;
  // A program that never waits for its kernel should still hear of a deadlock.
  const Activity::Token waiting = activity.beginHostWait();
  activity.awaitIdle(2 * deadlocks.timeout);
}

void Checker::onUnload() {
  const std::scoped_lock lock(turn);
  // A program that gives up does not tidy.
  if (exitStatus == 0)
    reportLeaks(regions, log);
  log.writeCounts(true);
}

} // namespace crosslane::check
