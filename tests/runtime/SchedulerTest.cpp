#include "device/cpu/pool/Scheduler.h"

#include <algorithm>
#include <functional>
#include <gtest/gtest.h>
#include <thread>
#include <utility>

namespace crosslane::cpu {
namespace {

using Body = std::function<void(uint64_t item)>;

class ItemTask final : public Task {
public:
  ItemTask(uint64_t items, Pace &pace, Body body) : Task(items, &pace), body(std::move(body)) {}

  bool run(Chunk &chunk) noexcept override {
    while (chunk.size() != 0)
      body(chunk.begin++);
    return true;
  }

private:
  Body body;
};

std::shared_ptr<Timeline> newTimeline() {
  return std::make_shared<Timeline>(nullptr, Timeline::Role::Independent);
}

struct SchedulerTest : testing::Test {
  Scheduler &scheduler = Scheduler::instance();
  /// Items are expected to be very quick, which gives the longest chunks and the fewest threads.
  Pace pace{Nanoseconds(1)};

  Point submit(uint64_t items, Body body, const std::shared_ptr<Timeline> &to = newTimeline()) {
    return scheduler.submit(to, std::make_unique<ItemTask>(items, pace, std::move(body)));
  }

  void stallUntil(auto condition) {
    while (!condition())
      scheduler.reportStall();
  }
};

TEST_F(SchedulerTest, RunsEveryItemOnceOnNoMoreThreadsThanCores) {
  std::vector<char> runs(300'000);
  std::atomic<uint32_t> running = 0;
  std::atomic<bool> tooMany = false;
  scheduler.wait(submit(runs.size(), [&](uint64_t item) {
    if (++running > scheduler.cores())
      tooMany = true;
    ++runs[item];
    --running;
  }));
  EXPECT_EQ(std::ranges::count(runs, 1), runs.size());
  EXPECT_FALSE(tooMany);
}

TEST_F(SchedulerTest, AnItemMayWaitForAnEarlierOne) {
  std::atomic<uint64_t> done = 0;
  scheduler.wait(submit(2000, [&](uint64_t item) {
    stallUntil([&] { return done == item; });
    ++done;
  }));
  EXPECT_EQ(done, 2000);
}

TEST_F(SchedulerTest, ItemsThatOutnumberTheCoresMayWaitForEachOther) {
  const uint64_t items = scheduler.cores() + 20;
  std::atomic<uint64_t> arrived = 0;
  scheduler.wait(submit(items, [&](uint64_t) {
    ++arrived;
    stallUntil([&] { return arrived == items; });
  }));
  EXPECT_EQ(arrived, items);
}

TEST_F(SchedulerTest, ItemsMayWaitForALaterTaskOfAnotherTimeline) {
  std::atomic<bool> flag = false;
  const Point pollers = submit(100'000, [&](uint64_t) { stallUntil([&] { return flag.load(); }); });
  const Point setter = submit(1, [&](uint64_t) { flag = true; });
  scheduler.wait(pollers);
  scheduler.wait(setter);
  EXPECT_TRUE(flag);
}

TEST_F(SchedulerTest, AWaitingThreadNeverTakesOnWorkThatWaitsForIt) {
  std::atomic<bool> flag = false;
  const auto timeline = newTimeline();
  const auto poll = [&](uint64_t) { stallUntil([&] { return flag.load(); }); };
  const Point elsewhere = submit(100, poll);
  const Point first = submit(100, [](uint64_t) {}, timeline);
  const Point later = submit(100, poll, timeline);
  scheduler.wait(first);
  EXPECT_FALSE(later.isReached());
  flag = true;
  scheduler.wait(elsewhere);
  scheduler.wait(later);
}

TEST_F(SchedulerTest, BriefTasksOfOneTimelineNeverOverlap) {
  constexpr uint64_t items = 64;
  const auto runChain = [&] {
    const auto timeline = newTimeline();
    std::deque<Pace> paces;
    std::atomic<uint64_t> done = 0;
    std::atomic<uint64_t> misplaced = 0;
    Point end;
    for (uint64_t round = 0; round < 5000; ++round) {
      const auto body = [&, round](uint64_t) { misplaced += done++ / items == round ? 0 : 1; };
      Pace &brief = paces.emplace_back(Nanoseconds(1000));
      end = scheduler.submit(timeline, std::make_unique<ItemTask>(items, brief, body));
    }
    scheduler.wait(end);
    EXPECT_EQ(done, items * paces.size());
    EXPECT_EQ(misplaced, 0);
  };
  runChain();
  const std::jthread rival(runChain);
  runChain();
}

TEST_F(SchedulerTest, AnItemOfABriefTaskMayWaitForAnEarlierOne) {
  pace.perItem = Nanoseconds(200);
  std::atomic<uint64_t> done = 0;
  scheduler.wait(submit(1000, [&](uint64_t item) {
    stallUntil([&] { return done == item; });
    ++done;
  }));
  EXPECT_EQ(done, 1000);
}

TEST_F(SchedulerTest, ManyThreadsSubmitAndWaitAtOnce) {
  const auto useOwnTimeline = [&](uint64_t waitEvery) {
    const auto timeline = newTimeline();
    std::atomic<uint64_t> count = 0;
    for (uint64_t round = 1; round <= 3000; ++round) {
      const Point end = submit(5, [&](uint64_t) { ++count; }, timeline);
      if (round % waitEvery == 0) {
        scheduler.wait(end);
        EXPECT_EQ(count, 5 * round);
      }
    }
  };
  std::vector<std::jthread> threads;
  for (const uint64_t waitEvery : {1, 1, 2, 10, 100, 3000})
    threads.emplace_back(useOwnTimeline, waitEvery);
}

TEST(Dispenser, HandsOutLongRisingChunksThatShrinkAtTheEnd) {
  Dispenser dispenser(1'000'000);
  std::vector<uint64_t> sizes;
  for (uint64_t next = 0; dispenser.hasItems();) {
    const Chunk chunk = dispenser.claim(4, Nanoseconds(10));
    EXPECT_EQ(std::exchange(next, chunk.end), chunk.begin);
    sizes.push_back(chunk.size());
  }
  EXPECT_LT(sizes.size(), 300);
  EXPECT_TRUE(std::ranges::is_sorted(sizes, std::greater()));
  EXPECT_LT(sizes.back(), 1000);
}

TEST(Dispenser, AThreadFinishesItsOwnShareAndThenTheOthers) {
  Dispenser dispenser(1000);
  dispenser.divide(4);
  EXPECT_EQ(dispenser.takeShare(2), 2);
  EXPECT_EQ(dispenser.takeShare(2), 3);
  uint64_t claimed = 0;
  while (dispenser.hasItems()) {
    const Chunk chunk = dispenser.claim(4, Nanoseconds(100), 2);
    ASSERT_EQ(chunk.begin, (500 + claimed) % 1000);
    claimed += chunk.size();
  }
  EXPECT_EQ(claimed, 1000);
}

TEST(Dispenser, ItemsThatWaitComeLowestFirstWhateverTheShare) {
  Dispenser dispenser(6);
  dispenser.divide(3);
  for (uint64_t item = 0; item < 3; ++item)
    EXPECT_EQ(dispenser.claim(3, Nanoseconds::zero(), 2).begin, item);
  dispenser.cancel();
  EXPECT_FALSE(dispenser.hasItems());
  EXPECT_EQ(dispenser.claim(3, Nanoseconds(100), 2).size(), 0);
}

} // namespace
} // namespace crosslane::cpu
