#include "tools/check/kernel/Atomics.h"

namespace crosslane::check {
namespace {

namespace trait = watch::trait;

uint64_t wordAt(const std::byte *storage, size_t bytes) {
  uint64_t value = 0;
  std::memcpy(&value, storage, std::min(bytes, sizeof value));
  return value;
}

} // namespace

void Atomics::redirect(const Event &event) {
  if (event.has(trait::mayWait))
    polls.giveWayNowAndThen();
  const Lanes refused = admission.takeRefused(event);
  const size_t bytes = event.site.bytes;
  nowhere = {};
  forEachLane(event.lanes, [&](unsigned lane) {
    const uintptr_t address = event.operand(0, lane);
    const uint32_t thread = event.thread(lane);
    const Target *target =
        (refused & only(lane)) != 0
            ? nullptr
            : admission.admit({event.site, thread, address, bytes, event.has(trait::writes)},
                              event.operand(1, lane));
    std::byte *storage = target ? target->memory->storageOf(address) : nowhere.data();
    pending[thread] = {wordAt(storage, bytes), 0, target != nullptr};
    if (target && !target->memory->initialisation.isSet(address - target->memory->base, bytes))
      pending[thread].taint = unset.read(*target, address, bytes, event.siteIndex, thread);
    event.give(0, lane, reinterpret_cast<uintptr_t>(storage));
  });
}

void Atomics::finishLane(const Event &event, unsigned lane, bool wrote) {
  const uintptr_t address = event.operand(0, lane);
  const size_t bytes = event.site.bytes;
  const uint32_t thread = event.thread(lane);
  const Pending &before = pending[thread];
  const bool usesValue = event.has(trait::modifies);
  event.give(1, lane, usesValue ? 0 : before.taint);
  if (!before.isAdmitted)
    return;
  const Target &target = targets.find(event.operand(1, lane), address, thread);
  Memory &memory = *target.memory;
  if (usesValue && before.taint != 0)
    unset.reportUse(event.site, "is updated", before.taint, thread);
  if (wrote)
    memory.initialisation.markSet(address - memory.base, bytes);
  const uint64_t value = wordAt(memory.storageOf(address), bytes);
  if (event.has(trait::mayWait) && value == before.valueBefore)
    polls.note(event, lane, target, value);
  else
    block.checker.deadlocks.noteProgress(value != before.valueBefore || !event.has(trait::writes));
  // What it acquires comes before the access itself, as does a flag's first value.
  if (event.has(trait::acquires))
    order.acquire(event.warp, target, address);
  races.add(target, address, bytes, thread);
  if (wrote && event.has(trait::acquires))
    block.lastTicket = {address, block.checker.timeline.now()};
  block.launch.pollsVolatiles |= event.has(trait::isVolatile) && event.has(trait::isAtomic);
  if (wrote)
    order.release(event.warp, target, address, block.isInBlockScope(event.warp, only(lane)));
}

void Atomics::finish(const Event &event) {
  Lanes writers = 0;
  forEachLane(event.lanes,
              [&](unsigned lane) { writers |= event.operand(2, lane) != 0 ? only(lane) : 0; });
  for (const bool wrote : {false, true}) {
    const Lanes lanes = wrote ? writers : event.lanes & ~writers;
    if (lanes == 0)
      continue;
    races.begin(event, event.siteIndex, wrote);
    if (wrote && event.has(trait::releases))
      order.fence(event.warp, block.isInBlockScope(event.warp, lanes));
    forEachLane(lanes, [&](unsigned lane) { finishLane(event, lane, wrote); });
  }
}

} // namespace crosslane::check
