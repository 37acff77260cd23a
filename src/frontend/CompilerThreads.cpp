#include "frontend/CompilerThreads.h"

#include "support/StackSize.h"

#include <pthread.h>

#include <list>

using namespace llvm;

namespace crosslane {
namespace {

thread_local size_t ownStackBytes = 0;

/// LLVM's own threads end the process if they cannot start.
class Thread {
public:
  explicit Thread(function_ref<void()> task)
      : task(task), stackBytes(affordableStackBytes(fullStackBytes)) {
    while ((failure = start()) != 0 && stackBytes > leastStackBytes)
      stackBytes /= 2;
  }
  Thread(const Thread &) = delete;
  Thread &operator=(const Thread &) = delete;

  ~Thread() {
    if (failure == 0)
      pthread_join(handle, nullptr);
  }

  /// An `errno`, or 0 if it runs.
  int failure = 0;

private:
  int start() {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stackBytes);
    const int result = pthread_create(&handle, &attributes, run, this);
    pthread_attr_destroy(&attributes);
    return result;
  }

  static void *run(void *self) {
    const Thread &thread = *static_cast<Thread *>(self);
    ownStackBytes = thread.stackBytes;
    thread.task();
    return nullptr;
  }

  function_ref<void()> task;
  size_t stackBytes;
  pthread_t handle{};
};

} // namespace

Error runOnCompilerThreads(ArrayRef<function_ref<void()>> tasks) {
  std::list<Thread> threads;
  for (const function_ref<void()> task : tasks)
    if (const int failure = threads.emplace_back(task).failure)
      return createStringError("cannot start the compiler's thread, with a stack of " +
                               Twine(leastStackBytes >> 20) +
                               " MiB: " + std::generic_category().message(failure) +
                               "; see the limits that `ulimit -v -d -u` prints");
  return Error::success();
}

size_t compilerStackBytes() { return ownStackBytes; }

} // namespace crosslane
