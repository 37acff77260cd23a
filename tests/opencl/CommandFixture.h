#pragma once

#include "opencl/Fixture.h"

#include <deque>

namespace crosslane::test {

/// For tests of when commands run. Most use native kernels, which need no compiler.
class CommandTest : public OpenClTest {
protected:
  using Events = std::vector<cl_event>;

  cl_command_queue queueWith(cl_command_queue_properties flags) {
    return own(created(clCreateCommandQueue, context, device, flags), clReleaseCommandQueue);
  }
  cl_command_queue unorderedQueue() { return queueWith(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE); }

  cl_event userEvent() { return own(created(clCreateUserEvent, context), clReleaseEvent); }

  /// Calls a function whose last parameters are a wait list and an event.
  template <typename Enqueue, typename... Arguments>
  cl_event enqueued(const Events &after, Enqueue enqueue, Arguments... arguments) {
    cl_event event = nullptr;
    succeed(enqueue(arguments..., after.size(), after.empty() ? nullptr : after.data(), &event));
    return own(event, clReleaseEvent);
  }

  cl_event call(cl_command_queue on, std::function<void()> function, const Events &after = {}) {
    using Function = const std::function<void()> *;
    Function kept = &functions.emplace_back(std::move(function));
    const auto run = [](void *argument) { (**static_cast<Function *>(argument))(); };
    return enqueued(after, clEnqueueNativeKernel, on, +run, &kept, sizeof(Function), 0, nullptr,
                    nullptr);
  }

  cl_event marker(cl_command_queue on, const Events &after = {}) {
    return enqueued(after, clEnqueueMarkerWithWaitList, on);
  }

  static cl_int statusOf(cl_event event) {
    return info<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
  }
  static cl_int waitFor(cl_event event) { return clWaitForEvents(1, &event); }

private:
  std::deque<std::function<void()>> functions;
};

} // namespace crosslane::test
