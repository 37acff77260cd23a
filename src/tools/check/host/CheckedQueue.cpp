#include "tools/check/host/CheckedQueue.h"

#include "tools/check/kernel/LaunchCheck.h"

namespace crosslane::check {
namespace {

class CheckedEvent final : public Event {
public:
  CheckedEvent(std::shared_ptr<Event> inner, Precedence position)
      : inner(std::move(inner)), position(std::move(position)) {}

  bool isDone() override {
    checker.activity.noteQuery();
    const bool done = inner->isDone();
    if (done)
      checker.hostHasSeen(position);
    return done;
  }

  void wait() override {
    awaitOnHost(position, [&] { inner->wait(); });
  }

  [[nodiscard]] std::chrono::nanoseconds timeSince(const Event &start) const override {
    return inner->timeSince(*dynamic_cast<const CheckedEvent &>(start).inner);
  }

  const std::shared_ptr<Event> inner;
  const Precedence position;

private:
  Checker &checker = Checker::instance();
};

} // namespace

void awaitOnHost(const Precedence &commands, const std::function<void()> &wait) {
  Checker &checker = Checker::instance();
  const Activity::Token waiting = checker.activity.beginHostWait();
  try {
    wait();
  } catch (const Error &error) {
    // A kernel's fault is thrown once the wait is over.
    if (isSticky(error.fault()))
      checker.hostHasSeen(commands);
    throw;
  }
  checker.hostHasSeen(commands);
}

Precedence CheckedQueue::predecessors() {
  Precedence after = own;
  if (order != QueueOrder::Independent)
    checker.merge(after, order ? orders.ofDefaultQueue : orders.ofFollowers);
  return after;
}

void CheckedQueue::advanceTo(const Precedence &position) {
  own = position;
  checker.merge(orders.ofAll, own);
  if (order != QueueOrder::Independent)
    checker.merge(order ? orders.ofFollowers : orders.ofDefaultQueue, own);
}

void CheckedQueue::enqueue(const std::function<void(Precedence &)> &submit) {
  memory.checkUsable();
  {
    const std::scoped_lock lock(orders.mutex);
    Precedence position = predecessors();
    submit(position);
    advanceTo(position);
  }
  checker.keepUp();
}

void CheckedQueue::launch(Kernel &kernel, const Launch &launch) {
  enqueue([&](Precedence &position) {
    Launch watched = launch;
    watched.watcher = std::make_shared<LaunchCheck>(memory, position, kernel, launch,
                                                    checker.activity.beginWork());
    inner->launch(kernel, watched);
  });
}

void CheckedQueue::transfer(const Transfer &transfer, CopyMode mode) {
  std::visit([](const auto &either) { validate(either); }, transfer);
  const bool blocks = mode == CopyMode::Blocking;
  if (blocks)
    synchronize();
  enqueue([&](Precedence &position) {
    const std::shared_ptr<Operation> operation = checker.admit(position, memory.words());
    if (checker.activity.isIdle()) {
      makeTransfer(transfer);
      checkTransfer(memory, operation, transfer, blocks);
      return;
    }
    if (const auto *copy = std::get_if<Copy>(&transfer))
      inner->copy(inStorage(*copy), blocks ? CopyMode::Queued : mode);
    else
      inner->fill(inStorage(std::get<Fill>(transfer)));
    inner->call([&memory = memory, operation, transfer, work = checker.activity.beginWork()](
                    std::optional<Fault>) { checkTransfer(memory, operation, transfer, false); });
  });
  if (blocks)
    synchronize();
}

void CheckedQueue::copy(const Copy &copy, CopyMode mode) { transfer(copy, mode); }

void CheckedQueue::fill(const Fill &fill) { transfer(fill, CopyMode::Queued); }

void CheckedQueue::call(HostCallback callback) {
  enqueue([&](Precedence &position) {
    inner->call([position, callback = std::move(callback),
                 work = checker.activity.beginWork()](std::optional<Fault> fault) {
      Checker::instance().callHost(position, [&] { callback(fault); });
    });
  });
}

std::shared_ptr<Event> CheckedQueue::record() {
  std::shared_ptr<Event> event;
  enqueue([&](Precedence &position) {
    event = std::make_shared<CheckedEvent>(inner->record(), position);
  });
  return event;
}

void CheckedQueue::waitFor(const Event &event) {
  const auto &checked = dynamic_cast<const CheckedEvent &>(event);
  enqueue([&](Precedence &position) {
    inner->waitFor(*checked.inner);
    checker.merge(position, checked.position);
  });
}

Precedence CheckedQueue::position() {
  memory.checkUsable();
  const std::scoped_lock lock(orders.mutex);
  return predecessors();
}

bool CheckedQueue::isIdle() {
  const Precedence seen = position();
  checker.activity.noteQuery();
  const bool idle = inner->isIdle();
  if (idle)
    checker.hostHasSeen(seen);
  return idle;
}

void CheckedQueue::synchronize() {
  awaitOnHost(position(), [&] { inner->synchronize(); });
}

} // namespace crosslane::check
