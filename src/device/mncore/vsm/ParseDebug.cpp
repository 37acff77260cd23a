#include "device/mncore/vsm/Operands.h"
#include "device/mncore/vsm/Parsers.h"

namespace crosslane::mncore {
namespace {

constexpr std::string_view levelLetters = "ncbmp";

/// Returns how many accesses of the range's width the memory holds.
uint32_t parseMemory(Cursor &operand, DebugRange &range) {
  const Cursor whole = operand;
  operand.expect("$");
  if (operand.take("omr")) {
    range.memory = Store::Masks;
    return 2 * Mask::firstPattern;
  }
  const uint8_t words = parseWidth(operand);
  range.words = std::max<uint8_t>(words, 2);
  if (const std::optional<unsigned> index = operand.takeOneOf("mnrst")) {
    const auto store = static_cast<Store>(*index);
    range.memory = store;
    if (store == Store::T)
      return cyclesPerStep;
    range.words = words;
    return wordsOf(store) / words;
  }
  if (const std::optional<unsigned> matrix = words == 2 ? operand.takeOneOf("xy") : std::nullopt) {
    range.memory = MatrixRegister{static_cast<uint8_t>(*matrix)};
    return blockSizeOf(Precision::Half);
  }
  const std::optional<unsigned> index = operand.takeOneOf("bcpd");
  const auto space = static_cast<Space>(index.value_or(0));
  if (!index || (space == Space::L1bm ? words == 1 : words != (space == Space::L2bm ? 2 : 1)))
    whole.refuseAsNot("a memory");
  range.memory = space;
  return longWordsOf(space) * 2 / range.words;
}

/// `echo` gains the operand and the count, as the vendor's emulator spells them.
DebugRange parseRange(Cursor &statement, std::string &echo) {
  DebugRange range;
  Cursor operand = statement.word("a memory");
  const std::string_view text = operand.rest();
  const uint32_t capacity = parseMemory(operand, range);
  if (range.holds(Store::T)) {
    echo += range.words == busWords ? "$llt" : "$lt";
  } else {
    echo += text.substr(0, text.size() - operand.rest().size());
    range.address = operand.natural("an address");
    echo += std::to_string(range.address);
  }
  echo += operand.rest();
  range.units = parseSelection(operand);
  operand.expectEnd();

  Cursor count = statement.word("a count");
  // A dump that long is a slip, and would fill the disk.
  range.count = count.decimal("the count", 1, std::min(capacity, pdmLongWords));
  count.expectEnd();
  echo += fmt::format(" {}", range.count);
  return range;
}

LongWord parseLongWord(Cursor &payload) {
  const std::optional<unsigned> notation = payload.takeOneOf("lsh");
  if (!notation)
    payload.refuseAsNot("l, s or h");
  const unsigned parts = 1 << *notation;
  LongWord value = 0;
  for (unsigned part = 1; part <= parts; ++part) {
    value |= payload.hexadecimal("hexadecimal digits", 1, 16 / parts) << (64 - part * 64 / parts);
    if (part < parts)
      payload.expect("_");
  }
  return value;
}

/// A word takes a long word of the payload too, and keeps its high half.
DebugSet parsePayload(Cursor statement, const DebugRange &range) {
  Cursor payload = statement.word("a payload");
  statement.expectEnd();
  const bool hasLetters = payload.sees("l") || payload.sees("s") || payload.sees("h");
  DebugSet set{range};
  size_t count = 0;
  for (; !payload.isAtEnd(); ++count) {
    const LongWord value =
        hasLetters ? parseLongWord(payload) : payload.hexadecimal("16 hexadecimal digits", 16, 16);
    set.words.push_back(value >> 32);
    if (range.words > 1)
      set.words.push_back(value);
  }
  if (const size_t needed = range.count * ((range.words + 1) / 2); count != needed)
    refuse("the payload has {} long words, and should have {}", count, needed);
  return set;
}

DebugSet parseSet(Cursor statement) {
  std::string unused;
  const DebugRange range = parseRange(statement, unused);
  const Space *space = std::get_if<Space>(&range.memory);
  if ((space && *space >= Space::Pdm) || range.holds(Store::Masks) ||
      std::holds_alternative<MatrixRegister>(range.memory))
    refuse("d set cannot write PDM, DRAM, masks or matrix registers");
  return parsePayload(statement, range);
}

DebugGet parseGet(Cursor opcode, Cursor statement) {
  DebugGet get{.echo = fmt::format("d {} ", opcode.rest())};
  opcode.expect("get");
  get.isBlockFloat = opcode.take("b");
  get.precision = takeFloatPrecision(opcode);
  if (!opcode.isAtEnd() ||
      (get.isBlockFloat ? !get.precision : get.precision == Precision::PseudoSingle))
    refuse("after 'd get' comes nothing, d, f, h, bd, bf, bg or bh");
  get.range = parseRange(statement, get.echo);
  statement.expectEnd();
  if (get.range.words == 1 && get.precision.value_or(Precision::Double) == Precision::Double)
    refuse("one word is too short for a double; use 'd getf' or 'd geth'");
  if (std::holds_alternative<MatrixRegister>(get.range.memory) && !get.precision)
    refuse("the dump of a matrix register needs a precision, as in 'd getbf'");
  return get;
}

} // namespace

Selection parseSelection(Cursor &cursor) {
  constexpr std::array counts = {groupCount, l2bsPerGroup, l1bsPerL2b, mabsPerL1b, pesPerMab};
  constexpr std::array names = {"a group", "an L2B", "an L1B", "a MAB", "a PE"};
  Selection units;
  for (size_t level = 0; level < units.size(); ++level)
    if (cursor.take(levelLetters.substr(level, 1)))
      units[level] = cursor.decimal(names[level], 0, counts[level] - 1);
  return units;
}

Action parseDebug(Cursor statement, const Context &context) {
  const Cursor opcode(statement.word());
  if (opcode.rest() == "set")
    return parseSet(statement);
  if (opcode.rest() == "printf")
    return parsePrint(statement, context);
  if (!opcode.sees("get"))
    opcode.refuseAsNot("get, set or printf");
  return parseGet(opcode, statement);
}

DebugSet parseDramImage(Cursor statement) {
  const auto field = [&](std::string_view what, uint64_t least, uint64_t most) {
    Cursor word = statement.word(what);
    const uint64_t value = word.hexadecimal(what, 1, 16);
    word.expectEnd();
    if (value < least || value > most)
      refuse("{} must be from {:#x} to {:#x}", what, least, most);
    return static_cast<uint32_t>(value);
  };
  DebugRange range{.memory = Space::Dram};
  range.units[0] = field("a group", 0, groupCount - 1);
  range.address = field("an address", 0, dramLongWords - 1);
  range.count = field("a count", 1, pdmLongWords);
  return parsePayload(statement, range);
}

} // namespace crosslane::mncore
