#include "runtime/Process.h"

#include "runtime/Error.h"

#include <atomic>
#include <pthread.h>

namespace crosslane {
namespace {

bool forked = false;

} // namespace

void watchForForks() {
  [[maybe_unused]] static const int status =
      pthread_atfork(nullptr, nullptr, [] { forked = true; });
}

bool isForkedChild() { return forked; }

void refuseForkedChild() {
  if (!forked)
    return;
  const char *message = "a forked child cannot use a device that its parent opened; fork before "
                        "the first call to the device, or exec";
  static std::atomic_flag reported;
  if (!reported.test_and_set())
    reportError(message);
  throw Error(Fault::Forked, message);
}

} // namespace crosslane
