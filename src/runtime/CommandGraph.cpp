#include "runtime/CommandGraph.h"

#include "runtime/Process.h"
#include "runtime/Recorder.h"
#include "runtime/Recycling.h"
#include "support/Spinning.h"

#include <algorithm>
#include <utility>

namespace crosslane {

void Command::onStart(Instant time) noexcept {
  graph.start(*this, std::max(time, timeOf(Stage::Submitted)));
}

void Command::onEnd(Instant time, const std::optional<Error> &fault) noexcept {
  const std::shared_ptr<Command> self = shared_from_this();
  CommandGraph::Ready ready;
  graph.end(*this, std::max(time, timeOf(reached)), fault, ready);
  graph.advance(ready);
}

CommandGraph::Lock CommandGraph::acquire() {
  Lock lock(mutex, std::defer_lock);
  lockEagerly(lock);
  return lock;
}

std::shared_ptr<Command> CommandGraph::enqueue(const std::shared_ptr<CommandStream> &stream,
                                               CommandRequest request) {
  refuseForkedChild();
  auto command = std::allocate_shared<Command>(Recycling<Command>(), *this);
  command->stream = stream;
  if (Recorder *recorder = Recorder::active()) {
    command->label = recorder->labelOf(request.work);
    if (command->label)
      request.interest.inStages = request.interest.inTimes = true;
  }
  Monitor *const monitor = activeMonitor();
  Lock positioning = monitor ? Lock(positionMutex) : Lock();
  command->job = monitor ? prepareInOrder(*monitor, *command, request)
                         : executor.prepare(std::move(request.work));
  if (command->job)
    command->job->expect(request.interest);
  command->ordering = request.ordering;
  command->readsClock = request.interest.inStages;
  command->epilogue = std::move(request.epilogue);
  command->reach(Stage::Queued, command->now());

  Ready ready;
  const bool mayRun = link(command, request.dependencies, ready);
  positioning = {};
  if (mayRun) {
    const Instant started = command->now();
    if (command->job->runIfBrief()) {
      ready.clear();
      start(*command, started);
      end(*command, command->now(), std::nullopt, ready);
    }
  }
  advance(ready);
  if (monitor)
    monitor->keepUp();
  return command;
}

std::unique_ptr<Job> CommandGraph::prepareInOrder(Monitor &monitor, Command &command,
                                                  CommandRequest &request) {
  CommandStream &stream = *command.stream;
  command.position = request.ordering.followsEarlier ? stream.ofAll : stream.ofBarriers;
  for (const std::shared_ptr<Command> &dependency : request.dependencies)
    monitor.merge(command.position, dependency->position);
  std::unique_ptr<Job> job = executor.prepareAfter(std::move(request.work), command.position);
  monitor.merge(stream.ofAll, command.position);
  if (request.ordering.precedesLater)
    monitor.merge(stream.ofBarriers, command.position);
  return job;
}

Stage CommandGraph::query(const Command &command) {
  const Stage stage = command.stage();
  if (Monitor *monitor = activeMonitor(); monitor && stage == Stage::Ended)
    monitor->hostHasSeen(command.position);
  return stage;
}

/// Returns whether the command has a job that may run now.
bool CommandGraph::link(const std::shared_ptr<Command> &command, Dependencies dependencies,
                        Ready &ready) noexcept {
  const Lock lock = acquire();
  Command *const previous = command->stream->barrier;
  command->stream->add(command);
  bool hasFailedDependency = false;
  for (const std::shared_ptr<Command> &dependency : dependencies) {
    if (dependency->hasEnded) {
      hasFailedDependency |= dependency->result != Outcome::Succeeded;
    } else {
      dependency->dependants.push_back(command.get());
      ++command->unmet;
    }
  }
  // One edge stands for all the dependencies that have ended.
  ++command->unmet;
  meetEdge(*command, hasFailedDependency, ready);
  const bool mayRun = command->lane != nullptr;
  if (previous)
    extendPipeline(*previous, ready);
  return mayRun;
}

std::shared_ptr<Command> CommandGraph::createHostCommand() {
  auto command = std::make_shared<Command>(*this);
  command->reach(Stage::Submitted, command->now());
  return command;
}

void CommandGraph::signal(Command &command, bool succeeded) {
  refuseForkedChild();
  command.result = succeeded ? Outcome::Succeeded : Outcome::Failed;
  command.onEnd(command.now(), std::nullopt);
  notifier.awaitBriefly(command.lastCallback);
}

void CommandGraph::addCallback(Command &command, Stage stage, HostFunction callback) {
  refuseForkedChild();
  if (Monitor *monitor = activeMonitor(); monitor && stage == Stage::Ended)
    callback = [monitor, position = command.position, own = std::move(callback)] {
      monitor->hostHasSeen(position);
      own();
    };
  Lock lock = acquire();
  auto &callbacks = command.callbacks;
  callbacks.insert(std::ranges::upper_bound(callbacks, stage, {}, &Command::Callback::stage),
                   {stage, std::move(callback)});
  command.hasCallbacks = true;
  postDueCallbacks(command);
  lock.unlock();
  notifier.awaitBriefly(command.lastCallback);
}

void CommandGraph::postDueCallbacks(Command &command) {
  auto &callbacks = command.callbacks;
  const auto notDue =
      std::ranges::upper_bound(callbacks, command.stage(), {}, &Command::Callback::stage);
  if (notDue == callbacks.begin())
    return;
  for (Command::Callback &callback : std::ranges::subrange(callbacks.begin(), notDue))
    command.lastCallback = notifier.post(std::move(callback.function));
  callbacks.erase(callbacks.begin(), notDue);
  if (command.stream)
    command.stream->lastCallback = command.lastCallback.load();
}

/// An abandoned command is ready twice: to end at once, and to retire after its last edge.
void CommandGraph::meetEdge(Command &command, bool failed, Ready &ready) {
  const bool isFree = --command.unmet == 0;
  if (command.result == Outcome::Abandoned) {
    if (isFree && command.hasEnded)
      ready.push_back(*command.place);
  } else if (failed) {
    command.result = Outcome::Abandoned;
    ready.push_back(*command.place);
  } else if (isFree && (!command.job || command.stream->findLane(command, executor))) {
    submit(command, ready);
  }
}

void CommandGraph::submit(Command &command, Ready &ready) {
  command.reach(Stage::Submitted, command.now());
  postDueCallbacks(command);
  ready.push_back(*command.place);
}

/// A GPU would be idle while the host learns of each end, so a command that waits only for its turn
/// after another goes onto that one's lane at once.
void CommandGraph::extendPipeline(Command &end, Ready &ready) {
  if (!end.isPipelineEnd || end.hasEnded || end.followers.size() != 1)
    return;
  Command &next = *end.followers.front();
  if (next.unmet != 1 || next.result == Outcome::Abandoned || !next.job || !next.job->isPipelined())
    return;
  end.followers.clear();
  end.isPipelineEnd = false;
  end.isFollowedOnLane = true;
  next.unmet = 0;
  next.lane = end.lane;
  submit(next, ready);
}

void CommandGraph::advance(Ready &ready) noexcept {
  while (!ready.empty())
    for (const std::shared_ptr<Command> &command : std::exchange(ready, {}))
      dispatch(*command, ready);
}

void CommandGraph::dispatch(Command &command, Ready &ready) {
  if (command.hasEnded) {
    Lock lock = acquire();
    retire(command, ready);
    lock.unlock();
    wakeWaiters(command);
  } else if (!command.lane) {
    const Instant time = command.now();
    if (command.result != Outcome::Abandoned)
      start(command, time);
    end(command, time, std::nullopt, ready);
  } else {
    try {
      const bool isPipelined = command.job->isPipelined();
      command.lane->run(std::move(command.job), command);
      if (isPipelined) {
        const Lock lock = acquire();
        command.isPipelineEnd = true;
        extendPipeline(command, ready);
      }
    } catch (const Error &error) {
      reportError(error.what());
      end(command, command.now(), error, ready);
    }
  }
}

void CommandGraph::start(Command &command, Instant time) {
  command.reach(Stage::Running, time);
  if (command.hasCallbacks) {
    const Lock lock = acquire();
    postDueCallbacks(command);
  }
}

void CommandGraph::end(Command &command, Instant time, const std::optional<Error> &fault,
                       Ready &ready) {
  command.job.reset();
  if (Recorder *recorder = Recorder::active(); command.label && command.stage() == Stage::Running)
    recorder->add(*command.label, recorder->trackOfQueue(command.stream->track),
                  command.timeOf(Stage::Running), time);
  if (command.epilogue)
    std::exchange(command.epilogue, nullptr)(fault);

  Lock lock = acquire();
  if (fault)
    command.result = Outcome::Failed;
  command.reach(Stage::Ended, time);
  postDueCallbacks(command);
  command.hasEnded = true;
  if (command.lane && !command.isFollowedOnLane)
    if (Command *next = command.stream->passOn(*command.lane))
      submit(*next, ready);
  for (Command *dependant : std::exchange(command.dependants, {}))
    meetEdge(*dependant, command.result != Outcome::Succeeded, ready);
  if (command.stream && command.unmet == 0)
    retire(command, ready);
  lock.unlock();
  wakeWaiters(command);
}

void CommandGraph::retire(Command &command, Ready &ready) {
  command.isRetired = true;
  for (Command *follower : std::exchange(command.followers, {}))
    meetEdge(*follower, false, ready);
  command.stream->remove(command);
}

void CommandGraph::wakeWaiters(const Command &command) {
  if (command.isAwaited)
    executor.wakeWaiters();
}

void CommandGraph::await(Command &command, const std::atomic<bool> &flag) {
  if (flag)
    return;
  command.isAwaited = true;
  Lock lock = acquire();
  Lane *lane = command.stream ? command.stream->laneToHelp(command) : nullptr;
  lock.unlock();
  executor.waitUntil(flag, lane);
}

void CommandGraph::wait(Command &command) {
  refuseForkedChild();
  await(command, command.hasEnded);
  if (Monitor *monitor = activeMonitor())
    monitor->hostHasSeen(command.position);
  notifier.awaitBriefly(command.lastCallback);
}

void CommandGraph::finish(CommandStream &stream) {
  refuseForkedChild();
  Monitor *const monitor = activeMonitor();
  Lock positioning = monitor ? Lock(positionMutex) : Lock();
  const Precedence position = stream.ofAll;
  Lock lock = acquire();
  const auto frontier = stream.frontier();
  const Ready newest(frontier.begin(), frontier.end());
  lock.unlock();
  positioning = {};
  for (const std::shared_ptr<Command> &command : newest)
    await(*command, command->isRetired);
  if (monitor)
    monitor->hostHasSeen(position);
  notifier.awaitBriefly(stream.lastCallback);
}

} // namespace crosslane
