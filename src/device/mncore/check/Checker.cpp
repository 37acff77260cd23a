#include "device/mncore/check/Checker.h"

#include "device/mncore/run/DebugAccess.h"
#include "device/mncore/run/Transfers.h"

#include <algorithm>
#include <set>

namespace crosslane::mncore {
namespace {

constexpr uint8_t everyUnit = 0xff;

/// Takes an MV instruction's route with its marks, and notes what it meets.
class MoveWatch : public MarkMedium {
public:
  using MarkMedium::MarkMedium;

  Footprint footprint;
  /// Of its reads, and of its writes.
  std::array<Overrun, 2> overruns;
  /// The marks that left the chip, and whether anything else did.
  std::set<Word> uploaded;
  bool uploadsData = false;

private:
  void load(const FarPlace &place, std::span<LongWord> data) override {
    footprint.add(place.space, 1 << place.unit, false, place.address, data.size());
    MarkMedium::load(place, data);
  }

  void store(const FarPlace &place, std::span<const LongWord> data) override {
    footprint.add(place.space, 1 << place.unit, true, place.address, data.size());
    if (place.space == Space::L2bm)
      return MarkMedium::store(place, data);
    std::array<LongWord, pieceLongWords> kept;
    std::ranges::transform(data, kept.begin(),
                           [&](LongWord two) { return joined(upload(two >> 32), upload(two)); });
    MarkMedium::store(place, {kept.data(), data.size()});
  }

  /// What is reported here counts as written from now on. A mere copy of DRAM or PDM is no news.
  Word upload(Word mark) {
    const bool isPlainCopy =
        (mark & mark::computedBit) == 0 && (mark::originIn(mark) == mark::originOf(Space::Dram) ||
                                            mark::originIn(mark) == mark::originOf(Space::Pdm));
    if (mark == 0 || isPlainCopy) {
      uploadsData = true;
      return mark;
    }
    uploaded.insert(mark);
    return 0;
  }

  void noteOverrun(const FarPlace &place, size_t longWords, bool isWrite) override {
    Overrun &overrun = overruns[isWrite];
    if (overrun.longWordsOutside == 0)
      overrun = {place, isWrite};
    if (place.unit == overrun.place.unit)
      overrun.longWordsOutside +=
          longWords - Allowed(place.window, place.address, longWords).size();
  }
};

} // namespace

Checker::Checker(const Machine &values) : values(values) { openLog(); }

void Checker::noteHostWrite(Space space, unsigned group, uint32_t address, size_t longWords) {
  static const std::vector<LongWord> written(4096, joined(mark::stored(0), mark::stored(0)));
  for (size_t done = 0; done < longWords; done += written.size())
    marks.store(space, group, address + done,
                {written.data(), std::min(written.size(), longWords - done)});
}

void Checker::forgetDram(unsigned group, uint32_t address, uint32_t longWords) {
  marks.clearDram(group, address, longWords);
}

void Checker::begin(const Program &program, const Launch &launch) {
  reporter.emplace(Reporter{program, launch});
  sites = sitesOf(program);
  races.waitForAll();
  // A compiled kernel owns the chip, and may not count on what an earlier one left there.
  if (!program.regions.empty())
    marks.clearChip();
}

void Checker::end() {
  reporter.reset();
  logRepeats();
}

void Checker::check(const Statement &statement) {
  std::visit([&](const auto &action) { check(action, siteOf(statement)); }, statement.action);
}

void Checker::follow(const Statement &step, unsigned l1b) {
  MarkMedium medium = mediumFor(step);
  followStep(std::get<Step>(step.action), values.chip.l1bs[l1b],
             {reporter->program, medium, marks.chip.l1bs[l1b], l1b}, medium.site);
}

void Checker::check(const Idle &idle, uint32_t) { races.wait(idle.awaitedTag); }

void Checker::check(const Step &step, uint32_t site) {
  races.wait(step.awaitedTag);
  Footprint footprint;
  step.forEachFarOperand([&](const FarOperand &operand, unsigned longWords, bool isWrite) {
    const FarPlace place{operand.space, 0, operand.address, reporter->program.windowOf(operand)};
    const Allowed allowed(place.window, place.address, longWords);
    if (allowed.size() != longWords)
      reporter->overrun(site, operand, {place, isWrite, longWords - allowed.size()});
    // `l2bmdars` reads one L2B of each group.
    const uint8_t units = step.darLoad ? 0x55 << step.darLoad->l2b : everyUnit;
    if (operand.space == Space::L2bm && allowed.size() != 0)
      footprint.add(Space::L2bm, units, isWrite, place.address + allowed.begin, allowed.size());
  });
  if (!footprint.extents.empty())
    races.use(footprint, site, *reporter);
}

void Checker::check(const Move &move, uint32_t site) {
  MoveWatch watch(marks, site);
  runMove(move, {reporter->program, reporter->launch, values.dar}, watch);
  for (const Overrun &overrun : watch.overruns)
    if (overrun.longWordsOutside != 0)
      reporter->overrun(site, (overrun.isWrite ? move.to : move.from).start, overrun);
  for (const Word mark : watch.uploaded)
    reporter->unwritten(mark, site, watch.uploadsData ? Exposure::PartOfUpload : Exposure::Upload);
  races.start(move, std::move(watch.footprint), site, *reporter);
}

void Checker::check(const DebugSet &set, uint32_t) {
  runSet({set.range, std::vector<Word>(set.words.size(), mark::stored(0))}, marks);
}

/// Looking at memory is what `d get` is for, so only a result of unwritten data is a finding.
void Checker::check(const DebugGet &get, uint32_t site) {
  if (get.range.holds(Store::Masks) || std::holds_alternative<MatrixRegister>(get.range.memory))
    return;
  if (const Word mark = markOf(get.range, unitsOf(get.range.units, levelsOf(get.range)), site);
      (mark & mark::computedBit) != 0)
    reporter->unwritten(mark, site, Exposure::Dump);
}

void Checker::check(const Print &print, uint32_t site) {
  if (print.condition)
    if (const Word mark = markOf(rangeOf(print, *print.condition),
                                 unitsOf(print.units, print.units.size()), site))
      reporter->unwritten(mark, site, Exposure::Print);
  const std::vector<unsigned> speakers = speakersOf(print, values);
  for (const PrintedPiece &piece : print.pieces)
    if (const Word mark =
            piece.conversion.empty() ? 0 : markOf(rangeOf(print, piece.operand), speakers, site))
      reporter->unwritten(mark, site, Exposure::Print);
}

Word Checker::markOf(const DebugRange &range, std::span<const unsigned> units,
                     uint32_t site) const {
  const Store *store = std::get_if<Store>(&range.memory);
  const Word here = mark::of(site, store ? mark::originOf(*store)
                                         : mark::originOf(std::get<Space>(range.memory)));
  Word largest = 0;
  for (const unsigned unit : units)
    for (uint32_t index = 0; index < range.count; ++index)
      for (unsigned word = 0; word < range.words; ++word)
        largest =
            std::max(largest, mark::loaded(DebugItem{range, unit, index}.peek(marks, word), here));
  return largest;
}

} // namespace crosslane::mncore
