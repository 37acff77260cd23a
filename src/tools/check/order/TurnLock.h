#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace crosslane::check {

/// Guards all that the checker knows. A block holds it for as long as it runs. A thread may take it
/// again, as a fault in the checker's own code would. Waiters are served in order, so a block that
/// spins cannot keep out the one that it waits for.
class TurnLock {
public:
  void lock() { acquire(eager); }
  /// For a block that only wants to poll again: it goes after all others.
  void lockPatiently() { acquire(patient); }
  void unlock();

private:
  struct Waiter {
    std::thread::id thread;
    std::condition_variable signal;
  };

  void acquire(std::deque<Waiter *> &line);

  std::mutex mutex;
  std::thread::id holder;
  unsigned depth = 0;
  std::deque<Waiter *> eager;
  std::deque<Waiter *> patient;
};

} // namespace crosslane::check
