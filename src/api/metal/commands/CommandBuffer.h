#pragma once

#include "api/metal/base/ErrorObject.h"
#include "api/metal/commands/CommandQueue.h"
#include "api/metal/commands/Steps.h"
#include "runtime/CommandGraph.h"

namespace crosslane::metal {

enum class Status : uint8_t { NotEnqueued, Enqueued, Committed, Scheduled, Completed, Error };

/// One thread records it. Once it is committed, any thread may wait for it or ask about it.
class CommandBuffer final : public Object {
public:
  explicit CommandBuffer(CommandQueue &queue) : Object("MTLCommandBuffer"), queue(&queue) {}

  /// Runs a call that encodes. If that throws, the cause is reported and nothing will run.
  void encode(const std::function<void()> &call) noexcept;
  /// Refuses `call` after the commit, or while an encoder is open.
  void checkIdle(const char *call);
  void add(Step step) { steps.push_back(std::move(step)); }
  void keep(Ref<Object> object) { kept.push_back(std::move(object)); }
  void addHandler(Stage stage, HostFunction handler);

  void enqueue();
  void commit();
  /// For the queue. False if it is not committed, or must be called again after earlier steps.
  bool submit();

  void waitUntilScheduled(const char *call);
  void waitUntilCompleted();
  Status status();
  ErrorObject *error();
  CmtlTimes times();

  const Ref<CommandQueue> queue;
  const Object *openEncoder = nullptr;

private:
  void checkUncommitted(const char *call);
  void fail(CommandCode code, std::string message);
  bool hasFailed();
  void start(CommandRequest request);
  void submitStep(Step &step);
  void moveResources();
  void readGrid(Dimensions &grid, const std::byte *source) noexcept;
  void readGridInTurn(Dispatch &dispatch);
  void finishSubmitting();
  void runHandlers(std::vector<HostFunction> &handlers);

  std::vector<Step> steps;
  size_t submittedSteps = 0;
  std::atomic<bool> awaitsGrid = false;
  std::vector<Ref<Object>> kept;
  std::vector<HostFunction> scheduledHandlers;
  std::vector<HostFunction> completedHandlers;
  Instant commitTime;
  std::shared_ptr<Command> firstWork;
  /// No later than Scheduled; `last` knows the rest, and is set by then.
  std::atomic<Status> progress = Status::NotEnqueued;
  std::shared_ptr<Command> last;

  std::mutex mutex;
  std::condition_variable change;
  Ref<ErrorObject> failure;
};

} // namespace crosslane::metal
