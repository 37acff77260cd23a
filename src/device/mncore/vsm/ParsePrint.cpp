#include "device/mncore/vsm/Operands.h"
#include "device/mncore/vsm/Parsers.h"

namespace crosslane::mncore {
namespace {

constexpr uint32_t widestField = 4096;

char parseEscape(Cursor &cursor) {
  constexpr std::string_view meanings = "\a\b\f\n\r\t\v\\\"'?";
  if (const std::optional<unsigned> index = cursor.takeOneOf("abfnrtv\\\"'?"))
    return meanings[*index];
  if (cursor.take("x"))
    return static_cast<char>(cursor.hexadecimal("hexadecimal digits", 1, 2));
  if (!cursor.seesDigit() || cursor.rest().front() > '7')
    cursor.refuseAsNot("one of C's escapes");
  unsigned value = 0;
  for (int digits = 0; digits < 3; ++digits)
    if (const std::optional<unsigned> digit = cursor.takeOneOf("01234567"))
      value = value * 8 + *digit;
  return static_cast<char>(value);
}

std::string parseString(Cursor cursor) {
  cursor.expect("\"");
  std::string text;
  while (!cursor.take("\"")) {
    if (cursor.isAtEnd())
      refuse("the format has no closing quote");
    const char next = cursor.rest().front();
    cursor.take({&next, 1});
    text += next == '\\' ? parseEscape(cursor) : next;
  }
  cursor.expectEnd();
  return text;
}

/// From after the `%`. Returns whether it has the length `h`.
bool parseConversion(Cursor &format, std::string &conversion) {
  const std::string_view start = format.rest();
  while (format.takeOneOf("-+ #0"))
    ;
  if (format.seesDigit())
    format.decimal("a field's width", 0, widestField);
  if (format.take(".") && format.seesDigit())
    format.decimal("a precision", 0, widestField);
  conversion = fmt::format("%{}", start.substr(0, start.size() - format.rest().size()));
  const bool isShort = format.sees("h");
  while (format.takeOneOf("hljztL"))
    ;
  constexpr std::string_view letters = "diuoxXcfFeEgGaA";
  const std::optional<unsigned> letter = format.takeOneOf(letters);
  if (!letter)
    refuse("printf has no conversion '%{}'",
           excerptOf(start.substr(0, start.size() - format.rest().size() + 1)));
  conversion += letters[*letter];
  return isShort;
}

PeOperand parseValue(Cursor &statement, const Context &context) {
  if (statement.isAtEnd())
    refuse("the format has more conversions than there are operands");
  const PeOperand operand = parseSource(statement, context, {});
  const bool isPlain = !operand.addsT && operand.shiftedPes == 0 &&
                       operand.addresses.front() == operand.addresses.back();
  if (operand.store >= Store::T || operand.words == busWords || !isPlain)
    refuse("printf takes a word or a long word of LM or GRF, such as $r4 or $lm8");
  return operand;
}

} // namespace

Print parsePrint(Cursor statement, const Context &context) {
  Print print;
  if (!statement.sees("\"") && !statement.sees("if ")) {
    Cursor units = statement.word("a format in quotes");
    print.units = parseSelection(units);
    if (!units.isAtEnd())
      units.refuseAsNot("units such as n0c0b0m0p0, or a format in quotes");
  }
  if (statement.sees("if ")) {
    statement.word();
    print.condition = parseValue(statement, context);
  }
  const std::string text = parseString(statement.word("a format in quotes"));
  print.pieces.emplace_back();
  for (Cursor format(text); !format.isAtEnd();) {
    PrintedPiece &piece = print.pieces.back();
    if (format.take("%%")) {
      piece.text += '%';
    } else if (format.take("%")) {
      const bool isShort = parseConversion(format, piece.conversion);
      piece.operand = parseValue(statement, context);
      piece.bits = isShort ? 16 : 32 * piece.operand.words;
      print.pieces.emplace_back();
    } else {
      const std::string_view plain = format.rest().substr(0, format.rest().find('%'));
      piece.text += plain;
      format.take(plain);
    }
  }
  if (!statement.isAtEnd())
    refuse("the format has no conversion for '{}'", excerptOf(statement.rest()));
  return print;
}

} // namespace crosslane::mncore
