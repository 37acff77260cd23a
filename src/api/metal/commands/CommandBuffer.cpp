#include "api/metal/commands/CommandBuffer.h"

#include "api/metal/base/DeviceObject.h"
#include "api/metal/resources/Resource.h"

#include <cstring>
#include <utility>

namespace crosslane::metal {
namespace {

/// Handlers run one at a time, so one cannot wait for others.
thread_local bool isInHandler = false;

CommandCode codeOf(Fault fault) {
  switch (fault) {
  case Fault::IllegalAddress:
  case Fault::MisalignedAddress:
    return CommandCode::PageFault;
  case Fault::StackOverflow:
    return CommandCode::StackOverflow;
  case Fault::Deadlocked:
    return CommandCode::Timeout;
  default:
    return CommandCode::Internal;
  }
}

double seconds(Instant time) {
  return std::chrono::duration<double>(time.time_since_epoch()).count();
}

} // namespace

void CommandBuffer::encode(const std::function<void()> &call) noexcept {
  try {
    call();
  } catch (...) {
    std::string message = reportCurrentException();
    if (progress < Status::Committed)
      fail(CommandCode::InvalidResource, std::move(message));
  }
}

void CommandBuffer::fail(CommandCode code, std::string message) {
  const std::scoped_lock lock(mutex);
  if (!failure)
    failure = make<ErrorObject>(code, std::move(message));
}

bool CommandBuffer::hasFailed() {
  const std::scoped_lock lock(mutex);
  return failure != nullptr;
}

void CommandBuffer::checkUncommitted(const char *call) {
  if (progress >= Status::Committed)
    refuse("a command buffer runs once; make a new one for more work",
           "{} is called on a {} that has already been committed", call, called("command buffer"));
}

void CommandBuffer::checkIdle(const char *call) {
  checkUncommitted(call);
  if (const Object *encoder = std::exchange(openEncoder, nullptr))
    refuse("call endEncoding on the encoder first", "{} is called while the {}'s {} is still open",
           call, called("command buffer"), encoder->called("encoder"));
}

void CommandBuffer::addHandler(Stage stage, HostFunction handler) {
  const bool isForEnd = stage == Stage::Ended;
  checkUncommitted(isForEnd ? "addCompletedHandler" : "addScheduledHandler");
  (isForEnd ? completedHandlers : scheduledHandlers).push_back(std::move(handler));
}

void CommandBuffer::enqueue() {
  checkUncommitted("enqueue");
  if (progress.exchange(Status::Enqueued) == Status::NotEnqueued)
    queue->enqueue(*this);
}

void CommandBuffer::moveResources() {
  Device &device = *DeviceObject::instance().runtime;
  if (device.traits().sharesHostMemory)
    return;
  bool hasMoved = false;
  for (const Ref<Object> &object : kept)
    if (auto *resource = dynamic_cast<Resource *>(object.get()))
      hasMoved |= resource->moveToDevice(device.defaultQueue());
  if (hasMoved)
    device.defaultQueue().synchronize();
}

void CommandBuffer::commit() {
  checkUncommitted("commit");
  encode([&] {
    checkIdle("commit");
    moveResources();
  });
  enqueue();
  commitTime = Instant::clock::now();
  progress = Status::Committed;
  queue->advance();
}

bool CommandBuffer::submit() {
  if (progress != Status::Committed || awaitsGrid)
    return false;
  for (; submittedSteps < steps.size(); ++submittedSteps) {
    Step &step = steps[submittedSteps];
    // Others may wait for its events, whatever has become of its work.
    if (!holds_alternative<EventSignal>(step) && hasFailed())
      continue;
    try {
      if (auto *dispatch = std::get_if<Dispatch>(&step); dispatch && dispatch->indirectGrid) {
        readGridInTurn(*dispatch);
        return false;
      }
      submitStep(step);
    } catch (...) {
      awaitsGrid = false;
      fail(CommandCode::Internal, reportCurrentException());
    }
  }
  finishSubmitting();
  return true;
}

void CommandBuffer::start(CommandRequest request) {
  const bool isWork = !holds_alternative<std::monostate>(request.work);
  request.interest = {.inEnd = false, .inStages = !firstWork};
  // The last command owns this object, and ends after the others.
  request.epilogue = [this](const std::optional<Error> &fault) {
    if (fault)
      fail(codeOf(fault->fault()), fault->what());
  };
  std::shared_ptr<Command> command = commandGraph().enqueue(queue->stream, std::move(request));
  if (isWork && !firstWork)
    firstWork = std::move(command);
}

void CommandBuffer::submitStep(Step &step) {
  if (auto *dispatch = std::get_if<Dispatch>(&step)) {
    Launch &launch = dispatch->launch;
    launch.arguments = dispatch->arguments;
    launch.bufferBytes = dispatch->bufferBytes;
    const bool isSerial = !dispatch->isConcurrent;
    if (std::ranges::min(launch.grid) != 0)
      start({.work = KernelLaunch{dispatch->kernel, launch}, .ordering = {isSerial, isSerial}});
  } else if (const auto *copy = std::get_if<Copy>(&step)) {
    start({.work = *copy});
  } else if (auto *staged = std::get_if<SharedCopy>(&step)) {
    staged->copy.keepsPagesOnHost = staged->shared->mayBeOnHost;
    start({.work = staged->copy});
  } else if (const auto *fill = std::get_if<Fill>(&step)) {
    start({.work = *fill});
  } else if (const auto *signal = std::get_if<EventSignal>(&step)) {
    start({.work = [signal] { signal->event->signal(signal->value, /*onlyRaises=*/true); }});
  } else if (const auto *wait = std::get_if<EventWait>(&step)) {
    start({.dependencies = std::array{wait->event->reaching(wait->value)}});
  } else {
    start({});
  }
}

void CommandBuffer::readGrid(Dimensions &grid, const std::byte *source) noexcept try {
  Device &device = *DeviceObject::instance().runtime;
  if (device.traits().sharesHostMemory)
    std::memcpy(grid.data(), source, sizeof grid);
  else
    transferNow(device, Copy{grid.data(), source, {sizeof grid}});
} catch (...) {
  fail(CommandCode::Internal, reportCurrentException());
}

// The runtime needs a launch's shape when it is queued, so the queue stops until that is known.
void CommandBuffer::readGridInTurn(Dispatch &dispatch) {
  awaitsGrid = true;
  commandGraph().enqueue(queue->stream, {.work = [self = Ref<CommandBuffer>(this), &dispatch] {
                           Dimensions &grid = dispatch.launch.grid;
                           self->readGrid(grid, std::exchange(dispatch.indirectGrid, nullptr));
                           self->awaitsGrid = false;
                           self->queue->advance();
                         }});
}

void CommandBuffer::finishSubmitting() {
  const Ref<CommandBuffer> self = this;
  last = commandGraph().enqueue(queue->stream, {.epilogue = [self](const auto & /*fault*/) {
                                  self->steps = std::vector<Step>();
                                  self->kept = std::vector<Ref<Object>>();
                                }});
  {
    const std::scoped_lock lock(mutex);
    progress = Status::Scheduled;
    change.notify_all();
  }
  if (!scheduledHandlers.empty())
    commandGraph().addCallback(*last, Stage::Queued,
                               [self] { self->runHandlers(self->scheduledHandlers); });
  // A callback tells the checker that the host has seen the end, so there is none without need.
  if (!completedHandlers.empty())
    commandGraph().addCallback(*last, Stage::Ended,
                               [self] { self->runHandlers(self->completedHandlers); });
}

void CommandBuffer::runHandlers(std::vector<HostFunction> &handlers) {
  isInHandler = true;
  for (const HostFunction &handler : handlers)
    handler();
  isInHandler = false;
  const std::scoped_lock lock(mutex);
  handlers.clear();
  change.notify_all();
}

void CommandBuffer::waitUntilScheduled(const char *call) {
  if (progress == Status::NotEnqueued)
    refuse("call commit first", "{} would wait for ever: the {} has not been committed", call,
           called("command buffer"));
  std::unique_lock lock(mutex);
  change.wait(lock, [&] {
    return progress == Status::Scheduled && (isInHandler || scheduledHandlers.empty());
  });
}

void CommandBuffer::waitUntilCompleted() {
  waitUntilScheduled("waitUntilCompleted");
  commandGraph().wait(*last);
  std::unique_lock lock(mutex);
  change.wait(lock, [&] { return isInHandler || completedHandlers.empty(); });
}

Status CommandBuffer::status() {
  const Status known = progress;
  if (known != Status::Scheduled || CommandGraph::query(*last) != Stage::Ended)
    return known;
  return hasFailed() ? Status::Error : Status::Completed;
}

ErrorObject *CommandBuffer::error() { return status() == Status::Error ? failure.get() : nullptr; }

CmtlTimes CommandBuffer::times() {
  if (status() < Status::Completed)
    return {};
  return {.kernelStart = seconds(commitTime),
          .kernelEnd = seconds(last->timeOf(Stage::Queued)),
          .gpuStart = seconds((firstWork ? firstWork : last)->timeOf(Stage::Running)),
          .gpuEnd = seconds(last->timeOf(Stage::Ended))};
}

} // namespace crosslane::metal
