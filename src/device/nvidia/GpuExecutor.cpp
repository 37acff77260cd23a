#include "device/nvidia/GpuExecutor.h"

#include "device/cpu/CpuDevice.h"
#include "runtime/Process.h"
#include "support/Spinning.h"

namespace crosslane::nvidia {
namespace {

using namespace std::chrono_literals;

constexpr size_t streamsAtOnce = 8;
/// The driver takes so small a write along with the command, and does not wait.
constexpr size_t largestInlineWrite = size_t{64} << 10;
constexpr auto watchPeriod = 100us;
/// Waking the watcher costs more than a launch, so it stays up for so many idle periods.
constexpr int idlePeriods = 1000;
/// A look takes the driver's lock from a thread that is launching, so it is put off this long.
constexpr int mostBusyPeriods = 10;
/// After this long, a wait sleeps and leaves the looking to the watcher.
constexpr auto spinningTime = 20ms;

} // namespace

class GpuExecutor::GpuJob final : public Job {
public:
  static void *operator new(size_t bytes) { return takeBlock(bytes); }
  static void operator delete(void *job, size_t bytes) { returnBlock(job, bytes); }

  bool runIfBrief() override { return holds_alternative<std::monostate>(work) && !function; }
  void expect(Interest given) override { interest = given; }
  [[nodiscard]] bool isPipelined() const override {
    return !function && (!blocksCaller || interest.isBlocking);
  }

  StreamWork work;
  /// In place of work.
  HostFunction function;
  /// The driver's call would wait, as it does for a copy to ordinary memory.
  bool blocksCaller = false;
  Interest interest;
};

class GpuExecutor::GpuLane final : public Lane {
public:
  explicit GpuLane(GpuExecutor &owner)
      : owner(owner), hostLane(owner.host->executor().createLane()) {}

  void run(std::unique_ptr<Job> given, JobObserver &observer) override {
    auto &job = static_cast<GpuJob &>(*given);
    if (job.isPipelined()) {
      pipeline->add(std::move(job.work), job.interest, observer);
      return owner.watch(pipeline);
    }
    if (job.function)
      return hostLane->run(owner.host->executor().prepare(std::move(job.function)), observer);
    // A thread of the host's makes the call, and the job then ends as any other.
    static Unobserved nobody;
    hostLane->run(owner.host->executor().prepare(HostFunction([&owner = owner, pipeline = pipeline,
                                                               copy = std::get<Copy>(job.work),
                                                               interest = job.interest, &observer] {
      pipeline->add(copy, interest, observer);
      owner.watch(pipeline);
      pipeline->poll();
    })),
                  nobody);
  }

private:
  struct Unobserved final : JobObserver {
    void onStart(Instant /*time*/) noexcept override {}
    void onEnd(Instant /*time*/, const std::optional<Error> & /*fault*/) noexcept override {}
  };

  GpuExecutor &owner;
  const std::shared_ptr<Pipeline> pipeline = std::make_shared<Pipeline>(owner.context);
  const std::unique_ptr<Lane> hostLane;
};

GpuExecutor::GpuExecutor(std::shared_ptr<Context> context)
    : context(std::move(context)), host(cpu::createDevice({})) {}

GpuExecutor::~GpuExecutor() {
  if (!watcher.joinable())
    return;
  if (isForkedChild()) {
    watcher.detach();
    return;
  }
  {
    const std::scoped_lock lock(mutex);
    isClosing = true;
  }
  change.notify_all();
  watcher.join();
}

size_t GpuExecutor::lanesPerStream() const { return streamsAtOnce; }

std::unique_ptr<Lane> GpuExecutor::createLane() { return std::make_unique<GpuLane>(*this); }

std::unique_ptr<Job> GpuExecutor::prepare(Work work) {
  auto job = std::make_unique<GpuJob>();
  if (const auto *launch = std::get_if<KernelLaunch>(&work)) {
    context->checkUsable();
    job->work.emplace<GpuLaunch>(*launch->kernel, launch->launch).keepArguments();
  } else if (const auto *copy = std::get_if<Copy>(&work)) {
    validate(*copy);
    job->work = *copy;
    job->blocksCaller = copy->keepsPagesOnHost || !context->find(copy->to) ||
                        (!context->find(copy->from) && bytesIn(copy->extent) > largestInlineWrite);
  } else if (const auto *fill = std::get_if<Fill>(&work)) {
    validate(*fill);
    job->work = *fill;
  } else if (auto *function = std::get_if<HostFunction>(&work)) {
    job->function = std::move(*function);
  }
  return job;
}

void GpuExecutor::watch(const std::shared_ptr<Pipeline> &pipeline) {
  hasNewJobs.store(true, std::memory_order_relaxed);
  const std::scoped_lock lock(mutex);
  if (std::ranges::find(busy, pipeline) == busy.end())
    busy.push_back(pipeline);
  if (!watcher.joinable())
    watcher = std::thread([this] { keepWatch(); });
  if (std::exchange(isWatcherAsleep, false))
    change.notify_all();
}

bool GpuExecutor::pollAll() {
  for (size_t index = 0;; ++index) {
    std::unique_lock lock(mutex);
    if (index >= busy.size()) {
      std::erase_if(busy, std::mem_fn(&Pipeline::isEmpty));
      return !busy.empty();
    }
    const std::shared_ptr<Pipeline> pipeline = busy[index];
    lock.unlock();
    pipeline->poll();
  }
}

void GpuExecutor::keepWatch() {
  for (int idle = 0, busyPeriods = 0;; ++idle) {
    busyPeriods = hasNewJobs.exchange(false) ? (busyPeriods + 1) % mostBusyPeriods : 0;
    if (waiters != 0 || busyPeriods != 0 || pollAll())
      idle = 0;
    std::unique_lock lock(mutex);
    if (isClosing && busy.empty())
      return;
    isWatcherAsleep = idle >= idlePeriods && busy.empty();
    if (isWatcherAsleep) {
      change.wait(lock, [&] { return !isWatcherAsleep || isClosing; });
      idle = 0;
    } else {
      change.wait_for(lock, watchPeriod);
    }
  }
}

void GpuExecutor::waitUntil(const std::atomic<bool> &flag, Lane * /*helped*/) {
  ++waiters;
  const Instant patience = Instant::clock::now() + spinningTime;
  while (!flag && Instant::clock::now() < patience) {
    pollAll();
    relaxCore();
  }
  --waiters;
  if (!flag)
    host->executor().waitUntil(flag, nullptr);
}

} // namespace crosslane::nvidia
