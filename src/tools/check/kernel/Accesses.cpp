#include "tools/check/kernel/Accesses.h"

namespace crosslane::check {
namespace {

namespace trait = watch::trait;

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

bool isUsual(const Event &event, Lanes lanes) {
  return lanes != 0 && !event.has(trait::mayWait | trait::isVolatile | trait::isAtomic);
}

/// If all lanes read one place, a history would keep only these two.
Lanes firstAndLast(Lanes lanes) { return std::bit_floor(lanes) | (lanes & -lanes); }

} // namespace

bool Accesses::loadAll(const Event &event, Lanes lanes, auto bytes) {
  if (!isUsual(event, lanes))
    return false;
  const Event::Operand addresses = event.operand(0);
  const Runs runs(addresses, lanes, bytes);
  const Runs distinct = runs.withoutRepeats();
  const Target *target = admission.admitAll(event, lanes, distinct, false);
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
  const Target *target = anyTaint == 0 ? admission.admitAll(event, lanes, runs, true) : nullptr;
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

Lanes Accesses::loadPrivate(const Event &event, Lanes lanes, auto bytes) {
  Lanes left = 0;
  forEachLane(lanes, [&admission = admission, &left, event, bytes](unsigned lane) {
    const uintptr_t address = event.operand(0, lane);
    const PrivateVariable *variable = admission.admitPrivate(event, lane, bytes);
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
  forEachLane(lanes, [&admission = admission, &left, event, bytes](unsigned lane) {
    const uintptr_t address = event.operand(0, lane);
    PrivateVariable *variable = admission.admitPrivate(event, lane, bytes);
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
            admission.admit({event.site, thread, address, bytes, false}, event.operand(1, lane))) {
      Memory &memory = *target->memory;
      std::memcpy(&value, memory.storageOf(address), bytes);
      provenance = bytes == sizeof value && target->space == Space::Private
                       ? static_cast<PrivateVariable &>(memory).provenanceOf(address, value)
                       : value;
      if (!memory.initialisation.isSet(address - memory.base, bytes))
        taint = unset.read(*target, address, bytes, event.siteIndex, thread);
      races.add(*target, address, bytes, thread);
      if (mayWait)
        polls.note(event, lane, *target, value);
    }
    event.give(0, lane, value);
    event.give(1, lane, taint);
    event.give(2, lane, provenance);
  });
}

void Accesses::load(const Event &event) {
  const Lanes refused = admission.takeRefused(event);
  forEachLane(refused, [&](unsigned lane) {
    for (unsigned result = 0; result < watch::resultCount; ++result)
      event.give(result, lane, 0);
  });
  const bool mayWait = event.has(trait::mayWait);
  if (mayWait)
    polls.giveWayNowAndThen();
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
        admission.admit({event.site, thread, address, bytes, true}, event.operand(1, lane));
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
      order.release(event.warp, *target, address, block.isInBlockScope(event.warp, only(lane)));
  });
}

void Accesses::store(const Event &event) {
  const Lanes lanes = event.lanes & ~admission.takeRefused(event);
  races.begin(event, event.siteIndex, true);
  if (event.has(trait::releases))
    order.fence(event.warp, block.isInBlockScope(event.warp, lanes));
  withSize(event.site.bytes, [&](auto bytes) {
    if (event.has(trait::isPrivate))
      storeLanes(event, storePrivate(event, lanes, bytes), bytes);
    else if (!storeAll(event, lanes, bytes))
      storeLanes(event, lanes, bytes);
  });
}

void Accesses::copy(const Event &event) {
  const watch::Site &reading = block.table.sites[event.site.partner];
  const Lanes lanes = event.lanes & ~admission.takeRefused(event);
  // In lockstep, every lane has read before any writes.
  std::array<Target, watch::mostLanes> sources;
  std::vector<std::byte> moved;
  races.begin(event, event.site.partner, false);
  forEachLane(lanes, [&](unsigned lane) {
    const size_t bytes = event.operand(2, lane);
    const uintptr_t source = event.operand(3, lane);
    const Target *from = bytes == 0
                             ? nullptr
                             : admission.admit({reading, event.thread(lane), source, bytes, false},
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
    const Target *to = bytes == 0 ? nullptr
                                  : admission.admit({event.site, thread, destination, bytes, true},
                                                    event.operand(1, lane));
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
  forEachLane(event.lanes & ~admission.takeRefused(event), [&](unsigned lane) {
    const uintptr_t address = event.operand(0, lane);
    const size_t bytes = event.operand(2, lane);
    const uint32_t thread = event.thread(lane);
    const Target *target = bytes == 0 ? nullptr
                                      : admission.admit({event.site, thread, address, bytes, true},
                                                        event.operand(1, lane));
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

} // namespace crosslane::check
