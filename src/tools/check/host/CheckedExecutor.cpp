#include "tools/check/host/CheckedExecutor.h"

#include "tools/check/host/Transfers.h"
#include "tools/check/kernel/LaunchCheck.h"

namespace crosslane::check {
namespace {

/// It counts as work from its submission until its command has ended, and so has let the next go.
class CheckedJob final : public Job, public JobObserver {
public:
  CheckedJob(std::unique_ptr<Job> inner, HostFunction transfer)
      : inner(std::move(inner)), transfer(std::move(transfer)) {}

  bool runIfBrief() override {
    if (transfer)
      transfer();
    return transfer != nullptr;
  }

  /// From here on it owns itself.
  static void run(std::unique_ptr<CheckedJob> job, Lane &lane, JobObserver &observer) {
    job->observer = &observer;
    job->work = Checker::instance().activity.beginWork();
    lane.run(std::move(job->inner), *job);
    static_cast<void>(job.release()); // NOLINT(bugprone-unused-return-value): onEnd deletes it.
  }

private:
  void onStart(Instant time) noexcept override { observer->onStart(time); }

  void onEnd(Instant time, const std::optional<Error> &fault) noexcept override {
    observer->onEnd(time, fault);
    delete this;
  }

  std::unique_ptr<Job> inner;
  HostFunction transfer;
  JobObserver *observer = nullptr;
  Activity::Token work;
};

class CheckedLane final : public Lane {
public:
  explicit CheckedLane(std::unique_ptr<Lane> inner) : inner(std::move(inner)) {}

  void run(std::unique_ptr<Job> job, JobObserver &observer) override {
    if (!dynamic_cast<CheckedJob *>(job.get()))
      return inner->run(std::move(job), observer);
    CheckedJob::run(std::unique_ptr<CheckedJob>(static_cast<CheckedJob *>(job.release())), *inner,
                    observer);
  }

  const std::unique_ptr<Lane> inner;
};

std::optional<Transfer> transferIn(const Work &work) {
  if (const auto *copy = std::get_if<Copy>(&work))
    return *copy;
  if (const auto *fill = std::get_if<Fill>(&work))
    return *fill;
  return std::nullopt;
}

} // namespace

std::unique_ptr<Job> CheckedExecutor::prepareAfter(Work work, Precedence &position) {
  HostFunction transferAtOnce;
  if (auto *launch = std::get_if<KernelLaunch>(&work)) {
    launch->launch.watcher =
        std::make_shared<LaunchCheck>(memory, position, *launch->kernel, launch->launch, nullptr);
  } else if (auto *function = std::get_if<HostFunction>(&work)) {
    *function = [position, own = std::move(*function)] {
      Checker::instance().callHost(position, own);
    };
  } else if (const std::optional<Transfer> transfer = transferIn(work)) {
    std::visit([](const auto &either) { validate(either); }, *transfer);
    work = transferAtOnce = [&memory = memory, transfer = *transfer,
                             operation = checker.admit(position, memory.words())] {
      makeTransfer(transfer);
      checkTransfer(memory, operation, transfer, false);
    };
  }
  std::unique_ptr<Job> job = inner.prepare(std::move(work));
  return job ? std::make_unique<CheckedJob>(std::move(job), std::move(transferAtOnce)) : nullptr;
}

std::unique_ptr<Lane> CheckedExecutor::createLane() {
  return std::make_unique<CheckedLane>(inner.createLane());
}

void CheckedExecutor::waitUntil(const std::atomic<bool> &flag, Lane *helped) {
  const Activity::Token waiting = checker.activity.beginHostWait();
  inner.waitUntil(flag, helped ? static_cast<CheckedLane *>(helped)->inner.get() : nullptr);
}

} // namespace crosslane::check
