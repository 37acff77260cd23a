#include "tools/check/kernel/Accesses.h"

#include "device/cpu/scheduling/Scheduling.h"

namespace crosslane::check {
namespace {

namespace trait = watch::trait;

/// The engines do not take a loop with a barrier for a wait, though it may be waiting for the host.
constexpr uint32_t pollsPerStall = 1 << 15;

/// Gives the common sizes as constants.
void withSize(size_t bytes, auto run) {
  if (bytes == 4)
    run(std::integral_constant<size_t, 4>());
  else if (bytes == 8)
    run(std::integral_constant<size_t, 8>());
  else if (bytes == 2)
    run(std::integral_constant<size_t, 2>());
  else if (bytes == 1)
    run(std::integral_constant<size_t, 1>());
  else
    run(bytes);
}

uint64_t wordAt(const std::byte *storage, size_t bytes) {
  uint64_t value = 0;
  std::memcpy(&value, storage, std::min(bytes, sizeof value));
  return value;
}

bool isUsual(const Event &event, Lanes lanes) {
  return lanes != 0 && !event.has(trait::mayWait | trait::isVolatile | trait::isAtomic);
}

/// If all lanes read one place, a history would keep only these two.
Lanes firstAndLast(Lanes lanes) { return std::bit_floor(lanes) | (lanes & -lanes); }

} // namespace

void Accesses::beginBlock() {
  refusals.assign(block.warps.size(), {});
  pending.resize(block.threads);
}

[[gnu::always_inline]] inline const Target *Accesses::admit(const Attempt &attempt,
                                                            uint64_t provenance) {
  const Target &target = targets.find(provenance, attempt.address, attempt.thread);
  const bool isFine = target.memory && target.holds(attempt.address, attempt.bytes) &&
                      !target.memory->isFreed &&
                      (attempt.writes ? target.mayWrite : target.mayRead) &&
                      isAligned(target, attempt.address, attempt.site.alignment);
  return isFine || reportBadAccess(block, target, attempt) ? &target : nullptr;
}

void Accesses::index(const Event &event) {
  forEachLane(event.lanes, [&](unsigned lane) { reportBadIndex(block, event, lane); });
  if (Refusal &refusal = refusals[event.warp]; event.has(trait::isMember))
    refusal = {refusal.lanes | event.lanes, event.site.place};
}

Lanes Accesses::takeRefused(const Event &event) {
  Refusal &refusal = refusals[event.warp];
  const Lanes refused = refusal.lanes & event.lanes;
  refusal.lanes &= ~refused;
  return refusal.place == event.site.place ? refused : 0;
}

void Accesses::notePoll(const Event &event, unsigned lane, const Target &target, uint64_t value) {
  block.waitsAt[event.thread(lane)] = &event.site;
  deadlocks.notePoll(event.site, event.operand(0, lane), value, target.space >= Space::Managed);
}

void Accesses::giveWayNowAndThen() {
  if (++polls % pollsPerStall == 0)
    cpu::blockIsStalled();
}

[[gnu::always_inline]] inline const Target *Accesses::admitAll(const Event &event, Lanes lanes,
                                                               const Runs &runs, bool writes) {
  const size_t bytes = event.site.bytes;
  const Event::Operand addresses = event.operand(0);
  const Event::Operand provenances = event.operand(1);
  const unsigned first = std::countr_zero(lanes);
  const Target &target = targets.find(provenances[first], addresses[first], event.thread(first));
  if (!target.memory || target.memory->isFreed || target.space == Space::Private ||
      target.space == Space::Host || !(writes ? target.mayWrite : target.mayRead) ||
      target.bytes < bytes)
    return nullptr;
  const uintptr_t start = target.start;
  uintptr_t furthest = 0;
  uintptr_t allBits = 0;
  runs.forEach([&](unsigned lane, unsigned count) {
    furthest = std::max({furthest, addresses[lane] - start, addresses[lane + count - 1] - start});
    allBits |= addresses[lane] | (count > 1 ? bytes : 0);
  });
  bool isOneObject = true;
  if (provenances.laneBits != 0)
    forEachLane(lanes, [&](unsigned lane) {
      isOneObject &=
          provenances[lane] == provenances[first] || provenances[lane] - start < target.bytes;
    });
  return isOneObject && furthest <= target.bytes - bytes &&
                 (allBits & (event.site.alignment - 1)) == 0
             ? &target
             : nullptr;
}

bool Accesses::loadAll(const Event &event, Lanes lanes, auto bytes) {
  if (!isUsual(event, lanes))
    return false;
  const Event::Operand addresses = event.operand(0);
  const Runs runs(addresses, lanes, bytes);
  const Runs distinct = runs.withoutRepeats();
  const Target *target = admitAll(event, lanes, distinct, false);
  if (!target)
    return false;
  const Memory &memory = *target->memory;
  bool isSet = true;
  if (!memory.initialisation.isWhollySet())
    distinct.forEach([&](unsigned lane, unsigned count) {
      const size_t offset = addresses[lane] - memory.base;
      isSet &= count == 1 ? memory.initialisation.isSet(offset, bytes)
                          : memory.initialisation.isSet(offset, count * bytes);
    });
  if (!isSet)
    return false;
  const auto give = [event, bytes](size_t lane, const std::byte *storage) {
    uint64_t value = 0;
    std::memcpy(&value, storage, bytes);
    event.give(0, lane, value);
    if (bytes == sizeof value)
      event.give(2, lane, value);
  };
  if (runs.areLong())
    runs.forEach([&](unsigned first, unsigned count) {
      const std::byte *storage = memory.storageOf(addresses[first]);
      for (size_t index = 0; index < count; ++index)
        give(first + index, storage + (index * bytes));
    });
  else
    forEachLane(lanes, [give, addresses, toStorage = memory.toStorage](unsigned lane) {
      give(lane, reinterpret_cast<std::byte *>(addresses[lane] + toStorage));
    });
  std::fill_n(event.exchange.results[1], std::bit_width(lanes), 0);
  races.addLanes(event, *target, distinct);
  return true;
}

bool Accesses::storeAll(const Event &event, Lanes lanes, auto bytes) {
  if (!isUsual(event, lanes))
    return false;
  const Event::Operand taints = event.operand(3);
  uint64_t anyTaint = 0;
  forEachLane(taints.laneBits != 0 ? lanes : 1, [&](unsigned lane) { anyTaint |= taints[lane]; });
  const Event::Operand addresses = event.operand(0);
  const Runs runs(addresses, lanes, bytes);
  const Target *target = anyTaint == 0 ? admitAll(event, lanes, runs, true) : nullptr;
  if (!target)
    return false;
  Memory &memory = *target->memory;
  const Event::Operand values = event.operand(2);
  Lanes unchanged = 0;
  forEachLane(lanes,
              [&unchanged, addresses, values, bytes, toStorage = memory.toStorage](unsigned lane) {
                void *storage = reinterpret_cast<void *>(addresses[lane] + toStorage);
                const uint64_t value = values[lane];
                unchanged |= Lanes{std::memcmp(storage, &value, bytes) == 0} << lane;
                std::memcpy(storage, &value, bytes);
              });
  if (!memory.initialisation.isWhollySet())
    runs.forEach([&](unsigned lane, unsigned count) {
      const size_t offset = addresses[lane] - memory.base;
      if (count == 1)
        memory.initialisation.markSet(offset, bytes);
      else
        memory.initialisation.markSet(offset, count * bytes);
    });
  deadlocks.noteProgress(unchanged != lanes);
  races.addLanes(event, *target, runs, unchanged);
  return true;
}

[[gnu::always_inline]] inline PrivateVariable *Accesses::admitPrivate(const Event &event,
                                                                      unsigned lane, size_t bytes) {
  const uintptr_t address = event.operand(0, lane);
  PrivateVariable *variable = targets.privateOf(event.thread(lane))
                                  .holding(event.operand(1, lane) - watch::privateProvenance);
  return variable && address - variable->base < variable->bytes &&
                 address - variable->base + bytes <= variable->bytes &&
                 (address & (event.site.alignment - 1)) == 0
             ? variable
             : nullptr;
}

Lanes Accesses::loadPrivate(const Event &event, Lanes lanes, auto bytes) {
  Lanes left = 0;
  forEachLane(lanes, [this, &left, event, bytes](unsigned lane) {
    const uintptr_t address = event.operand(0, lane);
    const PrivateVariable *variable = admitPrivate(event, lane, bytes);
    if (!variable || !variable->initialisation.isSet(address - variable->base, bytes)) {
      left |= only(lane);
      return;
    }
    uint64_t value = 0;
    std::memcpy(&value, variable->storageOf(address), bytes);
    event.give(0, lane, value);
    event.give(1, lane, 0);
    if (bytes == sizeof value)
      event.give(2, lane, variable->provenanceOf(address, value));
  });
  return left;
}

Lanes Accesses::storePrivate(const Event &event, Lanes lanes, auto bytes) {
  Lanes left = 0;
  forEachLane(lanes, [this, &left, event, bytes](unsigned lane) {
    const uintptr_t address = event.operand(0, lane);
    PrivateVariable *variable = admitPrivate(event, lane, bytes);
    if (!variable || (event.operand(3, lane) | event.operand(4, lane)) != 0) {
      left |= only(lane);
      return;
    }
    const uint64_t value = event.operand(2, lane);
    std::memcpy(variable->storageOf(address), &value, bytes);
    variable->initialisation.markSet(address - variable->base, bytes);
  });
  return left;
}

void Accesses::loadLanes(const Event &event, Lanes lanes, auto bytes) {
  const bool mayWait = event.has(trait::mayWait);
  forEachLane(lanes, [&](unsigned lane) {
    const uintptr_t address = event.operand(0, lane);
    const uint32_t thread = event.thread(lane);
    uint64_t value = 0;
    uint64_t provenance = 0;
    uint32_t taint = 0;
    if (const Target *target =
            admit({event.site, thread, address, bytes, false}, event.operand(1, lane))) {
      Memory &memory = *target->memory;
      std::memcpy(&value, memory.storageOf(address), bytes);
      provenance = bytes == sizeof value && target->space == Space::Private
                       ? static_cast<PrivateVariable &>(memory).provenanceOf(address, value)
                       : value;
      if (!memory.initialisation.isSet(address - memory.base, bytes))
        taint = unset.read(*target, address, bytes, event.siteIndex, thread);
      races.add(*target, address, bytes, thread);
      if (mayWait)
        notePoll(event, lane, *target, value);
    }
    event.give(0, lane, value);
    event.give(1, lane, taint);
    event.give(2, lane, provenance);
  });
}

void Accesses::load(const Event &event) {
  const Lanes refused = takeRefused(event);
  forEachLane(refused, [&](unsigned lane) {
    for (unsigned result = 0; result < watch::resultCount; ++result)
      event.give(result, lane, 0);
  });
  const bool mayWait = event.has(trait::mayWait);
  if (mayWait)
    giveWayNowAndThen();
  const Lanes allowed = event.lanes & ~refused;
  const Lanes lanes = event.isUniform() && !mayWait ? firstAndLast(allowed) : allowed;
  races.begin(event, event.siteIndex, false);
  withSize(event.site.bytes, [&](auto bytes) {
    if (event.has(trait::isPrivate) && !mayWait)
      loadLanes(event, loadPrivate(event, lanes, bytes), bytes);
    else if (!loadAll(event, lanes, bytes))
      loadLanes(event, lanes, bytes);
  });
}

void Accesses::storeLanes(const Event &event, Lanes lanes, auto bytes) {
  const bool signals = event.has(trait::isVolatile | trait::isAtomic);
  forEachLane(lanes, [&](unsigned lane) {
    const uintptr_t address = event.operand(0, lane);
    const uint32_t thread = event.thread(lane);
    const Target *target =
        admit({event.site, thread, address, bytes, true}, event.operand(1, lane));
    if (!target)
      return;
    Memory &memory = *target->memory;
    const uint64_t value = event.operand(2, lane);
    std::byte *storage = memory.storageOf(address);
    const bool isUnchanged = std::memcmp(storage, &value, bytes) == 0;
    std::memcpy(storage, &value, bytes);
    if (const uint32_t taint = event.operand(3, lane); taint != 0)
      unset.write(event, *target, address, bytes, taint, thread);
    else
      memory.initialisation.markSet(address - memory.base, bytes);
    if (target->space == Space::Private) {
      if (const uint64_t provenance = event.operand(4, lane); provenance != 0)
        static_cast<PrivateVariable &>(memory).keepProvenance(address, value, provenance);
      return;
    }
    deadlocks.noteProgress(!isUnchanged);
    races.add(*target, address, bytes, thread, isUnchanged);
    if (signals)
      order.release(event.warp, *target, address,
                    (block.warps[event.warp].inBlockScope & only(lane)) != 0);
  });
}

void Accesses::store(const Event &event) {
  const Lanes lanes = event.lanes & ~takeRefused(event);
  races.begin(event, event.siteIndex, true);
  if (event.has(trait::releases))
    order.fence(event.warp, (block.warps[event.warp].inBlockScope & lanes) != 0);
  withSize(event.site.bytes, [&](auto bytes) {
    if (event.has(trait::isPrivate))
      storeLanes(event, storePrivate(event, lanes, bytes), bytes);
    else if (!storeAll(event, lanes, bytes))
      storeLanes(event, lanes, bytes);
  });
}

void Accesses::copy(const Event &event) {
  const watch::Site &reading = block.table.sites[event.site.partner];
  const Lanes lanes = event.lanes & ~takeRefused(event);
  // In lockstep, every lane has read before any writes.
  std::array<Target, watch::mostLanes> sources;
  std::vector<std::byte> moved;
  races.begin(event, event.site.partner, false);
  forEachLane(lanes, [&](unsigned lane) {
    const size_t bytes = event.operand(2, lane);
    const uintptr_t source = event.operand(3, lane);
    const Target *from = bytes == 0 ? nullptr
                                    : admit({reading, event.thread(lane), source, bytes, false},
                                            event.operand(4, lane));
    if (!from)
      return;
    sources[lane] = *from;
    moved.insert(moved.end(), from->memory->storageOf(source),
                 from->memory->storageOf(source + bytes));
    races.add(*from, source, bytes, event.thread(lane));
  });

  const std::byte *next = moved.data();
  races.begin(event, event.siteIndex, true);
  forEachLane(lanes, [&](unsigned lane) {
    const uintptr_t destination = event.operand(0, lane);
    const size_t bytes = event.operand(2, lane);
    const uintptr_t source = event.operand(3, lane);
    const uint32_t thread = event.thread(lane);
    const Target &from = sources[lane];
    const std::byte *data = from.memory ? std::exchange(next, next + bytes) : nullptr;
    const Target *to =
        bytes == 0 ? nullptr
                   : admit({event.site, thread, destination, bytes, true}, event.operand(1, lane));
    if (!to)
      return;
    std::byte *storage = to->memory->storageOf(destination);
    const bool isUnchanged = data && std::memcmp(storage, data, bytes) == 0;
    if (data)
      std::memcpy(storage, data, bytes);
    else
      std::memset(storage, 0, bytes);
    if (data && !from.memory->initialisation.isSet(source - from.memory->base, bytes))
      unset.copy(event, *to, destination, from, source, bytes, thread);
    else
      to->memory->initialisation.markSet(destination - to->memory->base, bytes);
    deadlocks.noteProgress(!isUnchanged && to->space != Space::Private);
    races.add(*to, destination, bytes, thread, isUnchanged);
  });
}

void Accesses::fill(const Event &event) {
  races.begin(event, event.siteIndex, true);
  forEachLane(event.lanes & ~takeRefused(event), [&](unsigned lane) {
    const uintptr_t address = event.operand(0, lane);
    const size_t bytes = event.operand(2, lane);
    const uint32_t thread = event.thread(lane);
    const Target *target =
        bytes == 0 ? nullptr
                   : admit({event.site, thread, address, bytes, true}, event.operand(1, lane));
    if (!target)
      return;
    const std::span storage(target->memory->storageOf(address), bytes);
    const auto value = static_cast<std::byte>(event.operand(3, lane));
    const bool isUnchanged = std::ranges::count(storage, value) == std::ssize(storage);
    std::ranges::fill(storage, value);
    if (const uint32_t taint = event.operand(4, lane); taint != 0)
      unset.write(event, *target, address, bytes, taint, thread);
    else
      target->memory->initialisation.markSet(address - target->memory->base, bytes);
    deadlocks.noteProgress(!isUnchanged && target->space != Space::Private);
    races.add(*target, address, bytes, thread, isUnchanged);
  });
}

void Accesses::redirect(const Event &event) {
  if (event.has(trait::mayWait))
    giveWayNowAndThen();
  const Lanes refused = takeRefused(event);
  const size_t bytes = event.site.bytes;
  nowhere = {};
  forEachLane(event.lanes, [&](unsigned lane) {
    const uintptr_t address = event.operand(0, lane);
    const uint32_t thread = event.thread(lane);
    const Target *target =
        (refused & only(lane)) != 0
            ? nullptr
            : admit({event.site, thread, address, bytes, event.has(trait::writes)},
                    event.operand(1, lane));
    std::byte *storage = target ? target->memory->storageOf(address) : nowhere.data();
    pending[thread] = {wordAt(storage, bytes), 0, target != nullptr};
    if (target && !target->memory->initialisation.isSet(address - target->memory->base, bytes))
      pending[thread].taint = unset.read(*target, address, bytes, event.siteIndex, thread);
    event.give(0, lane, reinterpret_cast<uintptr_t>(storage));
  });
}

void Accesses::finishAtomic(const Event &event, unsigned lane, bool wrote) {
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
    notePoll(event, lane, target, value);
  else
    deadlocks.noteProgress(value != before.valueBefore || !event.has(trait::writes));
  // What it acquires comes before the access itself, as does a flag's first value.
  if (event.has(trait::acquires))
    order.acquire(event.warp, target, address);
  races.add(target, address, bytes, thread);
  if (wrote && event.has(trait::acquires))
    block.lastTicket = {address, block.checker.timeline.now()};
  block.launch.pollsVolatiles |= event.has(trait::isVolatile) && event.has(trait::isAtomic);
  if (wrote)
    order.release(event.warp, target, address,
                  (block.warps[event.warp].inBlockScope & only(lane)) != 0);
}

void Accesses::atomic(const Event &event) {
  Lanes writers = 0;
  forEachLane(event.lanes,
              [&](unsigned lane) { writers |= event.operand(2, lane) != 0 ? only(lane) : 0; });
  for (const bool wrote : {false, true}) {
    const Lanes lanes = wrote ? writers : event.lanes & ~writers;
    if (lanes == 0)
      continue;
    races.begin(event, event.siteIndex, wrote);
    if (wrote && event.has(trait::releases))
      order.fence(event.warp, (block.warps[event.warp].inBlockScope & lanes) != 0);
    forEachLane(lanes, [&](unsigned lane) { finishAtomic(event, lane, wrote); });
  }
}

} // namespace crosslane::check
