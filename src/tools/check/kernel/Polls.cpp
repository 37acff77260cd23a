#include "tools/check/kernel/Polls.h"

#include "device/cpu/scheduling/Scheduling.h"

namespace crosslane::check {
namespace {

/// The engines do not take a loop with a barrier for a wait, though it may be waiting for the host.
constexpr uint32_t pollsPerStall = 1 << 15;

} // namespace

void Polls::note(const Event &event, unsigned lane, const Target &target, uint64_t value) {
  block.waitsAt[event.thread(lane)] = &event.site;
  block.checker.deadlocks.notePoll(event.site, event.operand(0, lane), value,
                                   target.space >= Space::Managed);
}

void Polls::giveWayNowAndThen() {
  if (++count % pollsPerStall == 0)
    cpu::blockIsStalled();
}

} // namespace crosslane::check
