// The one way into a queue.
//
//   enqueue(QueueObject::from(queue), {CL_COMMAND_READ_BUFFER, count, waitList, event, blocking},
//           Copy{to, from, {bytes}}, {buffer});
#pragma once

#include "api/opencl/commands/QueueObject.h"
#include "runtime/Work.h"

namespace crosslane::opencl {

/// What every clEnqueue call is given.
struct Request {
  cl_command_type type = 0;
  cl_uint waitCount = 0;
  const cl_event *waitList = nullptr;
  cl_event *eventOut = nullptr;
  cl_bool blocking = CL_FALSE;
};

/// Checks the wait list, then queues the work and keeps the objects alive until it has ended. If
/// it refuses, the work is never done and no event is made. That includes a blocking request
/// whose wait list fails, with CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST.
void enqueue(QueueObject &queue, const Request &request, Work work = {},
             std::vector<Ref<Object>> retained = {});

} // namespace crosslane::opencl
