#include "device/cpu/scheduling/BlockScheduler.h"

#include "device/cpu/scheduling/Scheduling.h"

#include <algorithm>
#include <boost/context/detail/fcontext.hpp>
#include <utility>

namespace crosslane::cpu {
namespace {

// The bare switch, since a fault abandons fibers that must not be unwound.
using boost::context::detail::jump_fcontext;
using boost::context::detail::make_fcontext;
using boost::context::detail::transfer_t;
using State = Thread::State;

// A trip that saw nothing new ends the warp's turn. Letting a lane's siblings run ahead gives up
// lockstep, so that takes very many such trips, until the kernel has shown that it needs it.
constexpr uint32_t idleTrip = 256;
constexpr uint32_t firstPatience = 1024 * idleTrip;
constexpr uint32_t laterPatience = 4 * idleTrip;
constexpr uint32_t tripsPerTurn = 4096;

} // namespace

void BlockScheduler::run(abi::BlockContext &block, ThreadFunction function, uint32_t lanesPerWarp) {
  context = &block;
  if (function != threadFunction)
    patience = firstPatience;
  threadFunction = function;
  warpSize = lanesPerWarp;
  votes = 0;
  threads.resize(size_t{block.blockSize[0]} * block.blockSize[1] * block.blockSize[2]);
  for (Thread &thread : threads) {
    thread.place.clear();
    thread = {.place = std::move(thread.place)};
  }
  do {
    for (uint32_t round = 1;; ++round) {
      bool waiting = false;
      for (uint32_t first = 0; first < threads.size(); first += warpSize)
        waiting |= runWarp(first);
      if (!waiting)
        break;
      if (round % roundsPerStall == 0)
        blockIsStalled();
    }
  } while (releaseBarrier());
}

bool BlockScheduler::runWarp(uint32_t first) {
  const auto warp =
      std::span(threads).subspan(first, std::min<size_t>(warpSize, threads.size() - first));
  for (turnIsOver = false; !turnIsOver;) {
    const LaneSet lanes = selectLanes(warp, warpSize);
    if (lanes == 0)
      return false;
    const bool holdsNobodyUp = lanes == lanesInPlay(warp);
    forEachLane(lanes, [&](unsigned lane) {
      if (holdsNobodyUp)
        warp[lane].impatience = 0;
      resume(first + lane);
    });
  }
  return true;
}

bool BlockScheduler::releaseBarrier() {
  votesAtLastBarrier = std::exchange(votes, 0);
  bool released = false;
  for (Thread &thread : threads) {
    if (thread.state == State::AtBarrier) {
      thread.state = State::Ready;
      released = true;
    }
  }
  return released;
}

void BlockScheduler::resume(uint32_t index) {
  Thread &thread = threads[index];
  if (!thread.fiber) {
    thread.stack = stacks.acquire();
    if (!thread.stack)
      blockLacksStacks();
    thread.fiber = make_fcontext(thread.stack, FiberStacks::stackBytes, [](transfer_t from) {
      auto &scheduler = *static_cast<BlockScheduler *>(from.data);
      scheduler.schedulerFiber = from.fctx;
      scheduler.threadFunction(scheduler.context->arguments);
      scheduler.stop(State::Finished, 0);
    });
  }
  context->thread = index;
  thread.fiber = jump_fcontext(thread.fiber, this).fctx;
  if (thread.state == State::Finished)
    stacks.release(thread.stack);
}

void BlockScheduler::stop(State state, uint32_t position) {
  Thread &thread = current();
  thread.state = state;
  thread.place.push_back(position);
  schedulerFiber = jump_fcontext(schedulerFiber, nullptr).fctx;
  thread.place.pop_back();
}

void BlockScheduler::poll(uint32_t position) {
  Thread &thread = current();
  const bool idle = thread.observed != 0 && thread.observed == thread.observedBefore;
  thread.observedBefore = std::exchange(thread.observed, 0);
  thread.impatience += idle ? idleTrip : 1;
  turnIsOver |= idle || ++trips % tripsPerTurn == 0;
  const Thread *warp = &threads[context->thread - context->thread % warpSize];
  const Thread *end = std::min<const Thread *>(warp + warpSize, threads.data() + threads.size());
  // Lanes that poll together give way together.
  const bool givesWay =
      thread.impatience >= patience || std::any_of(warp, end, [&](const Thread &sibling) {
        return sibling.state == State::GivingWay && sibling.place.back() == position;
      });
  if (givesWay) {
    thread.impatience = 0;
    patience = laterPatience;
  }
  stop(givesWay ? State::GivingWay : State::Ready, position);
}

uint32_t BlockScheduler::barrier(bool vote) {
  votes += vote ? 1 : 0;
  stop(State::AtBarrier, 0);
  return votesAtLastBarrier;
}

} // namespace crosslane::cpu
