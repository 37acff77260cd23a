#include "device/nvidia/GpuQueue.h"

#include "device/nvidia/GpuLaunch.h"
#include "device/nvidia/Stopwatch.h"
#include "device/nvidia/Transfers.h"

namespace crosslane::nvidia {
namespace {

constexpr int hostDevice = -1;

class GpuEvent final : public Event {
public:
  GpuEvent(std::shared_ptr<Context> context, StreamHandle stream)
      : context(std::move(context)), mark(*this->context, stream, /*isTimed=*/true) {}

  bool isDone() override {
    if (!context->use([&] { return mark.isStale() || context->cu.queryEvent.isDone(mark.handle); }))
      return false;
    wait(); // Only a wait writes out what kernels printed.
    return true;
  }

  void wait() override {
    context->use([&] {
      if (!mark.isStale())
        context->cu.awaitEvent(mark.handle);
      collectTimes(*context);
    });
  }

  [[nodiscard]] std::chrono::nanoseconds timeSince(const Event &start) const override {
    const Mark &earlier = dynamic_cast<const GpuEvent &>(start).mark;
    require(!mark.isStale() && !earlier.isStale(), Fault::InvalidValue,
            "the events are from before a reset");
    return context->use([&] { return mark.since(earlier); });
  }

  const std::shared_ptr<Context> context;
  const Mark mark;
};

void runCallback(StreamHandle /*stream*/, Status status, void *argument) {
  const std::unique_ptr<HostCallback> callback(static_cast<HostCallback *>(argument));
  const Context::InCallback inCallback;
  (*callback)(status == success ? std::nullopt : std::optional(errorOf(status, "").fault()));
}

} // namespace

void GpuQueue::launch(Kernel &kernel, const Launch &launch) {
  stream.use([&](StreamHandle handle) {
    const GpuLaunch built(kernel, launch);
    if (Recorder *recorder = Recorder::active())
      timeCommand(stream.context, handle, recorder->labelOf(kernel, launch),
                  recorder->trackOfQueue(track), [&] { built.issue(handle); });
    else
      built.issue(handle);
  });
}

void GpuQueue::transfer(StreamHandle handle, const auto &job) {
  Recorder *recorder = Recorder::active();
  if (!recorder)
    return issue(context, handle, job);
  const auto onDevice = [&](const void *address) { return isOnDevice(context.find(address)); };
  timeCommand(stream.context, handle, recorder->labelOf(job, onDevice),
              recorder->trackOfQueue(track), [&] { issue(context, handle, job); });
}

void GpuQueue::copy(const Copy &copy, CopyMode mode) {
  validate(copy);
  stream.use([&](StreamHandle handle) {
    transfer(handle, copy);
    if (mode == CopyMode::Blocking) {
      context.cu.awaitStream(handle);
      collectTimes(context);
    }
  });
}

void GpuQueue::fill(const Fill &fill) {
  validate(fill);
  stream.use([&](StreamHandle handle) { transfer(handle, fill); });
}

void GpuQueue::migrate(const void *start, size_t bytes, bool toHost) {
  // It is a hint, and some systems cannot follow it.
  stream.use([&](StreamHandle handle) {
    context.cu.prefetch.attempt(start, bytes, toHost ? hostDevice : context.gpu, handle);
  });
}

void GpuQueue::call(HostCallback callback) {
  auto owned = std::make_unique<HostCallback>(std::move(callback));
  stream.use(
      [&](StreamHandle handle) { context.cu.addCallback(handle, runCallback, owned.get(), 0); });
  std::ignore = owned.release();
}

std::shared_ptr<Event> GpuQueue::record() {
  return stream.use(
      [&](StreamHandle handle) { return std::make_shared<GpuEvent>(stream.context, handle); });
}

void GpuQueue::waitFor(const Event &event) {
  const Mark &mark = dynamic_cast<const GpuEvent &>(event).mark;
  stream.use([&](StreamHandle handle) {
    if (!mark.isStale())
      context.cu.holdStream(handle, mark.handle, 0);
  });
}

bool GpuQueue::isIdle() {
  if (!stream.use([&](StreamHandle handle) { return context.cu.queryStream.isDone(handle); }))
    return false;
  synchronize();
  return true;
}

void GpuQueue::synchronize() {
  stream.use([&](StreamHandle handle) {
    context.cu.awaitStream(handle);
    collectTimes(context);
  });
}

} // namespace crosslane::nvidia
