#include "opencl/CommandFixture.h"

#include <algorithm>
#include <future>
#include <mutex>

namespace crosslane::test {
namespace {

using testing::ElementsAre;

constexpr cl_int abandoned = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;

class EventTest : public CommandTest {
protected:
  using Callback = std::function<void(cl_event, cl_int)>;

  /// The callback is destroyed after its one call.
  static void onStatus(cl_event event, cl_int status, Callback callback) {
    const auto run = [](cl_event reached, cl_int given, void *kept) {
      (*std::unique_ptr<Callback>(static_cast<Callback *>(kept)))(reached, given);
    };
    succeed(clSetEventCallback(event, status, run, new Callback(std::move(callback))));
  }

  static std::future<cl_int> statusGivenAt(cl_event event, cl_int status) {
    auto given = std::make_shared<std::promise<cl_int>>();
    onStatus(event, status, [given](cl_event, cl_int value) { given->set_value(value); });
    return given->get_future();
  }
};

TEST_F(EventTest, StatusesAndTheirCallbacksFollowTheCommand) {
  cl_event gate = userEvent();
  std::promise<void> leave;
  cl_event event = call(queue, [&] { leave.get_future().wait(); }, {gate});
  auto submitted = statusGivenAt(event, CL_SUBMITTED);
  auto running = statusGivenAt(event, CL_RUNNING);
  auto complete = statusGivenAt(event, CL_COMPLETE);
  EXPECT_EQ(statusOf(gate), CL_SUBMITTED);
  EXPECT_EQ(statusOf(event), CL_QUEUED);

  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(submitted.get(), CL_SUBMITTED);
  EXPECT_EQ(running.get(), CL_RUNNING);
  EXPECT_EQ(statusOf(event), CL_RUNNING);
  leave.set_value();
  EXPECT_EQ(complete.get(), CL_COMPLETE);
  EXPECT_EQ(statusOf(event), CL_COMPLETE);
  EXPECT_EQ(statusGivenAt(event, CL_RUNNING).get(), CL_RUNNING);
}

TEST_F(EventTest, AUserEventIsSetOnceToAnEnding) {
  cl_event event = userEvent();
  EXPECT_EQ(clSetUserEventStatus(event, CL_RUNNING), CL_INVALID_VALUE);
  ASSERT_CL(clSetUserEventStatus(event, -77));
  EXPECT_EQ(clSetUserEventStatus(event, CL_COMPLETE), CL_INVALID_OPERATION);
  EXPECT_EQ(statusOf(event), -77);
  EXPECT_EQ(statusGivenAt(event, CL_COMPLETE).get(), -77);
  EXPECT_EQ(clSetUserEventStatus(marker(queue), CL_COMPLETE), CL_INVALID_EVENT);
}

TEST_F(EventTest, AFailureEndsDependantsAtOnceAndKeepsTheOrderOfTheRest) {
  cl_event gate = userEvent();
  cl_event failing = userEvent();
  std::string order;
  call(queue, [&] { order += 'a'; }, {gate});
  cl_event dependant = call(queue, [&] { order += 'b'; }, {failing});
  cl_event indirect = call(unorderedQueue(), [&] { order += 'c'; }, {dependant});
  cl_event follower = call(queue, [&] { order += 'd'; });

  ASSERT_CL(clSetUserEventStatus(failing, -1));
  EXPECT_EQ(waitFor(indirect), abandoned);
  EXPECT_THAT((std::array{statusOf(dependant), statusOf(indirect), statusOf(follower)}),
              ElementsAre(abandoned, abandoned, CL_QUEUED));
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  ASSERT_CL(clFinish(queue));
  EXPECT_EQ(order, "ad");

  int value = 0;
  EXPECT_EQ(clEnqueueReadBuffer(queue, buffer(4), CL_TRUE, 0, 4, &value, 1, &failing, nullptr),
            abandoned);
}

TEST_F(EventTest, AUserEventThatIsReleasedUnsetFailsItsDependants) {
  cl_event lost = created(clCreateUserEvent, context);
  cl_event dependant = marker(queue, {lost});
  ASSERT_CL(clReleaseEvent(lost));
  EXPECT_EQ(waitFor(dependant), abandoned);
}

TEST_F(EventTest, CallbacksMayEnqueueAndReleaseWithoutNesting) {
  int remaining = 20'000;
  cl_event finished = userEvent();
  std::function<void()> step = [&] {
    cl_event next = nullptr;
    succeed(clEnqueueMarker(queue, &next));
    onStatus(next, CL_COMPLETE, [&](cl_event event, cl_int) {
      EXPECT_CL(clReleaseEvent(event));
      if (--remaining > 0)
        step();
      else
        EXPECT_CL(clSetUserEventStatus(finished, CL_COMPLETE));
    });
  };
  step();
  ASSERT_CL(waitFor(finished));
  EXPECT_EQ(remaining, 0);
}

TEST_F(EventTest, ACallbackMayBlockOnTheQueueAndOnALockOfTheWaitingThread) {
  cl_mem memory = bufferOf(std::vector<int>(100'000, 5));
  cl_event gate = userEvent();
  std::mutex mutex;
  std::promise<int> seen;
  std::unique_lock held(mutex);
  onStatus(marker(queue, {gate}), CL_COMPLETE, [&](cl_event, cl_int) {
    std::scoped_lock{mutex}; // NOLINT(bugprone-unused-raii): it only waits its turn.
    seen.set_value(read<int>(memory).back());
  });
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  ASSERT_CL(clFinish(queue));
  held.unlock();
  EXPECT_EQ(seen.get_future().get(), 5);
}

TEST_F(EventTest, ProfilingTimesEncloseTheWorkAndNotTheWait) {
  const auto now = [&] {
    cl_ulong time = 0;
    succeed(clGetHostTimer(device, &time));
    return time;
  };
  cl_event gate = userEvent();
  cl_ulong during = 0;
  const cl_ulong before = now();
  cl_event event = call(queueWith(CL_QUEUE_PROFILING_ENABLE), [&] { during = now(); }, {gate});
  const auto ask = [](cl_event of) {
    return clGetEventProfilingInfo(of, CL_PROFILING_COMMAND_END, 0, nullptr, nullptr);
  };
  EXPECT_EQ(ask(event), CL_PROFILING_INFO_NOT_AVAILABLE);
  const cl_ulong opened = now();
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  ASSERT_CL(waitFor(event));

  const auto time = [&](cl_profiling_info name) {
    return info<cl_ulong>(clGetEventProfilingInfo, event, name);
  };
  EXPECT_TRUE(std::ranges::is_sorted(
      std::array{before, time(CL_PROFILING_COMMAND_QUEUED), opened,
                 time(CL_PROFILING_COMMAND_SUBMIT), time(CL_PROFILING_COMMAND_START), during,
                 time(CL_PROFILING_COMMAND_END), time(CL_PROFILING_COMMAND_COMPLETE), now()}));
  EXPECT_EQ(ask(gate), CL_PROFILING_INFO_NOT_AVAILABLE);
  EXPECT_EQ(ask(marker(queue)), CL_PROFILING_INFO_NOT_AVAILABLE);
}

} // namespace
} // namespace crosslane::test
