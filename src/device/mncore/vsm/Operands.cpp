#include "device/mncore/vsm/Operands.h"

#include "device/mncore/vsm/Annotations.h"

namespace crosslane::mncore {
namespace {

std::optional<Store> takeNamedSource(Cursor &operand) {
  for (auto index = static_cast<int>(Store::AluForward); index <= static_cast<int>(Store::TopBit);
       ++index)
    if (const auto store = static_cast<Store>(index); operand.take(nameOf(store)))
      return store;
  return std::nullopt;
}

std::array<uint32_t, cyclesPerStep> parseAddresses(Cursor &cursor, const Context &context,
                                                   const PeOperand &operand) {
  std::array<uint32_t, cyclesPerStep> addresses{};
  if (cursor.take("[")) {
    if (!context.allowsFlatAddresses)
      refuse("a list of addresses needs --instruction-mode flat");
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle) {
      cursor.skipBlanks();
      addresses[cycle] = cursor.natural("an address");
      cursor.skipBlanks();
      cursor.expect(cycle + 1 < cyclesPerStep ? "," : "]");
    }
    return addresses;
  }
  const uint32_t start = operand.addsT && !cursor.seesDigit() ? 0 : cursor.natural("an address");
  uint32_t stride = 0;
  if (cursor.take("v"))
    stride = cursor.seesDigit() ? cursor.natural("a stride") : operand.words;
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
    addresses[cycle] = start + cycle * stride;
  return addresses;
}

/// A memory or a base register.
PeOperand parseAddressed(Cursor &cursor, const Context &context) {
  const Cursor whole = cursor;
  PeOperand operand;
  const bool hasSigil = cursor.take("$");
  operand.words = parseWidth(cursor);
  const std::optional<unsigned> memory = cursor.takeOneOf("mnrst");
  if (!hasSigil || !memory)
    whole.refuseAsNot("a PE's operand");
  operand.store = static_cast<Store>(*memory);
  if (operand.store == Store::T)
    return {.store = Store::T, .addresses = {0, busWords, 2 * busWords, 3 * busWords}};
  if (isLm(operand.store) && operand.words < busWords && cursor.take("b")) {
    operand.store = operand.store == Store::Lm0 ? Store::Lm0Base : Store::Lm1Base;
    return operand;
  }
  operand.addsT = operand.store == Store::Lm0 && cursor.take("t");
  const auto addresses = parseAddresses(cursor, context, operand);
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle) {
    if (addresses[cycle] % operand.words != 0)
      refuse("the addresses of '{}' must be multiples of {}", excerptOf(whole.rest()),
             operand.words);
    operand.addresses[cycle] = addresses[cycle] % wordsOf(operand.store);
  }
  if (isLm(operand.store) && !operand.addsT && cursor.take("j"))
    operand.shiftedPes = cursor.decimal("a PE", 0, pesPerMab - 1) + 1;
  return operand;
}

Mask parseMask(Cursor &cursor) {
  Mask mask;
  if (cursor.take("$")) {
    mask.isWide = cursor.take("ll");
    cursor.expect("imr");
    mask.entry = cursor.decimal("a mask entry", 1, Mask::firstPattern - 1);
    return mask;
  }
  mask.isWide = cursor.take("ll");
  mask.entry = 1;
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle) {
    const std::optional<unsigned> bit = cursor.takeOneOf("01");
    if (!bit)
      cursor.refuseAsNot("a mask, such as 1000 or $imr1");
    mask.entry = mask.entry * 2 + *bit;
  }
  return mask;
}

/// A suffix owns up to a mask that is narrower or wider than its destination.
void parseWriteMask(Cursor &cursor, PeOperand &operand) {
  operand.mask = parseMask(cursor);
  const bool isAcknowledged = cursor.take(operand.mask.isWide ? "t" : "p");
  const bool hasWidth = operand.store != Store::T && operand.store != Store::Masks;
  if (hasWidth && !isAcknowledged && operand.mask.isWide != (operand.words == busWords))
    refuse("a destination of two long words goes with an 'll' mask, and only such a one does");
}

PeOperand parseDestination(Cursor cursor, const Context &context, Unit unit) {
  PeOperand operand;
  if (cursor.take("$omr")) {
    if (unit != Unit::Alu && unit != Unit::Mau)
      refuse("only the ALU and the MAU give flags for $omr");
    operand.store = Store::Masks;
    operand.addresses[0] = cursor.decimal("a mask entry", 1, Mask::firstPattern - 1);
  } else if (Cursor named = cursor; const auto store = takeNamedSource(named)) {
    refuse("{} cannot be written", nameOf(*store));
  } else if (cursor.rest() == "$nowrite") {
    refuse("$nowrite must be the only destination");
  } else {
    operand = parseAddressed(cursor, context);
  }
  if (cursor.take("/"))
    parseWriteMask(cursor, operand);
  cursor.expectEnd();
  return operand;
}

} // namespace

PeOperand parseSource(Cursor &expression, const Context &context, SourceRules rules) {
  Cursor cursor = expression.word("a source");
  const std::string_view text = cursor.rest();
  const bool isNegated = cursor.take("-");
  const std::optional<Store> named = takeNamedSource(cursor);
  PeOperand operand = named ? PeOperand{.store = *named} : parseAddressed(cursor, context);
  operand.isNegated = isNegated;
  if (const std::optional<unsigned> suffix = cursor.takeOneOf("er"))
    operand.conversion = *suffix == 0 ? Conversion::Widen : Conversion::Narrow;
  cursor.expectEnd();

  if (isBase(operand.store))
    refuse("{} cannot be read", nameOf(operand.store));
  if (operand.store >= Store::MatrixForward && !rules.isFirstOfAlu)
    refuse("{} can only be the ALU's first source", nameOf(operand.store));
  if (isConstant(operand.store) && operand.conversion != Conversion::None)
    refuse("{} cannot be converted", nameOf(operand.store));
  if (isNegated && !rules.allowsNegation)
    refuse("only the MAU's sources can be negated");
  if (operand.conversion != Conversion::None && operand.conversion != rules.conversion)
    refuse("'{}' cannot be {} here", excerptOf(text),
           operand.conversion == Conversion::Widen ? "widened" : "rounded to halves");
  return operand;
}

void parseDestinations(Cursor &expression, const Context &context, Unit unit, Step &step) {
  if (expression.rest() == "$nowrite")
    return;
  do {
    const PeOperand destination = parseDestination(expression.word("a destination"), context, unit);
    for (const Result &earlier : step.results)
      if (earlier.to.store == destination.store)
        refuse("{} is written twice in one step", nameOf(destination.store));
    step.results.push_back({unit, destination});
  } while (!expression.isAtEnd());
}

void parseFlush(Cursor &opcode, Unit unit, Step &step) {
  if (opcode.take("/")) {
    if (step.flush)
      refuse("only one opcode of a step can have a mask");
    step.flush = {unit, parseMask(opcode)};
  }
  opcode.expectEnd();
}

uint8_t parseWidth(Cursor &operand) { return operand.take("ll") ? 4 : operand.take("l") ? 2 : 1; }

FarOperand parseFarAddress(Cursor &operand, Context &context, Space space, unsigned alignment) {
  const uint32_t address = operand.natural("an address");
  if (address % alignment != 0)
    refuse("this instruction's {} address must be a multiple of {}", nameOf(space), alignment);
  FarOperand far{space, static_cast<int32_t>(address)};
  assignRegion(far, context);
  return far;
}

Reduction parseReduction(Cursor &opcode) {
  using Name = std::pair<std::string_view, Reducer>;
  constexpr Name ofFloats[] = {
      {"fadd", Reducer::FloatAdd}, {"max", Reducer::Max}, {"min", Reducer::Min}};
  constexpr Name ofIntegers[] = {{"iadd", Reducer::IntegerAdd},
                                 {"band", Reducer::BitAnd},
                                 {"bor", Reducer::BitOr},
                                 {"and", Reducer::And},
                                 {"or", Reducer::Or}};
  const Cursor whole = opcode;
  const std::optional<Precision> ofFloat = takeFloatPrecision(opcode);
  const std::optional<Precision> precision = ofFloat ? ofFloat : takeIntegerPrecision(opcode);
  if (precision && precision != Precision::PseudoSingle)
    for (const auto &[name, reducer] : ofFloat ? std::span<const Name>(ofFloats) : ofIntegers)
      if (opcode.take(name))
        return {reducer, *precision};
  whole.refuseAsNot("a reduction: d, f or h with fadd, max or min; or l, i or s with iadd, band, "
                    "bor, and or or");
}

std::optional<Precision> takeFloatPrecision(Cursor &opcode) {
  const std::optional<unsigned> index = opcode.takeOneOf("dfgh");
  return index ? std::optional(static_cast<Precision>(*index)) : std::nullopt;
}

std::optional<Precision> takeIntegerPrecision(Cursor &opcode) {
  constexpr std::array widths = {Precision::Double, Precision::Single, Precision::Half};
  const std::optional<unsigned> index = opcode.takeOneOf("lis");
  return index ? std::optional(widths[*index]) : std::nullopt;
}

} // namespace crosslane::mncore
