// What every device must mind of the process's life: forks, and its exit.
#pragma once

#include <chrono>
#include <cstdlib>
#include <memory>

namespace crosslane {

/// From now on, forks are noticed.
void watchForForks();

/// Whether this is such a child, which has our locks and queues but none of our threads.
bool isForkedChild();

/// Throws Forked in one. It comes before any lock is taken: the lock's holder may not exist here.
void refuseForkedChild();

/// Long enough for a greeting that the program forgot to wait for; a kernel may also never end.
constexpr std::chrono::seconds exitPatience(1);

/// Calls the method as this process exits, if the object still lives. A forked child does not.
template <auto method, typename Object> void callAtExit(std::weak_ptr<Object> object) {
  const auto handler = [](int /*status*/, void *argument) {
    const std::unique_ptr<std::weak_ptr<Object>> kept(
        static_cast<std::weak_ptr<Object> *>(argument));
    if (const std::shared_ptr<Object> living = kept->lock(); living && !isForkedChild())
      ((*living).*method)();
  };
  on_exit(handler, new std::weak_ptr(std::move(object)));
}

} // namespace crosslane
