#include "api/opencl/commands/EventObject.h"

#include "api/opencl/base/Info.h"
#include "runtime/CommandGraph.h"

namespace crosslane::opencl {
namespace {

/// The status of each Stage.
constexpr std::array<cl_int, 4> statuses = {CL_QUEUED, CL_SUBMITTED, CL_RUNNING, CL_COMPLETE};

constexpr InfoRow<EventObject> eventInfo[] = {
    row<cl_command_queue>(
        CL_EVENT_COMMAND_QUEUE,
        [](auto &self) { return self.queue() ? self.queue()->handle() : nullptr; }),
    row<cl_context, &EventObject::contextHandle>(CL_EVENT_CONTEXT),
    row<cl_command_type, &EventObject::type>(CL_EVENT_COMMAND_TYPE),
    row<cl_int, &EventObject::status>(CL_EVENT_COMMAND_EXECUTION_STATUS),
    row<cl_uint, &EventObject::referenceCount>(CL_EVENT_REFERENCE_COUNT),
};

template <Stage Reached> cl_ulong timeOf(const EventObject &event) {
  check(event.hasProfile(), CL_PROFILING_INFO_NOT_AVAILABLE);
  return std::chrono::nanoseconds(event.command()->timeOf(Reached).time_since_epoch()).count();
}

constexpr InfoRow<EventObject> profilingInfo[] = {
    row<cl_ulong, timeOf<Stage::Queued>>(CL_PROFILING_COMMAND_QUEUED),
    row<cl_ulong, timeOf<Stage::Submitted>>(CL_PROFILING_COMMAND_SUBMIT),
    row<cl_ulong, timeOf<Stage::Running>>(CL_PROFILING_COMMAND_START),
    row<cl_ulong, timeOf<Stage::Ended>>(CL_PROFILING_COMMAND_END),
    row<cl_ulong, timeOf<Stage::Ended>>(CL_PROFILING_COMMAND_COMPLETE),
};

} // namespace

EventObject::EventObject(QueueObject &queue, cl_command_type type, std::shared_ptr<Command> command)
    : Handled(queue.context()), owner(queue), commandType(type), node(std::move(command)),
      isProfiled((queue.flags & CL_QUEUE_PROFILING_ENABLE) != 0) {}

EventObject::EventObject(Context &context)
    : Handled(context), commandType(CL_COMMAND_USER), node(commandGraph().createHostCommand()) {}

/// Nobody can set a user event's status any more, so what waits for it would wait for ever.
EventObject::~EventObject() {
  if (!owner)
    codeOf([&] { setStatus(CL_INVALID_EVENT); });
}

cl_int EventObject::status() const {
  const Stage stage = CommandGraph::query(*node);
  if (stage != Stage::Ended || node->outcome() == Outcome::Succeeded)
    return statuses[static_cast<size_t>(stage)];
  if (node->outcome() == Outcome::Abandoned)
    return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  return owner ? CL_OUT_OF_RESOURCES : userStatus.load();
}

bool EventObject::setStatus(cl_int status) {
  if (cl_int unset = CL_SUBMITTED; !userStatus.compare_exchange_strong(unset, status))
    return false;
  // A callback may destroy this event before the call returns.
  const std::shared_ptr<Command> command = node;
  commandGraph().signal(*command, status == CL_COMPLETE);
  return true;
}

std::vector<std::shared_ptr<Command>> commandsOf(std::span<const cl_event> events,
                                                 const Context *context, cl_int invalid) {
  std::vector<std::shared_ptr<Command>> commands;
  commands.reserve(events.size());
  for (cl_event handle : events) {
    const EventObject &event = EventObject::from(handle, invalid);
    if (!context)
      context = &event.context();
    event.checkContext(*context);
    commands.push_back(event.command());
  }
  return commands;
}

} // namespace crosslane::opencl

using namespace crosslane;
using namespace crosslane::opencl;

cl_event clCreateUserEvent(cl_context context, cl_int *code) {
  return boundary(code, [&] { return publish(make<EventObject>(Context::from(context))); });
}

cl_int clSetUserEventStatus(cl_event event, cl_int status) {
  return boundary([&] {
    EventObject &self = EventObject::from(event);
    check(self.type() == CL_COMMAND_USER, CL_INVALID_EVENT);
    check(status <= CL_COMPLETE);
    check(self.setStatus(status), CL_INVALID_OPERATION);
  });
}

cl_int clRetainEvent(cl_event event) { return retainHandle<EventObject>(event); }
cl_int clReleaseEvent(cl_event event) { return releaseHandle<EventObject>(event); }

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t size, void *value,
                      size_t *sizeOut) {
  return boundary(
      [&] { answer(eventInfo, EventObject::from(event), name, {size, value, sizeOut}); });
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t size, void *value,
                               size_t *sizeOut) {
  return boundary(
      [&] { answer(profilingInfo, EventObject::from(event), name, {size, value, sizeOut}); });
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events) {
  return boundary([&] {
    check(count > 0 && events != nullptr);
    bool allSucceeded = true;
    for (const auto &command : commandsOf({events, count}, nullptr, CL_INVALID_EVENT)) {
      commandGraph().wait(*command);
      allSucceeded &= command->outcome() == Outcome::Succeeded;
    }
    check(allSucceeded, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  });
}

cl_int clSetEventCallback(cl_event event, cl_int status,
                          void(CL_CALLBACK *callback)(cl_event, cl_int, void *), void *data) {
  return boundary([&] {
    const Ref<EventObject> self = EventObject::from(event);
    const auto *found = std::ranges::find(statuses, status);
    check(callback != nullptr && found != statuses.end() && status != CL_QUEUED);
    commandGraph().addCallback(*self->command(), static_cast<Stage>(found - statuses.begin()), [=] {
      const cl_int current = self->status();
      callback(self->handle(), current < 0 ? current : status, data);
    });
  });
}
