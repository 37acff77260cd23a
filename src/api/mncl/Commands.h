#pragma once

#include "api/opencl/commands/Enqueue.h"

namespace crosslane::mncl {

/// Queues work on the board. What it throws is reported, as its call has already returned.
inline void enqueueOnBoard(opencl::QueueObject &queue, const opencl::Request &request,
                           std::function<void()> work,
                           std::vector<opencl::Ref<opencl::Object>> retained) {
  HostFunction guarded = [work = std::move(work), &context = queue.context()] {
    try {
      work();
    } catch (const std::exception &error) {
      reportError(error.what());
      context.notify(error.what());
    }
  };
  opencl::enqueue(queue, request, std::move(guarded), std::move(retained));
}

/// For a cause that no code can tell, in a call whose result MNCL's programs seldom look at.
[[noreturn]] inline void refuseAloud(const opencl::Context &context, cl_int code,
                                     const std::string &message) {
  reportError(message);
  context.refuse(code, message);
}

} // namespace crosslane::mncl
