#include "device/mncore/Inferred.h"
#include "device/mncore/numbers/Formats.h"
#include "device/mncore/run/DebugAccess.h"
#include "device/mncore/run/Output.h"
#include "device/mncore/run/PeAccess.h"

#include <fmt/format.h>
#include <utility>

namespace crosslane::mncore {
namespace {

constexpr size_t longestUnsentText = 1 << 16;

std::string_view tagOf(const DebugRange &range) {
  if (const Store *store = std::get_if<Store>(&range.memory))
    return *store == Store::Masks
               ? "OMR"
               : std::array{"LM0", "LM1", "GREG0", "GREG1", "TREG"}[static_cast<int>(*store)];
  if (const Space *space = std::get_if<Space>(&range.memory))
    return *space == Space::Pdm ? "PIU" : nameOf(*space);
  return inferred::matrixDumpTags[std::get<MatrixRegister>(range.memory).matrix];
}

/// The vendor's emulator leaves its stream in upper case after the first of two.
std::string untyped(LongWord bits, bool isFirst) {
  const double value = valueOf(Precision::Double, bits);
  return fmt::format("(f:{}, i:{{{{0x{:X},0x{:X}}},{{0x{:X},0x{:X}}}}}, v:0x{:X})",
                     isFirst ? fmt::format("{:g}", value) : fmt::format("{:G}", value), bits >> 48,
                     (bits >> 32) & 0xffff, (bits >> 16) & 0xffff, bits & 0xffff, bits);
}

/// From the high end.
std::vector<uint64_t> elementsOf(std::span<const LongWord> longWords, Precision precision,
                                 unsigned bitsEach = 64) {
  const unsigned bits = bitsOf(precision);
  std::vector<uint64_t> elements;
  for (const LongWord longWord : longWords)
    for (unsigned fromTop = 0; fromTop < bitsEach; fromTop += bits)
      elements.push_back(longWord << fromTop >> (64 - bits));
  return elements;
}

class Dumper {
public:
  Dumper(const DebugGet &get, const Machine &machine)
      : get(get), range(get.range), machine(machine) {}

  [[nodiscard]] std::string contentsOf(const DebugItem &item) const {
    const unsigned count =
        std::holds_alternative<MatrixRegister>(range.memory) ? pesPerMab : (range.words + 1) / 2;
    std::vector<std::string> parts(count);
    for (unsigned index = 0; index < count; ++index)
      parts[index] =
          get.precision ? typed(item, index) : untyped(longWordOf(item, index), index == 0);
    return count == 1 ? parts[0] : fmt::format("{{{}}}", fmt::join(parts, ", "));
  }

private:
  [[nodiscard]] LongWord longWordOf(const DebugItem &item, unsigned index) const {
    const auto *name = std::get_if<MatrixRegister>(&range.memory);
    if (!name)
      return joined(item.peek(machine, 2 * index),
                    range.words == 1 ? 0 : item.peek(machine, 2 * index + 1));
    const Matrix &matrix = machine.chip.l1bs[item.unit / mabsPerL1b].matrices[name->matrix];
    const unsigned rows = MatrixAccess{*get.precision}.size();
    return elementOf<64>(matrix[inferred::storedMatrixRow(item.address(), rows)], index,
                         item.unit % mabsPerL1b);
  }

  /// The largest half in the block that this long word is part of, as far as the memory tells.
  [[nodiscard]] uint64_t largestHalfAround(const DebugItem &item, unsigned index) const {
    std::array<LongWord, pesPerMab> block{};
    for (unsigned pe = 0; pe < pesPerMab; ++pe)
      block[pe] =
          std::holds_alternative<Store>(range.memory)
              ? longWordOf({range, item.unit / pesPerMab * pesPerMab + pe, item.index}, index)
              : longWordOf(item, std::holds_alternative<Space>(range.memory) ? index : pe);
    return std::ranges::max(elementsOf(block, Precision::Half), {}, HalfFormat::exponentOf);
  }

  [[nodiscard]] std::string typed(const DebugItem &item, unsigned index) const {
    const Precision precision = *get.precision;
    const LongWord bits = longWordOf(item, index);
    const std::vector<uint64_t> elements =
        elementsOf({&bits, 1}, precision, range.words == 1 ? 32 : 64);
    std::vector<double> values;
    std::vector<std::string> patterns;
    for (const uint64_t element : elements) {
      std::array<double, 2> pair = {valueOf(precision, element)};
      if (get.isBlockFloat)
        fromBlockFloats(precision,
                        std::array{element, precision == Precision::Half
                                                ? largestHalfAround(item, index)
                                                : element},
                        pair);
      values.push_back(pair[0]);
      patterns.push_back(fmt::format("0x{:0{}x}", element, bitsOf(precision) / 4));
    }
    return fmt::format("({:g}) ({})", fmt::join(values, ", "), fmt::join(patterns, ", "));
  }

  const DebugGet &get;
  const DebugRange &range;
  const Machine &machine;
};

std::string maskOf(const DebugItem &item, const Machine &machine, unsigned cycle) {
  const Mask mask{static_cast<uint8_t>(item.address() % (2 * Mask::firstPattern))};
  return fmt::format("Mask{{{}}}", flagsOf(machine.chip.l1bs[item.unit / pesPerL1b], mask,
                                           cycle)[item.unit % pesPerL1b]);
}

} // namespace

void dump(const DebugGet &get, const Machine &machine, const TextSink &sink) {
  const DebugRange &range = get.range;
  const Dumper dumper(get, machine);
  const bool isOfMasks = range.holds(Store::Masks);
  std::string text;
  for (const unsigned unit : unitsOf(range.units, levelsOf(range))) {
    const std::string name = nameOfUnit(unit, levelsOf(range));
    for (unsigned cycle = 0; cycle < (isOfMasks ? cyclesPerStep : 1); ++cycle)
      for (uint32_t index = 0; index < range.count; ++index) {
        const DebugItem item{range, unit, index};
        text += fmt::format("DEBUG-{}({},{}):{} #{}\n", tagOf(range), name, item.address(),
                            isOfMasks ? maskOf(item, machine, cycle) : dumper.contentsOf(item),
                            get.echo);
        if (text.size() > longestUnsentText)
          sink(std::exchange(text, {}));
      }
  }
  sink(text);
}

} // namespace crosslane::mncore
