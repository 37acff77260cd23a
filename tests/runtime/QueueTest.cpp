#include "device/cpu/CpuDevice.h"
#include "runtime/CommandGraph.h"
#include "runtime/Support.h"

#include <algorithm>
#include <future>
#include <gtest/gtest.h>
#include <numeric>

namespace crosslane::cpu {
namespace {

struct QueueTest : testing::Test {
  std::unique_ptr<Device> device = createDevice({});
  Queue &queue = device->defaultQueue();
  std::promise<void> gate;

  /// Nothing after this runs until the gate is opened.
  void holdUp(Queue &held) {
    held.call([opened = gate.get_future().share()](auto) { opened.wait(); });
  }
};

TEST_F(QueueTest, RunsCommandsInOrder) {
  std::vector<int> order;
  for (int index = 0; index < 2000; ++index)
    queue.call([&, index](auto) { order.push_back(index); });
  queue.synchronize();
  EXPECT_EQ(order.size(), 2000);
  EXPECT_TRUE(std::ranges::is_sorted(order));
}

TEST_F(QueueTest, TheDefaultQueueOrdersOnlyTheQueuesThatAskForIt) {
  const auto follower = device->createQueue(QueueOrder::WithDefaultQueue);
  const auto independent = device->createQueue(QueueOrder::Independent);
  std::string order;
  holdUp(*follower);
  follower->call([&](auto) { order += 'b'; });
  queue.call([&](auto) { order += 'c'; });
  device->createQueue(QueueOrder::WithDefaultQueue)->call([&](auto) { order += 'd'; });
  independent->call([&](auto) { order += 'a'; });
  independent->synchronize();
  EXPECT_FALSE(queue.isIdle());
  gate.set_value();
  device->synchronize();
  EXPECT_EQ(order, "abcd");
}

TEST_F(QueueTest, AnEventHoldsBackAnotherQueue) {
  const auto other = device->createQueue(QueueOrder::Independent);
  const auto start = queue.record();
  holdUp(queue);
  const auto middle = queue.record();
  other->waitFor(*middle);
  const auto end = other->record();
  EXPECT_TRUE(start->isDone());
  EXPECT_FALSE(end->isDone());
  gate.set_value();
  end->wait();
  EXPECT_GT(middle->timeSince(*start).count(), 0);
  EXPECT_GE(end->timeSince(*middle).count(), 0);
}

TEST_F(QueueTest, AStagedCopyReadsItsSourceAtOnce) {
  int source = 1;
  int staged = 0;
  int queued = 0;
  holdUp(queue);
  queue.copy({&staged, &source, {sizeof source}}, CopyMode::Staged);
  queue.copy({&queued, &source, {sizeof source}}, CopyMode::Queued);
  source = 2;
  EXPECT_EQ(staged, 0);
  gate.set_value();
  queue.synchronize();
  EXPECT_EQ(std::pair(staged, queued), std::pair(1, 2));
}

TEST_F(QueueTest, CopiesAndFillsABoxAndNothingAroundIt) {
  constexpr size_t width = 333;
  constexpr size_t rows = 70;
  constexpr size_t slices = 9;
  const Extent extent{width * 2, rows, slices};
  const Pitch dense{width * 2, width * 2 * rows};
  const Pitch padded{800, 800 * 80};
  std::vector<uint16_t> source(width * rows * slices);
  std::iota(source.begin(), source.end(), 0);
  std::vector<uint16_t> filled(padded.slice * slices / 2);
  std::vector<uint16_t> copied = filled;
  std::vector<uint16_t> wantFilled = filled;
  std::vector<uint16_t> wantCopied = filled;
  for (size_t index = 0; index < source.size(); ++index) {
    const size_t row = index / width;
    const size_t offset = (row / rows * padded.slice) + (row % rows * padded.row);
    wantFilled[(offset / 2) + (index % width)] = 0x1234;
    wantCopied[(offset / 2) + (index % width)] = source[index];
  }

  queue.fill({filled.data(), extent, padded, Pattern::of<uint16_t>(0x1234)});
  queue.copy({copied.data(), source.data(), extent, padded, dense}, CopyMode::Blocking);
  EXPECT_TRUE(filled == wantFilled);
  EXPECT_TRUE(copied == wantCopied);
}

TEST_F(QueueTest, RefusesABoxThatCannotExist) {
  char bytes[8];
  EXPECT_FAULT(Fault::InvalidValue, queue.fill({bytes, {4, 2}, {3}}));
  EXPECT_FAULT(Fault::InvalidValue, queue.fill({bytes, {4, 3}, {SIZE_MAX / 2}}));
  EXPECT_FAULT(Fault::InvalidValue, queue.fill({bytes, {6}, {}, Pattern::of(0)}));
  EXPECT_FAULT(Fault::InvalidValue, queue.copy({bytes, nullptr, {1}}, CopyMode::Queued));
}

TEST_F(QueueTest, ACallbackCannotWait) {
  std::optional<Error> error;
  queue.call([&](auto) { error = errorOf([&] { device->synchronize(); }); });
  queue.synchronize();
  EXPECT_TRUE(error && error->fault() == Fault::NotPermitted);
}

TEST_F(QueueTest, AHostFunctionThatThrowsFailsItsCommandAlone) {
  CommandGraph graph(device->executor());
  const auto stream = std::make_shared<CommandStream>();
  const auto failing = graph.enqueue(stream, {HostFunction([] { throw std::bad_alloc(); })});
  const auto next = graph.enqueue(stream, {HostFunction([] {})});
  graph.finish(*stream);
  device->synchronize();
  EXPECT_EQ(failing->outcome(), Outcome::Failed);
  EXPECT_EQ(next->outcome(), Outcome::Succeeded);
}

TEST_F(QueueTest, AForkedChildGetsAnErrorAndCanExit) {
  holdUp(queue);
  const auto useInChild = [&] {
    const std::optional<Error> error = errorOf([&] { queue.synchronize(); });
    std::exit(error && error->fault() == Fault::Forked ? 0 : 1);
  };
  EXPECT_EXIT(useInChild(), testing::ExitedWithCode(0), "forked child");
  gate.set_value();
}

TEST(Launches, AreHeldToTheDevicesAndTheKernelsLimits) {
  const DeviceTraits traits = createDevice({})->traits();
  const KernelSignature kernel{.staticSharedBytes = 16, .maxBlockThreads = 256};
  const auto validate = [&](const Launch &launch) { validateLaunch(traits, kernel, launch); };
  EXPECT_NO_THROW(validate({{INT32_MAX, 65535, 65535}, {4, 1, 64}, traits.sharedBytes - 16}));
  EXPECT_FAULT(Fault::InvalidLaunchShape, validate({.grid = {1, 0, 1}}));
  EXPECT_FAULT(Fault::InvalidLaunchShape, validate({.grid = traits.maxGrid}));
  EXPECT_FAULT(Fault::InvalidLaunchShape, validate({.block = {64, 32, 1}}));
  EXPECT_FAULT(Fault::LaunchOutOfResources, validate({.block = {257, 1, 1}}));
  EXPECT_FAULT(Fault::LaunchOutOfResources, validate({.dynamicSharedBytes = SIZE_MAX}));
}

} // namespace
} // namespace crosslane::cpu
