#include "api/opencl/commands/Enqueue.h"

#include "api/opencl/commands/EventObject.h"
#include "runtime/CommandGraph.h"

namespace crosslane::opencl {
namespace {

Ordering orderingOf(const QueueObject &queue, const Request &request) {
  if ((queue.flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0)
    return {};
  const bool isBarrier = request.type == CL_COMMAND_BARRIER;
  const bool isMarker = request.type == CL_COMMAND_MARKER;
  return {.followsEarlier = (isBarrier || isMarker) && request.waitCount == 0,
          .precedesLater = isBarrier};
}

Interest interestOf(const QueueObject &queue, const Request &request) {
  const bool isProfiled = request.eventOut && (queue.flags & CL_QUEUE_PROFILING_ENABLE) != 0;
  return {.inEnd = request.eventOut || request.blocking,
          .inStages = isProfiled,
          .inTimes = isProfiled,
          .isBlocking = request.blocking != CL_FALSE};
}

cl_int enqueueNothing(cl_command_queue queue, const Request &request,
                      const char *function = __builtin_FUNCTION()) {
  return boundary([&] { enqueue(QueueObject::from(queue), request); }, function);
}

} // namespace

void enqueue(QueueObject &queue, const Request &request, Work work,
             std::vector<Ref<Object>> retained) {
  check((request.waitCount == 0) == (request.waitList == nullptr), CL_INVALID_EVENT_WAIT_LIST);
  const std::vector dependencies = commandsOf({request.waitList, request.waitCount},
                                              &queue.context(), CL_INVALID_EVENT_WAIT_LIST);
  Epilogue epilogue = [queue = Ref(queue),
                       retained = std::move(retained)](const std::optional<Error> &fault) {
    if (fault)
      queue->context().notify(fault->what());
  };
  std::shared_ptr<Command> command = commandGraph().enqueue(
      queue.stream(), {std::move(work), orderingOf(queue, request), dependencies,
                       std::move(epilogue), interestOf(queue, request)});
  if (request.blocking) {
    commandGraph().wait(*command);
    check(command->outcome() == Outcome::Succeeded, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  }
  if (request.eventOut)
    *request.eventOut = publish(make<EventObject>(queue, request.type, std::move(command)));
}

} // namespace crosslane::opencl

using namespace crosslane::opencl;

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint waitCount,
                                   const cl_event *waitList, cl_event *event) {
  return enqueueNothing(queue, {CL_COMMAND_MARKER, waitCount, waitList, event});
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint waitCount,
                                    const cl_event *waitList, cl_event *event) {
  return enqueueNothing(queue, {CL_COMMAND_BARRIER, waitCount, waitList, event});
}

cl_int clEnqueueBarrier(cl_command_queue queue) {
  return enqueueNothing(queue, {CL_COMMAND_BARRIER});
}

cl_int clEnqueueMarker(cl_command_queue queue, cl_event *event) {
  return boundary([&] {
    QueueObject &self = QueueObject::from(queue);
    enqueue(self, {.type = CL_COMMAND_MARKER, .eventOut = &required(event)});
  });
}

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event *events) {
  return boundary([&] {
    QueueObject &self = QueueObject::from(queue);
    check(count > 0 && events != nullptr);
    // This call is older than CL_INVALID_EVENT_WAIT_LIST.
    for (cl_event event : std::span(events, count))
      EventObject::from(event);
    enqueue(self, {CL_COMMAND_BARRIER, count, events});
  });
}
