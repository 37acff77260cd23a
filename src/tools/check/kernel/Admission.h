#pragma once

#include "tools/check/kernel/BadAccesses.h"
#include "tools/check/kernel/Runs.h"
#include "tools/check/kernel/Targets.h"

namespace crosslane::check {

/// Decides whether an access may be made.
class Admission {
public:
  Admission(Block &block, Targets &targets) : block(block), targets(targets) {}

  void beginBlock() { refusals.assign(block.warps.size(), {}); }

  /// For watch::Event::Index.
  void index(const Event &event);
  /// The lanes whose access a bad index has already ruled out.
  Lanes takeRefused(const Event &event);

  /// Reports what is wrong with it. Null if it must not be made.
  const Target *admit(const Attempt &attempt, uint64_t provenance);

  // Quick tests for the usual cases. They report nothing, and leave all others to `admit`.

  /// The object outside private memory that all of the lanes may access as they do; else null.
  const Target *admitAll(const Event &event, Lanes lanes, const Runs &runs, bool writes);
  PrivateVariable *admitPrivate(const Event &event, unsigned lane, size_t bytes);

private:
  /// The access that a bad index is for comes next, at the same place.
  struct Refusal {
    Lanes lanes = 0;
    uint32_t place = watch::none;
  };

  Block &block;
  Targets &targets;
  std::vector<Refusal> refusals;
};

inline void Admission::index(const Event &event) {
  forEachLane(event.lanes, [&](unsigned lane) { reportBadIndex(block, event, lane); });
  if (Refusal &refusal = refusals[event.warp]; event.has(watch::trait::isMember))
    refusal = {refusal.lanes | event.lanes, event.site.place};
}

inline Lanes Admission::takeRefused(const Event &event) {
  Refusal &refusal = refusals[event.warp];
  const Lanes refused = refusal.lanes & event.lanes;
  refusal.lanes &= ~refused;
  return refusal.place == event.site.place ? refused : 0;
}

[[gnu::always_inline]] inline const Target *Admission::admit(const Attempt &attempt,
                                                             uint64_t provenance) {
  const Target &target = targets.find(provenance, attempt.address, attempt.thread);
  const bool isFine = target.memory && target.holds(attempt.address, attempt.bytes) &&
                      !target.memory->isFreed &&
                      (attempt.writes ? target.mayWrite : target.mayRead) &&
                      isAligned(target, attempt.address, attempt.site.alignment);
  return isFine || reportBadAccess(block, target, attempt) ? &target : nullptr;
}

[[gnu::always_inline]] inline const Target *Admission::admitAll(const Event &event, Lanes lanes,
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

[[gnu::always_inline]] inline PrivateVariable *
Admission::admitPrivate(const Event &event, unsigned lane, size_t bytes) {
  const uintptr_t address = event.operand(0, lane);
  PrivateVariable *variable = targets.privateOf(event.thread(lane))
                                  .holding(event.operand(1, lane) - watch::privateProvenance);
  return variable && address - variable->base < variable->bytes &&
                 address - variable->base + bytes <= variable->bytes &&
                 (address & (event.site.alignment - 1)) == 0
             ? variable
             : nullptr;
}

} // namespace crosslane::check
