#include "device/cpu/scheduling/Warp.h"

namespace crosslane::cpu {
namespace {

using State = Thread::State;

LaneSet only(size_t lane) { return LaneSet{1} << lane; }

LaneSet lanesIn(std::span<const Thread> warp, State state) {
  LaneSet lanes = 0;
  for (size_t lane = 0; lane < warp.size(); ++lane)
    if (warp[lane].state == state)
      lanes |= only(lane);
  return lanes;
}

LaneSet furthestBehind(std::span<const Thread> warp, LaneSet candidates) {
  LaneSet group = 0;
  const Thread *last = nullptr;
  forEachLane(candidates, [&](unsigned lane) {
    const auto order = last ? warp[lane].place <=> last->place : std::strong_ordering::less;
    if (std::is_lt(order)) {
      last = &warp[lane];
      group = 0;
    }
    if (std::is_lteq(order))
      group |= only(lane);
  });
  return group;
}

/// The group, and the lanes that it names which wait at the same operation in another branch.
/// Empty while one that it names is still on its way.
LaneSet participants(std::span<const Thread> warp, LaneSet group) {
  const Thread &first = warp[std::countr_zero(group)];
  LaneSet named = 0;
  forEachLane(group, [&](unsigned lane) { named |= warp[lane].mask; });
  for (size_t lane = 0; lane < warp.size(); ++lane) {
    const Thread &other = warp[lane];
    if ((named & ~group & only(lane)) == 0 || other.state == State::Finished)
      continue;
    if (other.state != State::AtCollective || other.collective != first.collective ||
        other.mask != first.mask)
      return 0;
    group |= only(lane);
  }
  return group;
}

void performCollective(std::span<Thread> warp, LaneSet lanes, uint32_t warpSize) {
  LaneSet votes = 0;
  forEachLane(lanes, [&](unsigned lane) { votes |= warp[lane].value != 0 ? only(lane) : 0; });
  forEachLane(lanes, [&](unsigned lane) {
    Thread &thread = warp[lane];
    const uint32_t source = thread.sourceLane % warpSize;
    if (thread.collective == abi::Collective::Shuffle)
      thread.result = (lanes & only(source)) != 0 ? warp[source].value : 0;
    else
      thread.result = thread.collective == abi::Collective::Ballot ? votes & thread.mask : lanes;
    thread.state = State::Ready;
  });
}

} // namespace

LaneSet lanesInPlay(std::span<const Thread> warp) {
  return lanesIn(warp, State::Ready) | lanesIn(warp, State::AtCollective) |
         lanesIn(warp, State::GivingWay);
}

LaneSet selectLanes(std::span<Thread> warp, uint32_t warpSize) {
  const LaneSet ready = lanesIn(warp, State::Ready);
  const LaneSet collecting = lanesIn(warp, State::AtCollective);
  for (LaneSet candidates = ready | collecting; candidates != 0;) {
    const LaneSet group = furthestBehind(warp, candidates);
    if ((group & ready) != 0)
      return group & ready;
    if (const LaneSet lanes = participants(warp, group)) {
      performCollective(warp, lanes, warpSize);
      return group;
    }
    candidates &= ~group;
  }
  if (const LaneSet givingWay = lanesIn(warp, State::GivingWay)) {
    forEachLane(givingWay, [&](unsigned lane) { warp[lane].state = State::Ready; });
    return furthestBehind(warp, givingWay);
  }
  // The masks name lanes that will never come. As in vector code, those present go on.
  const LaneSet group = furthestBehind(warp, collecting);
  performCollective(warp, group, warpSize);
  return group;
}

} // namespace crosslane::cpu
