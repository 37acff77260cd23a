#include "tools/check/order/Activity.h"

namespace crosslane::check {
namespace {

using namespace std::chrono_literals;

/// Blocks that only wait for each other are mostly done by then.
constexpr auto holdUpPatience = 20ms;
constexpr auto queryInterval = 200ms;

} // namespace

Activity::Token Activity::count(unsigned &counter) {
  ++counter;
  change.notify_all();
  return {this, [this, &counter](void *) {
            const std::scoped_lock lock(mutex);
            --counter;
            change.notify_all();
          }};
}

Activity::Token Activity::beginWork() {
  const std::scoped_lock lock(mutex);
  return count(work);
}

Activity::Token Activity::beginHoldUp() {
  const std::scoped_lock lock(mutex);
  if (holdUps == 0)
    heldUpSince = Clock::now();
  return count(holdUps);
}

Activity::Token Activity::beginHostWait() {
  ++hostWaits;
  return {this, [this](void *) { --hostWaits; }};
}

bool Activity::isIdle() {
  const std::scoped_lock lock(mutex);
  return work == 0;
}

bool Activity::hostIsWaiting() const {
  return hostWaits != 0 || Clock::now() < lastQuery.load() + queryInterval;
}

void Activity::keepUp() {
  std::unique_lock lock(mutex);
  while (work != 0) {
    if (holdUps == 0)
      change.wait(lock);
    else if (Clock::now() < heldUpSince + holdUpPatience)
      change.wait_until(lock, heldUpSince + holdUpPatience);
    else
      return;
  }
}

void Activity::awaitIdle(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex);
  change.wait_for(lock, patience, [&] { return work == 0; });
}

} // namespace crosslane::check
