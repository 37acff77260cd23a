#include "device/mncore/run/DebugAccess.h"

#include <fmt/format.h>

namespace crosslane::mncore {
namespace {

constexpr std::array unitsPerLevel = {groupCount, l2bsPerGroup, l1bsPerL2b, mabsPerL1b, pesPerMab};

Word &wordInPe(const DebugItem &item, Chip &chip, Store store, unsigned word) {
  // An odd address names the long word that it is in.
  const uint32_t start = store == Store::T       ? item.index * busWords
                         : item.range.words == 1 ? item.address()
                                                 : item.address() & ~1U;
  return chip.l1bs[item.unit / pesPerL1b].rowsOf(
      store)[(start + word) % wordsOf(store)][item.unit % pesPerL1b];
}

/// In L1BM, a PE's two long words have those of its MAB's other PEs between them.
uint32_t farAddressOf(const DebugItem &item, unsigned word) {
  return item.address() + word / 2 * pesPerMab;
}

} // namespace

unsigned levelsOf(const DebugRange &range) {
  if (const Space *space = std::get_if<Space>(&range.memory))
    return *space == Space::L1bm ? 3 : *space == Space::L2bm ? 2 : 1;
  return std::holds_alternative<Store>(range.memory) ? 5 : 4;
}

std::vector<unsigned> unitsOf(const Selection &selection, unsigned levels) {
  std::vector<unsigned> units = {0};
  for (unsigned level = 0; level < levels; ++level) {
    std::vector<unsigned> children;
    for (const unsigned parent : units)
      for (unsigned child = 0; child < unitsPerLevel[level]; ++child)
        if (selection[level].value_or(child) == child)
          children.push_back(parent * unitsPerLevel[level] + child);
    units = std::move(children);
  }
  return units;
}

std::string nameOfUnit(unsigned unit, unsigned levels) {
  std::string name;
  for (unsigned level = levels; level-- > 0; unit /= unitsPerLevel[level])
    name = fmt::format("{}{}{}", "ncbmp"[level], unit % unitsPerLevel[level], name);
  return name;
}

uint32_t DebugItem::address() const {
  if (const Store *store = std::get_if<Store>(&range.memory); store && *store < Store::T)
    return range.address + index * range.words;
  const bool isPaired = std::holds_alternative<Space>(range.memory) && range.words == busWords;
  return range.address + index + (isPaired ? index / pesPerMab * pesPerMab : 0);
}

Word DebugItem::peek(const Machine &machine, unsigned word) const {
  if (const Store *store = std::get_if<Store>(&range.memory))
    return wordInPe(*this, machine.chip, *store, word);
  LongWord value = 0;
  machine.load(std::get<Space>(range.memory), unit, farAddressOf(*this, word), {&value, 1});
  return value >> (word % 2 == 0 ? 32 : 0);
}

void DebugItem::poke(Machine &machine, unsigned word, Word value) const {
  if (const Store *store = std::get_if<Store>(&range.memory)) {
    wordInPe(*this, machine.chip, *store, word) = value;
    return;
  }
  const Word other = peek(machine, word ^ 1);
  const LongWord both = word % 2 == 0 ? joined(value, other) : joined(other, value);
  machine.store(std::get<Space>(range.memory), unit, farAddressOf(*this, word), {&both, 1});
}

void runSet(const DebugSet &set, Machine &machine) {
  const DebugRange &range = set.range;
  for (const unsigned unit : unitsOf(range.units, levelsOf(range)))
    for (uint32_t index = 0; index < range.count; ++index)
      for (unsigned word = 0; word < range.words; ++word)
        DebugItem{range, unit, index}.poke(machine, word, set.words[index * range.words + word]);
}

DebugRange rangeOf(const Print &print, const PeOperand &operand) {
  return {operand.store, operand.addresses[0], operand.words, 1, print.units};
}

std::vector<unsigned> speakersOf(const Print &print, const Machine &machine) {
  std::vector<unsigned> pes = unitsOf(print.units, print.units.size());
  if (print.condition) {
    const DebugRange range = rangeOf(print, *print.condition);
    std::erase_if(pes, [&](unsigned pe) {
      const DebugItem item{range, pe, 0};
      return item.peek(machine, 0) == 0 && item.peek(machine, range.words - 1) == 0;
    });
  }
  return pes;
}

} // namespace crosslane::mncore
