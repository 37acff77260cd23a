#include "tools/check/kernel/RaceCheck.h"

namespace crosslane::check {
namespace {

namespace trait = watch::trait;
using Manner = Record::Manner;

bool comesBefore(const watch::Site &first, const watch::Site &second) {
  return first.order[0] <= second.order[0] && first.order[1] <= second.order[1];
}

bool areOnOppositeSides(const watch::Site &first, const watch::Site &second) {
  return !comesBefore(first, second) && !comesBefore(second, first);
}

} // namespace

void RaceCheck::begin(const Event &event, uint32_t siteIndex, bool writes) {
  Timeline &timeline = block.checker.timeline;
  const watch::Site *next = &block.table.sites[siteIndex];
  // The reference engine gives the lanes of one instruction one after another.
  const bool continues = block.isScalar && next == site && event.warp == warp &&
                         event.lanes > lanes && tick == timeline.now();
  tick = continues ? tick : timeline.tick();
  site = next;
  lanes = event.lanes;
  warp = event.warp;

  const Block::Warp &state = block.warps[warp];
  const Manner manner = (state.copying & lanes) != 0            ? Manner::BlockCopy
                        : (site->traits & trait::isAtomic) == 0 ? Manner::Plain
                        : block.isInBlockScope(warp, lanes)     ? Manner::BlockAtomic
                                                                : Manner::Atomic;
  kind = Record(tick - timeline.era(), siteIndex, writes, manner);
  if (const std::array key{timeline.era() + block.turnStart, order.orderedBelow(Space::Shared),
                           order.orderedBelow(Space::Global)};
      key[0] != boundsKey[0] || key[1] != boundsKey[1] || key[2] != boundsKey[2]) {
    boundsKey = key;
    updateBounds();
  }
}

void RaceCheck::updateBounds() {
  const Timeline &timeline = block.checker.timeline;
  const uint64_t era = timeline.era();
  const uint64_t sharedBarrier = timeline.inEra(order.orderedBelow(Space::Shared));
  inShared = {era, sharedBarrier, sharedBarrier, 0, 0};
  inGlobal = {era, timeline.inEra(timeline.retiredBelow()),
              timeline.inEra(block.operation.orderedBelow), timeline.inEra(block.turnStart),
              timeline.inEra(order.orderedBelow(Space::Global))};
}

void RaceCheck::add(const Target &target, uintptr_t address, size_t bytes, uint32_t thread,
                    bool isUnchanged) {
  AccessHistory *history = target.memory->history.get();
  if (!history)
    return;
  if (Region *region = target.region; region && region->kind != MemoryKind::Device)
    block.operation.addToFootprint(*region, address, bytes, kind.writes());
  const Judge judge{target.space == Space::Shared ? inShared : inGlobal, *this, target,
                    kind.by(thread), isUnchanged};
  history->add(address - target.memory->base, bytes, judge.access, judge);
}

void RaceCheck::addLanes(const Event &event, const Target &target, const Runs &runs,
                         Lanes unchanged) {
  AccessHistory *history = target.memory->history.get();
  if (!history)
    return;
  const size_t bytes = event.site.bytes;
  const size_t bytesInWord = std::min<size_t>(bytes, 4);
  const uintptr_t base = target.memory->base;
  const Event::Operand addresses = event.operand(0);
  const bool isQuick = std::has_single_bit(bytes) && event.site.alignment >= bytesInWord &&
                       (bytes >= 4 || !kind.writes()) && base % 4 == 0 &&
                       history->keepsWords(inGlobal.era);
  if (!isQuick) {
    forEachLane(runs.all(), [&](unsigned lane) {
      add(target, addresses[lane], bytes, event.thread(lane), (unchanged & only(lane)) != 0);
    });
    return;
  }
  const Bounds bounds = target.space == Space::Shared ? inShared : inGlobal;
  const Record record = kind;
  const auto addWord = [&](unsigned lane, size_t word) __attribute__((always_inline)) {
    const Judge judge{bounds, *this, target, record.by(event.thread(lane)),
                      (unchanged & only(lane)) != 0};
    history->addInWord(addresses[lane] + (4 * word) - base, bytesInWord, judge.access, judge);
  };
  const unsigned shift = bytes == 8 ? 1 : 0;
  if (bytes < 4 || !runs.areLong()) {
    for (unsigned word = 0; word <= shift; ++word)
      forEachLane(runs.all(), [&](unsigned lane) { addWord(lane, word); });
  } else {
    runs.forEach([&](unsigned first, unsigned count) {
      for (const unsigned end = first + count; first < end;
           first += AccessHistory::longestRow >> shift) {
        const unsigned words = std::min<size_t>((end - first) << shift, AccessHistory::longestRow);
        forEachLane(history->addToRow(addresses[first] - base, words,
                                      record.by(event.thread(first)), shift, bounds),
                    [&](unsigned word) { addWord(first + (word >> shift), word & shift); });
      }
    });
  }
  if (Region *region = target.region; region && region->kind != MemoryKind::Device) {
    uintptr_t lowest = UINTPTR_MAX;
    uintptr_t highest = 0;
    runs.forEach([&](unsigned first, unsigned count) {
      lowest = std::min(lowest, addresses[first]);
      highest = std::max(highest, addresses[first] + (count * bytes));
    });
    block.operation.addToFootprint(*region, lowest, highest - lowest, record.writes());
  }
}

bool RaceCheck::examine(const Access &access, Record record) {
  const Operation &operation = block.operation;
  const uint64_t then = inGlobal.era + record.tick();
  const Agent self{&operation, block.index};
  const bool isShared = access.target.space == Space::Shared;
  const EarlierAccess earlier{
      isShared || then >= block.turnStart ? self : block.checker.timeline.agentAt(then), record};
  const Operation *other = earlier.agent.operation;
  if (!other ||
      (other != &operation && (operation.after.includes(other->step) || other->hasSignalledHost)))
    return true;

  const uint32_t thread = access.record.thread();
  Distance distance = other != &operation ? Distance::Queues : Distance::Launch;
  if (earlier.agent == self) {
    const bool isInWarp = record.thread() / block.warpSize == warp &&
                          record.manner() != Manner::BlockCopy &&
                          kind.manner() != Manner::BlockCopy;
    if (then < order.orderedBelow(access.target.space) ||
        record.isInThreadOrderWith(access.record) ||
        (isInWarp && order.hasSyncedWith(thread, record.thread(), then)))
      return true;
    if (record.isAtomic() && kind.isAtomic())
      return false;
    distance = isInWarp ? Distance::Warp : Distance::Block;
  }
  if (other->isLaunch() && order.hasAcquired(thread, earlier.agent, record.thread(), then))
    return true;

  const std::optional<Problem> problem = classify(access, earlier, distance);
  if (!problem)
    return false;
  const FindingKey key{*problem, site, earlier.identity()};
  const auto finding = [&] { return describe(*problem, access, earlier, distance); };
  const watch::Site &otherSite = other == &operation && earlier.site() ? *earlier.site() : *site;
  if (*problem != Problem::Race) {
    block.launch.warn(key, *site, otherSite, finding);
  } else {
    block.launch.noteError(*site, otherSite);
    block.report(key, finding);
  }
  return false;
}

std::optional<Problem> RaceCheck::classify(const Access &access, const EarlierAccess &earlier,
                                           Distance distance) const {
  const Record record = earlier.record;
  const watch::Site *other = earlier.site();
  const bool isVolatile = (site->traits & trait::isVolatile) != 0;
  const bool wasVolatile = earlier.has(trait::isVolatile);
  // A copy is one way to set or to watch a flag that a running kernel polls.
  if (!earlier.agent.operation->isLaunch() && kind.isAtomic() && !kind.writes())
    return std::nullopt;
  // Programs raise flags and open locks with volatile stores.
  if ((isVolatile && kind.writes() && !kind.isAtomic() && record.isAtomic()) ||
      (wasVolatile && record.writes() && !record.isAtomic() && kind.isAtomic()))
    return std::nullopt;

  // The thread that draws a counter's last ticket may reset it.
  if (record.isAtomic() && kind.writes() && !kind.isAtomic() && distance == Distance::Launch &&
      access.address == block.lastTicket.first &&
      inGlobal.era + record.tick() < block.lastTicket.second)
    return std::nullopt;

  const bool bothWrite = record.writes() && kind.writes();
  const bool updates = site->partner != watch::none && site->event == watch::Event::Store;
  const bool updated = other && other->partner != watch::none && record.writes();
  if (bothWrite && access.isUnchanged && !updates && !updated && !record.isAtomic() &&
      !kind.isAtomic())
    return Problem::SameValue;
  if (other && distance != Distance::Queues && !bothWrite) {
    const auto [write, read] = kind.writes() ? std::pair(site, other) : std::pair(other, site);
    if ((write->traits & trait::marks) != 0 && comesBefore(*read, *write))
      return Problem::Marking;
  }
  // OpenCL has no warps to count on; a program that does so all the same says `volatile`.
  if (distance == Distance::Warp &&
      (block.launch.unit.dialect != "opencl" || isVolatile || wasVolatile)) {
    const bool wasLaneLeftOut = (lanes & only(record.thread() % block.warpSize)) == 0;
    const bool isSimultaneous = inGlobal.era + record.tick() == tick;
    return isSimultaneous || (other && wasLaneLeftOut && areOnOppositeSides(*site, *other))
               ? Problem::Race
               : Problem::Lockstep;
  }
  if (isVolatile && wasVolatile && block.launch.pollsVolatiles)
    return Problem::VolatileRace;
  const bool bothAreStrong = (isVolatile || kind.isAtomic()) && (wasVolatile || record.isAtomic());
  const bool isBarrierMissing = access.target.space == Space::Shared && isVolatile && wasVolatile;
  return bothAreStrong && !(record.isAtomic() && kind.isAtomic()) && !isBarrierMissing &&
                 !updates && !updated
             ? Problem::VolatileRace
             : Problem::Race;
}

Finding RaceCheck::describe(Problem problem, const Access &access, const EarlierAccess &earlier,
                            Distance distance) const {
  const Vocabulary &words = block.words;
  const Subject subject(access.target, access.address, site, words);
  Finding finding{.kind = kind::race,
                  .message = "data race on " + subject.text(),
                  .locations = {block.thread(access.record.thread()).did(deedOf(kind), *site)}};
  std::string remark = "with no barrier between";
  if (distance == Distance::Launch)
    remark = fmt::format("and nothing orders two {}s", words.block);
  if (distance == Distance::Queues)
    remark = fmt::format("in another {} and with no event between", words.queue);

  if (problem == Problem::SameValue) {
    finding.message =
        fmt::format("several {}s write the same value to {}", words.thread, subject.text());
    finding.hint = fmt::format("let one {} write it, or make the write atomic", words.thread);
  } else if (problem == Problem::Lockstep) {
    finding.message =
        fmt::format("the use of {} counts on a {} running in lockstep", subject.text(), words.warp);
    finding.hint = fmt::format("call {} between the two", words.warpBarrier);
  } else if (problem == Problem::Marking) {
    finding.message = fmt::format("{}s test {} while others set it, all to the same value",
                                  words.thread, subject.text());
    finding.hint = "that is harmless unless it matters which of them is first";
  } else if (problem == Problem::VolatileRace) {
    finding.message =
        fmt::format("volatile accesses to {} come in no certain order", subject.text());
    finding.hint = "the read may see the old value or the new one; wait for it, or use a barrier";
  } else {
    finding.hint = cureFor(access, earlier, distance);
  }
  earlier.addTo(finding, remark, distance == Distance::Queues);
  if (distance == Distance::Queues)
    finding.locations.push_back(block.operation.stack->locate(
        fmt::format("'{}' was launched here", block.operation.kernel), false));
  if (access.target.space == Space::Shared)
    finding.memory = subject.memory;
  else
    subject.addTo(finding, &block.table);
  return finding;
}

std::string RaceCheck::cureFor(const Access &access, const EarlierAccess &earlier,
                               Distance distance) const {
  const Vocabulary &words = block.words;
  const Record record = earlier.record;
  const watch::Site *other = earlier.site();
  if (distance == Distance::Queues)
    return fmt::format("put both in one {}, or make the later one wait with {}", words.queue,
                       words.waitForEvent);
  if (record.isAtomic() && kind.isAtomic())
    return fmt::format("an atomic whose scope is the {} is not atomic for other {}s", words.block,
                       words.block);
  if (record.manner() == Manner::BlockCopy || kind.manner() == Manner::BlockCopy)
    return "an asynchronous copy needs a barrier before it, and must be awaited before its use";
  const auto isUpdateBy = [&](const watch::Site *store, const watch::Site *load) {
    return store && store->event == watch::Event::Store && store->partner != watch::none &&
           (store == load || &block.table.sites[store->partner] == load);
  };
  if (isUpdateBy(site, other) || isUpdateBy(other, site))
    return fmt::format("one {}'s update can overwrite another's; use an atomic such as {}",
                       words.thread, words.atomicAdd);
  if (other == site && kind.writes())
    return fmt::format("give each {} its own element, or let only one write", words.thread);
  if (distance == Distance::Launch)
    return fmt::format("write to a second buffer or split the kernel in two; to pass data on, call "
                       "{} and then set a flag atomically",
                       words.fence);
  const char *barrier =
      access.target.space == Space::Shared ? words.sharedBarrier : words.globalBarrier;
  if (!other || lineOf(block.table, *other) == lineOf(block.table, *site))
    return fmt::format("read into a variable, call {}, and only then write", barrier);
  const watch::Site &first =
      lineOf(block.table, *other) < lineOf(block.table, *site) ? *other : *site;
  const watch::Site &second = &first == site ? *other : *site;
  return fmt::format("call {} between lines {} and {}, where every {} reaches it; in a loop, also "
                     "before the next trip",
                     barrier, lineOf(block.table, first), lineOf(block.table, second),
                     words.thread);
}

} // namespace crosslane::check
