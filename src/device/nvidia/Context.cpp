#include "device/nvidia/Context.h"

#include "device/nvidia/Traits.h"
#include "runtime/Process.h"

#include <semaphore>
#include <thread>

namespace crosslane::nvidia {
namespace {

constexpr unsigned eventWithoutTime = 2;

thread_local bool isInCallback = false;

} // namespace

Context::InCallback::InCallback() { isInCallback = true; }
Context::InCallback::~InCallback() { isInCallback = false; }

Context::Context(uint32_t ordinal, bool isShared)
    : cu(driver()), gpu(gpuAt(ordinal)), traits(traitsOf(gpu, ordinal)), isShared(isShared) {
  watchForForks();
}

Context::~Context() {
  if (!isForkedChild())
    close();
}

Context::Current::Current(Context &context) : cu(context.cu) {
  context.checkUsable();
  require(!isInCallback, Fault::NotPermitted, "a host callback cannot call the GPU");
  ContextHandle handle = context.handle;
  if (!handle)
    handle = context.open();
  ContextHandle present = nullptr;
  cu.currentContext(&present);
  if (present == handle)
    return;
  cu.pushContext(handle);
  // As NVIDIA's runtime does, it leaves a primary context with a thread that had none.
  isPushed = present || !context.isShared;
}

bool Context::isUsable() const { return handle != nullptr && !isInCallback && !isForkedChild(); }

ContextHandle Context::open() {
  const std::scoped_lock lock(mutex);
  ContextHandle made = handle;
  if (made)
    return made;
  if (isShared) {
    cu.retainPrimary(&made, gpu);
  } else {
    cu.createContext(&made, 0, gpu);
    cu.popContext(&made);
  }
  return handle = made;
}

void Context::close() {
  if (ContextHandle old = handle.exchange(nullptr))
    isShared ? cu.releasePrimary.attempt(gpu) : cu.destroyContext.attempt(old);
}

void Context::checkUsable() {
  refuseForkedChild();
  if (!hasFault) [[likely]]
    return;
  const std::scoped_lock lock(mutex);
  if (fault)
    throw Error(*fault);
}

void Context::note(const Error &error) {
  const std::scoped_lock lock(mutex);
  if (!isSticky(error.fault()) || fault)
    return;
  fault = error;
  hasFault = true;
  // The driver has printed an assertion's own message.
  if (error.fault() != Fault::AssertFailed)
    reportError(std::string(error.what()) + "; `crosslane check` names the line");
}

void Context::reset() {
  refuseForkedChild();
  require(!isInCallback, Fault::NotPermitted, "a host callback cannot call the GPU");
  tidy(generation(), [&] { cu.synchronize.attempt(); });
  const std::scoped_lock lock(mutex, allocationsMutex);
  if (isShared && handle)
    cu.resetPrimary.attempt(gpu);
  close();
  ++resets;
  spareEvents = {};
  allocations = {};
  deferred.clear();
  fault.reset();
  hasFault = false;
}

bool Context::deferRelease(void *base) {
  if (isInCallback)
    withAllocations(
        [&](AllocationTable &table) { deferred.push_back(table.takeAllocated(base).base); });
  return isInCallback;
}

void Context::releaseDeferred() {
  for (void *base : withAllocations([&](AllocationTable &) { return std::exchange(deferred, {}); }))
    cu.release(base);
}

EventHandle Context::takeEvent(bool isTimed) {
  const std::scoped_lock lock(mutex);
  std::vector<EventHandle> &spare = spareEvents[isTimed];
  EventHandle event = nullptr;
  if (spare.empty()) {
    cu.createEvent(&event, isTimed ? 0 : eventWithoutTime);
    return event;
  }
  event = spare.back();
  spare.pop_back();
  return event;
}

void Context::returnEvent(EventHandle event, bool isTimed, uint64_t generation) {
  if (isForkedChild())
    return;
  const std::scoped_lock lock(mutex);
  if (generation == resets)
    spareEvents[isTimed].push_back(event);
}

void Context::settleAtExit() {
  if (!settlesAtExit && !settlesAtExit.exchange(true))
    callAtExit<&Context::onExit>(weak_from_this());
}

void Context::onExit() {
  if (!isUsable())
    return;
  // The driver has no wait with a limit, and a kernel may never end.
  const auto isIdle = std::make_shared<std::binary_semaphore>(0);
  std::thread([context = shared_from_this(), isIdle] {
    context->tidy(context->generation(), [&] { context->cu.synchronize.attempt(); });
    isIdle->release();
  }).detach();
  std::ignore = isIdle->try_acquire_for(exitPatience);
}

} // namespace crosslane::nvidia
