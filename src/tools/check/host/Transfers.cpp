#include "tools/check/host/Transfers.h"

#include "device/cpu/Transfers.h"
#include "tools/check/report/Races.h"

namespace crosslane::check {
namespace {

/// No structure has so much padding in one piece.
constexpr size_t longestPadding = 15;

template <typename Byte> Byte *storageOf(Byte *pointer) {
  Checker &checker = Checker::instance();
  const std::scoped_lock lock(checker.turn);
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  const Region *region = checker.regions.find(address);
  return region && !region->isFreed ? region->storageOf(address) : pointer;
}

/// One side of a transfer.
struct Side {
  [[nodiscard]] uintptr_t row(size_t index, const Extent &extent) const {
    return start + (index % extent.rows * pitch.row) + (index / extent.rows * pitch.slice);
  }

  /// Null for the host's ordinary memory.
  Region *region = nullptr;
  uintptr_t start = 0;
  Pitch pitch;
};

/// The first stretch of unset bytes that cannot be padding: a long one, or the only one if that
/// lies at an end.
std::optional<size_t> findGap(std::span<const uint8_t> states) {
  const auto isSet = [](uint8_t state) { return state == Initialisation::set; };
  size_t stretches = 0;
  std::optional<size_t> atEnd;
  for (auto begin = std::ranges::find_if_not(states, isSet); begin != states.end(); ++stretches) {
    const auto end = std::find_if(begin, states.end(), isSet);
    if (static_cast<size_t>(end - begin) > longestPadding)
      return begin - states.begin();
    // A structure alone may end in padding, but is seldom so long.
    if (begin == states.begin() || (end == states.end() && states.size() > 4 * longestPadding))
      atEnd = begin - states.begin();
    begin = std::find_if_not(end, states.end(), isSet);
  }
  return stretches == 1 ? atEnd : std::nullopt;
}

class TransferCheck : public Bounds {
public:
  TransferCheck(CheckedMemory &memory, const std::shared_ptr<Operation> &operation,
                const Extent &extent, bool isSeenAtOnce)
      : memory(memory), operation(*operation), extent(extent),
        tick(checker.timeline.beginTurn(operation, 0)),
        canRace(!isSeenAtOnce || operation->orderedBelow != tick) {
    const Timeline &timeline = checker.timeline;
    static_cast<Bounds &>(*this) = {timeline.era(), timeline.inEra(timeline.retiredBelow()),
                                    timeline.inEra(operation->orderedBelow), timeline.inEra(tick),
                                    timeline.inEra(tick) + 1};
  }

  Side side(const void *pointer, const Pitch &pitch) {
    const auto start = reinterpret_cast<uintptr_t>(pointer);
    Region *region = memory.findRegion(start);
    const bool holds =
        region && !region->isFreed && Target::of(*region).holds(start, spannedBytes(extent, pitch));
    return {holds ? region : nullptr, start, pitch};
  }

  void run(const Side &from, const Side &to) {
    for (size_t index = 0; index < extent.rows * extent.slices; ++index) {
      noteAccess(from.region, from.row(index, extent), false);
      noteAccess(to.region, to.row(index, extent), true);
      carryStates(from.region, from.row(index, extent), to.region, to.row(index, extent));
    }
  }

  /// As the judge of AccessHistory::add.
  bool examine(Record record, size_t offset) {
    const EarlierAccess earlier{checker.timeline.agentAt(era + record.tick()), record};
    const Operation *other = earlier.agent.operation;
    if (!other || operation.after.includes(other->step) || other->hasSignalledHost)
      return true;
    // A copy is one way to set or to watch a flag that a running kernel polls.
    if (!record.isAtomic() && !earlier.has(watch::trait::isVolatile))
      reportRace(earlier, offset);
    return false;
  }

private:
  void noteAccess(Region *region, uintptr_t address, bool writes) {
    if (!region || !canRace)
      return;
    accessed = region;
    access = Record(tick - era, 0, writes, Record::Manner::Plain);
    region->history->add(address - region->base, extent.rowBytes, access, *this);
    if (region->arena && region->kind != MemoryKind::Device)
      operation.addToFootprint(*region, address, extent.rowBytes, writes);
  }

  void carryStates(Region *from, uintptr_t source, Region *to, uintptr_t destination) {
    const size_t bytes = extent.rowBytes;
    if (from && !from->initialisation.isSet(source - from->base, bytes)) {
      noteHostWrites(*from, source, bytes, tick);
      const uint8_t *states = from->initialisation.at(source - from->base);
      if (to && to->space != Space::Pinned) {
        std::memmove(to->initialisation.at(destination - to->base), states, bytes);
        return;
      }
      if (const std::optional<size_t> gap = findGap({states, bytes}))
        reportUnset(*from, source + *gap);
    }
    if (to && bytes == to->bytes)
      to->initialisation.markWhollySet();
    else if (to)
      to->initialisation.markSet(destination - to->base, bytes);
  }

  void reportUnset(Region &region, uintptr_t address) {
    checker.log.report({Problem::Uninitialised, operation.stack}, [&] {
      const Subject subject(Target::of(region), address, nullptr, *operation.words);
      Finding finding{
          .kind = kind::uninitialized,
          .severity = Severity::Warning,
          .message =
              fmt::format("a copy to the host includes {} that was never written", subject.text()),
          .hint = "make sure that the kernel writes every element that the host uses",
          .locations = {operation.stack->locate(
              fmt::format("the first such byte is at offset {}", subject.memory.offset), true)}};
      subject.addTo(finding, nullptr);
      return finding;
    });
  }

  void reportRace(const EarlierAccess &earlier, size_t offset) {
    checker.log.report({Problem::Race, operation.stack, earlier.identity()}, [&] {
      const Vocabulary &words = *operation.words;
      const Subject subject(Target::of(*accessed), accessed->base + offset, earlier.site(), words);
      Finding finding{
          .kind = kind::race,
          .message = fmt::format("data race on {} between two {}s", subject.text(), words.queue),
          .hint = fmt::format("put both in one {}, or make this one wait with {}", words.queue,
                              words.waitForEvent),
          .kernel = earlier.agent.operation->kernel,
          .locations = {
              operation.stack->locate(fmt::format("{} by this transfer", deedOf(access)), true)}};
      earlier.addTo(finding, "with no event between", true);
      subject.addTo(finding, nullptr);
      return finding;
    });
  }

  Checker &checker = Checker::instance();
  CheckedMemory &memory;
  Operation &operation;
  const Extent extent;
  const uint64_t tick;
  const bool canRace;
  Region *accessed = nullptr;
  Record access;
};

} // namespace

Copy inStorage(const Copy &copy) {
  return {storageOf(copy.to), storageOf(copy.from), copy.extent, copy.toPitch, copy.fromPitch};
}

Fill inStorage(const Fill &fill) {
  return {storageOf(fill.to), fill.extent, fill.pitch, fill.pattern};
}

void checkTransfer(CheckedMemory &memory, const std::shared_ptr<Operation> &operation,
                   const Transfer &transfer, bool isSeenAtOnce) {
  Checker &checker = Checker::instance();
  const std::scoped_lock lock(checker.turn);
  TransferCheck check(memory, operation,
                      std::visit([](const auto &either) { return either.extent; }, transfer),
                      isSeenAtOnce);
  if (const auto *copy = std::get_if<Copy>(&transfer))
    check.run(check.side(copy->from, copy->fromPitch), check.side(copy->to, copy->toPitch));
  else
    check.run({}, check.side(std::get<Fill>(transfer).to, std::get<Fill>(transfer).pitch));
  checker.end(*operation);
}

void makeTransfer(const Transfer &transfer) {
  std::visit(
      [](const auto &either) { cpu::transfer(inStorage(either), 0, bytesIn(either.extent)); },
      transfer);
}

} // namespace crosslane::check
