// Between MV instructions the L2Bs are independent, and between L2BM expressions so are the L1Bs.
// So each runs a whole stretch of steps by itself, with its data in the cache, on any thread.
#include "device/mncore/run/Run.h"

#include "device/cpu/pool/Scheduler.h"
#include "device/mncore/check/Checker.h"
#include "device/mncore/run/DebugAccess.h"
#include "device/mncore/run/Output.h"
#include "device/mncore/run/Transfers.h"
#include "device/mncore/x86/BoardFloatMode.h"

#include <algorithm>
#include <atomic>
#include <thread>

namespace crosslane::mncore {
namespace {

using Stretch = std::span<const Statement>;

/// With fewer, starting a thread would take longer than they do.
constexpr size_t stepsPerThread = 8;

void inParallel(unsigned items, size_t steps, auto work) {
  std::atomic<unsigned> next = 0;
  const auto takeItems = [&] {
    const BoardFloatMode mode;
    for (unsigned item = next++; item < items; item = next++)
      work(item);
  };
  const size_t threads =
      std::min<size_t>({steps / stepsPerThread, items, cpu::Scheduler::instance().cores()});
  std::vector<std::jthread> helpers;
  try {
    while (helpers.size() + 1 < threads)
      helpers.emplace_back(takeItems);
  } catch (const std::system_error &) { // NOLINT(bugprone-empty-catch): the others do its share.
  }
  takeItems();
}

bool hasL2bmTransfer(const Statement &statement) {
  const Step *step = std::get_if<Step>(&statement.action);
  return step && step->l2bm;
}

void runInL1b(Stretch stretch, const Run &run, unsigned l1b) {
  for (const Statement &statement : stretch)
    if (const Step *step = std::get_if<Step>(&statement.action)) {
      if (run.checker)
        run.checker->follow(statement, l1b);
      runInL1b(*step, run, l1b);
    }
}

void runInL2b(Stretch stretch, const Run &run, unsigned l2b) {
  const auto runInL1bs = [&](Stretch part) {
    for (unsigned l1b = 0; l1b < l1bsPerL2b; ++l1b)
      runInL1b(part, run, l2b * l1bsPerL2b + l1b);
  };
  while (true) {
    const size_t plain = std::ranges::find_if(stretch, hasL2bmTransfer) - stretch.begin();
    runInL1bs(stretch.first(plain));
    if (plain == stretch.size())
      return;
    const Statement &statement = stretch[plain];
    const L2bmTransfer &transfer = *std::get<Step>(statement.action).l2bm;
    Medium values(run.machine);
    L2bmTrip trip(transfer, run.program, values, l2b);
    std::optional<MarkMedium> marks;
    std::optional<L2bmTrip> markTrip;
    if (run.checker)
      markTrip.emplace(transfer, run.program, marks.emplace(run.checker->mediumFor(statement)),
                       l2b);
    runInL1bs(stretch.subspan(plain, 1));
    trip.arrive();
    if (markTrip)
      markTrip->arrive();
    stretch = stretch.subspan(plain + 1);
  }
}

/// Runs the steps at the start, and returns how many statements they are.
size_t runSteps(Stretch statements, const Run &run) {
  size_t length = 0;
  size_t steps = 0;
  for (; length < statements.size(); ++length) {
    const Statement &statement = statements[length];
    const Step *step = std::get_if<Step>(&statement.action);
    // `l2bmdars` reads an L2BM here and now, so the earlier steps must have run.
    if (step ? step->darLoad && steps != 0 : !std::holds_alternative<Idle>(statement.action))
      break;
    if (run.checker)
      run.checker->check(statement);
    if (step) {
      fillAddressRegisters(*step, run.program, run.machine);
      ++steps;
    }
  }
  const Stretch stretch = statements.first(length);
  if (std::ranges::any_of(stretch, hasL2bmTransfer))
    inParallel(l2bCount, steps, [&](unsigned l2b) { runInL2b(stretch, run, l2b); });
  else if (steps != 0)
    inParallel(l1bCount, steps, [&](unsigned l1b) { runInL1b(stretch, run, l1b); });
  return length;
}

void toStandardOutput(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void runAlone(const Statement &statement, const Run &run) {
  if (run.checker)
    run.checker->check(statement);
  const auto &action = statement.action;
  if (const auto *move = std::get_if<Move>(&action)) {
    Medium medium(run.machine);
    runMove(*move, {run.program, run.launch, run.machine.dar}, medium);
  } else if (const auto *set = std::get_if<DebugSet>(&action)) {
    runSet(*set, run.machine);
  } else if (const auto *get = std::get_if<DebugGet>(&action)) {
    dump(*get, run.machine, run.launch.dump ? run.launch.dump : toStandardOutput);
  } else {
    print(std::get<Print>(action), run.machine,
          run.launch.print ? run.launch.print : toStandardOutput);
  }
}

} // namespace

void execute(const Run &run) {
  for (Stretch rest = run.program.statements; !rest.empty();) {
    const size_t done = runSteps(rest, run);
    if (done == 0)
      runAlone(rest.front(), run);
    rest = rest.subspan(std::max<size_t>(done, 1));
  }
}

} // namespace crosslane::mncore
