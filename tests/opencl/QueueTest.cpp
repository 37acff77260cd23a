#include "opencl/CommandFixture.h"

#include <algorithm>
#include <atomic>
#include <latch>
#include <thread>

namespace crosslane::test {
namespace {

using Queues = CommandTest;
using Properties = std::vector<cl_queue_properties>;

constexpr cl_queue_properties unordered = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;

TEST_F(Queues, RepeatThePropertiesTheyWereGiven) {
  const Properties given = {CL_QUEUE_PROPERTIES, unordered | CL_QUEUE_PROFILING_ENABLE, 0};
  cl_command_queue made =
      own(created(clCreateCommandQueueWithProperties, context, device, given.data()),
          clReleaseCommandQueue);
  EXPECT_EQ(infoList<cl_queue_properties>(clGetCommandQueueInfo, made, CL_QUEUE_PROPERTIES_ARRAY),
            given);
  EXPECT_EQ(info<cl_bitfield>(clGetCommandQueueInfo, made, CL_QUEUE_PROPERTIES), given[1]);
  EXPECT_EQ(info<cl_device_id>(clGetCommandQueueInfo, made, CL_QUEUE_DEVICE), device);
  EXPECT_EQ(infoList<cl_queue_properties>(clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES_ARRAY),
            Properties());
}

TEST_F(Queues, RefuseBadAndUnsupportedProperties) {
  const std::pair<Properties, cl_int> cases[] = {
      {{CL_QUEUE_CONTEXT, 0, 0}, CL_INVALID_VALUE},
      {{CL_QUEUE_PROPERTIES, 1 << 20, 0}, CL_INVALID_VALUE},
      {{CL_QUEUE_PROPERTIES, 0, CL_QUEUE_PROPERTIES, 0, 0}, CL_INVALID_VALUE},
      {{CL_QUEUE_SIZE, 1024, 0}, CL_INVALID_VALUE},
      {{CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE, 0}, CL_INVALID_VALUE},
      {{CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE | unordered, 0}, CL_INVALID_QUEUE_PROPERTIES}};
  for (const auto &[list, code] : cases)
    EXPECT_EQ(refusal(clCreateCommandQueueWithProperties, context, device, list.data()), code);
  EXPECT_EQ(refusal(clCreateCommandQueue, context, nullptr, 0), CL_INVALID_DEVICE);
}

TEST_F(Queues, InOrderOneThatWaitsHoldsBackTheRest) {
  cl_event gate = userEvent();
  std::string order;
  call(queue, [&] { order += 'a'; }, {gate});
  cl_event second = call(queue, [&] { order += 'b'; });
  EXPECT_EQ(statusOf(second), CL_QUEUED);
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  ASSERT_CL(clFinish(queue));
  EXPECT_EQ(order, "ab");
}

TEST_F(Queues, OutOfOrderOneThatWaitsHoldsBackNoOther) {
  cl_bitfield old = 1;
  ASSERT_CL(clSetCommandQueueProperty(queue, unordered, CL_TRUE, &old));
  EXPECT_EQ(old, 0U);
  cl_event gate = userEvent();
  cl_event held = call(queue, [] {}, {gate});
  ASSERT_CL(waitFor(call(queue, [] {})));
  EXPECT_EQ(statusOf(held), CL_QUEUED);
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  ASSERT_CL(clFinish(queue));
  EXPECT_EQ(statusOf(held), CL_COMPLETE);
}

TEST_F(Queues, IndependentCommandsOverlap) {
  cl_command_queue on = unorderedQueue();
  std::latch everyone(4);
  for (int index = 0; index < 4; ++index)
    call(on, [&] { everyone.arrive_and_wait(); });
  ASSERT_CL(clFinish(on));
  EXPECT_TRUE(everyone.try_wait());
}

TEST_F(Queues, BarriersHoldBackLaterCommandsAndMarkersDoNot) {
  cl_command_queue on = unorderedQueue();
  cl_event gate = userEvent();
  call(on, [] {}, {gate});
  cl_event everything = marker(on);
  cl_event free = call(on, [] {});
  ASSERT_CL(waitFor(marker(on, {free})));
  ASSERT_CL(clEnqueueBarrier(on));
  cl_event held = marker(on, {free});
  EXPECT_EQ(statusOf(everything), CL_QUEUED);
  EXPECT_EQ(statusOf(held), CL_QUEUED);
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  ASSERT_CL(waitFor(held));
  EXPECT_EQ(statusOf(everything), CL_COMPLETE);
}

TEST_F(Queues, WaitForEventsOfOtherQueues) {
  cl_command_queue other = unorderedQueue();
  cl_event gate = userEvent();
  std::string order;
  cl_event first = call(queue, [&] { order += 'a'; }, {gate});
  ASSERT_CL(clEnqueueWaitForEvents(other, 1, &first));
  call(other, [&] { order += 'b'; });
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  ASSERT_CL(clFinish(other));
  EXPECT_EQ(order, "ab");
}

TEST_F(Queues, RefuseBadWaitLists) {
  cl_context other =
      own(created(clCreateContext, nullptr, 1, &device, nullptr, nullptr), clReleaseContext);
  cl_event foreign = own(created(clCreateUserEvent, other), clReleaseEvent);
  cl_event null = nullptr;
  EXPECT_EQ(clEnqueueMarkerWithWaitList(queue, 1, nullptr, nullptr), CL_INVALID_EVENT_WAIT_LIST);
  EXPECT_EQ(clEnqueueMarkerWithWaitList(queue, 0, &foreign, nullptr), CL_INVALID_EVENT_WAIT_LIST);
  EXPECT_EQ(clEnqueueMarkerWithWaitList(queue, 1, &null, nullptr), CL_INVALID_EVENT_WAIT_LIST);
  EXPECT_EQ(clEnqueueMarkerWithWaitList(queue, 1, &foreign, nullptr), CL_INVALID_CONTEXT);
  EXPECT_EQ(clEnqueueWaitForEvents(queue, 1, &null), CL_INVALID_EVENT);
  EXPECT_EQ(clEnqueueMarker(queue, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(clWaitForEvents(2, Events{userEvent(), foreign}.data()), CL_INVALID_CONTEXT);
}

TEST_F(Queues, CommandsOutliveTheirQueueAndBuffersAndNeedNoFlush) {
  cl_command_queue brief = created(clCreateCommandQueue, context, device, 0);
  std::vector<int> source(1 << 20, 7);
  std::vector<int> target(source.size());
  const size_t bytes = source.size() * sizeof(int);
  cl_mem memory = created(clCreateBuffer, context, CL_MEM_COPY_HOST_PTR, bytes, source.data());
  std::atomic<bool> isDestroyed = false;
  const auto note = [](cl_mem, void *flag) { *static_cast<std::atomic<bool> *>(flag) = true; };
  ASSERT_CL(clSetMemObjectDestructorCallback(memory, note, &isDestroyed));

  cl_event gate = userEvent();
  cl_event done =
      enqueued({gate}, clEnqueueReadBuffer, brief, memory, CL_FALSE, 0, bytes, target.data());
  ASSERT_CL(clReleaseMemObject(memory));
  ASSERT_CL(clReleaseCommandQueue(brief));
  EXPECT_FALSE(isDestroyed);
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  while (statusOf(done) > CL_COMPLETE)
    std::this_thread::yield();
  EXPECT_TRUE(isDestroyed);
  EXPECT_EQ(target, source);
}

TEST_F(Queues, LongChainsAndWideFansRunOrFail) {
  constexpr int length = 100'000;
  cl_mem memory = buffer(length);
  for (const cl_int status : {CL_COMPLETE, -1}) {
    cl_command_queue on = unorderedQueue();
    cl_event gate = userEvent();
    cl_event last = gate;
    for (int index = 0; index < length; ++index)
      last = marker(on, {last});
    for (int index = 0; index < length / 4; ++index)
      ASSERT_CL(clEnqueueFillBuffer(on, memory, &status, 4, 4 * index, 4, 1, &last, nullptr));
    ASSERT_CL(clSetUserEventStatus(gate, status));
    ASSERT_CL(clFinish(on));
    EXPECT_EQ(statusOf(last) == CL_COMPLETE, status == CL_COMPLETE);
    EXPECT_EQ(read<int>(memory)[0], CL_COMPLETE);
  }
}

TEST_F(Queues, ManyThreadsShareOne) {
  constexpr int threadCount = 4;
  constexpr int rounds = 500;
  int count = 0;
  const auto work = [&] {
    int *counter = &count;
    const auto increment = [](void *argument) { ++**static_cast<int **>(argument); };
    for (int round = 0; round < rounds; ++round) {
      EXPECT_CL(clEnqueueNativeKernel(queue, increment, &counter, sizeof(int *), 0, nullptr,
                                      nullptr, 0, nullptr, nullptr));
      EXPECT_CL(round % 7 == 0 ? clFinish(queue) : clEnqueueBarrier(queue));
    }
  };
  std::vector<std::jthread> threads(threadCount);
  std::ranges::generate(threads, [&] { return std::jthread(work); });
  threads.clear();
  ASSERT_CL(clFinish(queue));
  EXPECT_EQ(count, threadCount * rounds);
}

TEST_F(Queues, ANativeKernelGetsACopyOfItsArgumentsWithBuffersAsPointers) {
  struct Arguments {
    int value;
    void *target;
  };
  cl_mem memory = bufferOf<int>({0});
  Arguments arguments{42, memory};
  const void *place = &arguments.target;
  const auto store = +[](void *given) {
    const auto &[value, target] = *static_cast<Arguments *>(given);
    *static_cast<int *>(target) = value;
  };
  cl_event gate = userEvent();
  enqueued({gate}, clEnqueueNativeKernel, queue, store, &arguments, sizeof arguments, 1, &memory,
           &place);
  arguments.value = 0;
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(read<int>(memory)[0], 42);

  EXPECT_EQ(clEnqueueNativeKernel(queue, store, &arguments, sizeof(int), 1, &memory, &place, 0,
                                  nullptr, nullptr),
            CL_INVALID_VALUE);
}

} // namespace
} // namespace crosslane::test
