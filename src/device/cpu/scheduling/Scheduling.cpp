#include "device/cpu/scheduling/Scheduling.h"

#include "device/cpu/ServiceTable.h"
#include "device/cpu/scheduling/BlockScheduler.h"

#include <pthread.h>
#include <utility>

namespace crosslane::cpu {
namespace {

/// More than any block has. An access that is wrongly taken for a shared one only costs time.
constexpr uintptr_t sharedMemoryExtent = uintptr_t{256} << 10;

thread_local BlockScheduler *scheduler = nullptr;

/// A key, not a thread_local object: the main thread's must outlive static destructors.
void destroyWithThisThread(BlockScheduler *owned) {
  static const pthread_key_t key = [] {
    pthread_key_t created = 0;
    pthread_key_create(&created, [](void *) { delete std::exchange(scheduler, nullptr); });
    return created;
  }();
  pthread_setspecific(key, owned);
}

void provideScheduler() {
  if (!scheduler) {
    scheduler = new BlockScheduler;
    destroyWithThisThread(scheduler);
  }
}

void runThreads(abi::BlockContext *block, BlockScheduler::ThreadFunction function,
                uint32_t warpSize) {
  provideScheduler();
  scheduler->run(*block, function, warpSize);
}

void enter(uint32_t position) { scheduler->current().place.push_back(position); }

void leave() { scheduler->current().place.pop_back(); }

void step(uint32_t position) { scheduler->stop(Thread::State::Ready, position); }

void accessMemory(uint32_t position, uintptr_t address) {
  if (address - reinterpret_cast<uintptr_t>(scheduler->block().shared) < sharedMemoryExtent)
    step(position);
}

void observe(uint64_t seen) {
  uint64_t &digest = scheduler->current().observed;
  digest = (digest * 31 + seen) * 2 + 1;
}

void endPollingTrip(uint32_t position) { scheduler->poll(position); }

uint32_t barrier(uint32_t vote) { return scheduler->barrier(vote != 0); }

uint64_t collective(uint32_t position, uint32_t kind, uint64_t mask, uint32_t value,
                    uint32_t sourceLane) {
  Thread &thread = scheduler->current();
  thread.collective = static_cast<abi::Collective>(kind);
  thread.mask = mask;
  thread.value = value;
  thread.sourceLane = sourceLane;
  scheduler->stop(Thread::State::AtCollective, position);
  return thread.result;
}

void gather() { scheduler->stop(Thread::State::AtBarrier, 0); }

void exitThread() { scheduler->stop(Thread::State::Finished, 0); }

void waiting(uint32_t round) {
  if (round % roundsPerStall == 0)
    blockIsStalled();
}

} // namespace

void *findSchedulingService(std::string_view name) {
  return findIn({{"run.threads", runThreads},
                 {"thread.enter", enter},
                 {"thread.leave", leave},
                 {"thread.step", step},
                 {"thread.access", accessMemory},
                 {"thread.observe", observe},
                 {"thread.poll", endPollingTrip},
                 {"thread.barrier", barrier},
                 {"thread.collective", collective},
                 {"thread.gather", gather},
                 {"thread.exit", exitThread},
                 {"waiting", waiting}},
                name);
}

void useDebuggableStacks() {
  provideScheduler();
  scheduler->fiberStacks().useSpans();
}

void abandonFibers() noexcept {
  if (scheduler)
    scheduler->fiberStacks().releaseAll();
}

bool isOnFiberStack(const void *address) noexcept {
  return scheduler != nullptr && scheduler->fiberStacks().contains(address);
}

} // namespace crosslane::cpu
