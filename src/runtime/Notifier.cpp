#include "runtime/Notifier.h"

namespace crosslane {
namespace {

thread_local bool isInCallback = false;

} // namespace

Notifier::Ticket Notifier::post(HostFunction callback) {
  lane->run(executor.prepare(std::move(callback)), *this);
  return ++posted;
}

void Notifier::awaitBriefly(Ticket ticket) {
  if (returned >= ticket || isInCallback)
    return;
  std::unique_lock lock(mutex);
  if (!progress.wait_for(lock, patience, [&] { return returned >= ticket; }))
    patience /= 2;
}

void Notifier::onStart(Instant /*time*/) noexcept { isInCallback = true; }

void Notifier::onEnd(Instant /*time*/, const std::optional<Error> & /*fault*/) noexcept {
  isInCallback = false;
  const std::scoped_lock lock(mutex);
  ++returned;
  progress.notify_all();
}

} // namespace crosslane
