#include "device/host/Threads.h"

#include "runtime/Error.h"
#include "support/StackSize.h"

#include <algorithm>
#include <exception>
#include <optional>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

namespace crosslane {
namespace {

constexpr size_t workerStackBytes = size_t{8} << 20;
constexpr size_t largeStackBytes = size_t{256} << 20;

std::optional<cpu_set_t> readAffinity() noexcept {
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof mask, &mask) != 0)
    return std::nullopt;
  return mask;
}

const std::optional<cpu_set_t> affinityAtLoad = readAffinity();

std::optional<pthread_t> startThread(size_t stackBytes, void *(*body)(void *), void *argument) {
  sigset_t blocked;
  sigfillset(&blocked);
  for (const int signal : faultSignals)
    sigdelset(&blocked, signal);

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackBytes);
  pthread_attr_setsigmask_np(&attributes, &blocked);
  pthread_t thread{};
  const int status = pthread_create(&thread, &attributes, body, argument);
  pthread_attr_destroy(&attributes);
  return status == 0 ? std::optional(thread) : std::nullopt;
}

} // namespace

uint32_t coresInAffinityMask() {
  return affinityAtLoad ? CPU_COUNT(&*affinityAtLoad) : sysconf(_SC_NPROCESSORS_ONLN);
}

bool startDetachedThread(void (*body)()) noexcept {
  const auto enter = [](void *function) -> void * {
    pthread_setname_np(pthread_self(), "crosslane");
    if (affinityAtLoad)
      sched_setaffinity(0, sizeof(cpu_set_t), &*affinityAtLoad);
    reinterpret_cast<void (*)()>(function)();
    return nullptr;
  };
  const auto thread = startThread(workerStackBytes, enter, reinterpret_cast<void *>(body));
  return thread && pthread_detach(*thread) == 0;
}

void runWithLargeStack(const std::function<void()> &body) {
  struct Call {
    const std::function<void()> &body;
    std::exception_ptr failure;
  } call{body, nullptr};
  const auto enter = [](void *argument) -> void * {
    Call &call = *static_cast<Call *>(argument);
    try {
      call.body();
    } catch (...) {
      call.failure = std::current_exception();
    }
    return nullptr;
  };
  const std::optional<pthread_t> thread =
      startThread(affordableStackBytes(largeStackBytes), enter, &call);
  if (!thread)
    throw Error(Fault::System, "cannot start a thread for the compiler");
  pthread_join(*thread, nullptr);
  if (call.failure)
    std::rethrow_exception(call.failure);
}

bool blocksFaultSignals() {
  sigset_t blocked;
  pthread_sigmask(SIG_SETMASK, nullptr, &blocked);
  return std::ranges::any_of(faultSignals,
                             [&](int signal) { return sigismember(&blocked, signal) == 1; });
}

} // namespace crosslane
