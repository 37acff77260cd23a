#include "device/mncore/vsm/Operands.h"
#include "device/mncore/vsm/Parsers.h"

#include <algorithm>
#include <bit>
#include <clocale>
#include <cstdlib>
#include <utility>

namespace crosslane::mncore {
namespace {

struct Opcode {
  std::string_view name;
  AluCode code;
  /// The letters that may come before it, without a `u` and with one.
  std::string_view precisions;
  std::string_view unsignedPrecisions;
  uint8_t inputs;
  uint8_t variant = 0;
};

constexpr std::string_view integers = "lis";
constexpr std::string_view floats = "dfh";
constexpr std::string_view both = "dfhlis";

constexpr Opcode opcodes[] = {
    {"passa", AluCode::Pass, both, "", 1},
    {"inc", AluCode::Increment, integers, integers, 1},
    {"dec", AluCode::Decrement, integers, integers, 1},
    {"not", AluCode::Not, integers, "", 1},
    {"lnot", AluCode::LogicalNot, integers, "", 1},
    {"rsqrt", AluCode::ReciprocalRoot, floats, "", 1},
    {"floor", AluCode::Floor, floats, "", 1},
    {"ftoi", AluCode::ToInteger, floats, floats, 1},
    {"bfn", AluCode::BlockFloat, "dfgh", "", 1},
    {"bfe", AluCode::BlockFloat, "h", "", 1},
    {"max", AluCode::Max, both, integers, 2},
    {"min", AluCode::Min, both, integers, 2},
    {"packbit", AluCode::PackBit, both, "", 2},
    {"and", AluCode::And, integers, "", 2},
    {"or", AluCode::Or, integers, "", 2},
    {"xor", AluCode::Xor, integers, "", 2},
    {"add", AluCode::Add, integers, integers, 2},
    {"sub", AluCode::Subtract, integers, integers, 2},
    {"lsl", AluCode::ShiftLeft, integers, "", 2},
    {"lsr", AluCode::ShiftRight, integers, integers, 2},
    {"bsl", AluCode::RotateLeft, integers, "", 2},
    {"bsr", AluCode::RotateRight, integers, "", 2},
    {"relu", AluCode::Relu, floats, "", 2},
    {"relu0", AluCode::Relu, floats, "", 2},
    {"relu1", AluCode::Relu, floats, "", 2, 1},
    {"relu2", AluCode::Relu, floats, "", 2, 2},
    {"relu3", AluCode::Relu, floats, "", 2, 3},
    {"lrelud", AluCode::LeakyRelu, floats, "", 2, 1},
    {"lreluo", AluCode::LeakyRelu, floats, "", 2, 3},
    {"ilrelud", AluCode::InverseLeakyRelu, floats, "", 2},
};

/// As strtof reads it, whatever the locale.
float parseFloat(std::string_view text) {
  static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  const std::string terminated(text);
  char *end = nullptr;
  const float value = strtof_l(terminated.c_str(), &end, plain);
  if (text.empty() || end != terminated.c_str() + terminated.size())
    refuse("'{}' is not a float", excerptOf(text));
  return value;
}

Word parseInteger(Cursor literal, unsigned bits, bool isSigned) {
  const bool isNegative = isSigned && literal.takeOneOf("+-") == 1;
  const uint64_t most =
      isSigned ? (uint64_t{1} << (bits - 1)) - !isNegative : (uint64_t{1} << bits) - 1;
  const Word magnitude = literal.natural("the immediate's magnitude", 0, most);
  literal.expectEnd();
  return isNegative ? -magnitude : magnitude;
}

Word parseImmediate(Cursor cursor) {
  const Cursor whole = cursor;
  const bool isUnsigned = cursor.take("u");
  const std::optional<unsigned> type = cursor.takeOneOf(isUnsigned ? "is" : "isfh");
  if (!type || !cursor.take("\"") || !cursor.rest().ends_with('"'))
    whole.refuseAsNot(
        R"(an immediate: f, h, i, s, ui or us, then a number in quotes, as in f"1.5")");
  const std::string_view literal = cursor.rest().substr(0, cursor.rest().size() - 1);
  const bool isHalf = *type % 2 == 1;
  const Word value = *type < 2 ? parseInteger(Cursor(literal), isHalf ? 16 : 32, !isUnsigned)
                     : isHalf  ? toHalf(parseFloat(literal))
                               : std::bit_cast<Word>(parseFloat(literal));
  return isHalf ? (value & 0xffff) * 0x10001 : value;
}

/// All but the operands.
std::optional<AluOperation> decode(std::string_view name) {
  if (name == "zero")
    return AluOperation{.code = AluCode::Zero};
  if (name == "imm" || name == "immu")
    return AluOperation{.code = AluCode::Immediate, .isUnsigned = name == "immu"};
  if (name == "msl" || name == "msr")
    return AluOperation{.code = name == "msl" ? AluCode::ToNextPe : AluCode::ToPreviousPe,
                        .inputs = {.count = 1}};
  Cursor cursor(name);
  const bool isUnsigned = cursor.take("u");
  const std::string_view letter = cursor.rest().substr(0, 1);
  const std::optional<Precision> ofFloat = takeFloatPrecision(cursor);
  const std::optional<Precision> precision = ofFloat ? ofFloat : takeIntegerPrecision(cursor);
  const Opcode *opcode = std::ranges::find(opcodes, cursor.rest(), &Opcode::name);
  if (!precision || opcode == std::end(opcodes))
    return std::nullopt;
  if (opcode->precisions.find(letter) == std::string_view::npos)
    refuse("the precision of '{}' is one of the letters '{}'", opcode->name, opcode->precisions);
  if (isUnsigned && opcode->unsignedPrecisions.find(letter) == std::string_view::npos)
    refuse("'{}{}' has no unsigned form", letter, opcode->name);
  return AluOperation{.code = opcode->code,
                      .precision = *precision,
                      .isFloat = ofFloat.has_value(),
                      .isUnsigned = isUnsigned,
                      .variant = opcode->variant,
                      .block = {.isExtended = opcode->name == "bfe"},
                      .inputs = {.count = opcode->inputs}};
}

} // namespace

bool parseAlu(Cursor opcode, Cursor operands, Context &context, Step &step) {
  const std::string_view name = opcode.rest().substr(0, opcode.rest().find('/'));
  const std::optional<AluOperation> decoded = decode(name);
  if (!decoded)
    return false;
  AluOperation &alu = claim(step.alu, "ALU expression") = *decoded;
  opcode.take(name);
  const bool isHalf = alu.precision == Precision::Half;
  if (alu.code == AluCode::BlockFloat && isHalf) {
    if (!opcode.take("/"))
      refuse("'{0}' needs the fraction's length, as in {0}/9", name);
    alu.block.fractionBits = opcode.decimal("the fraction's length", 6, 9);
  }
  parseFlush(opcode, Unit::Alu, step);

  if (alu.code == AluCode::Immediate) {
    alu.immediate = parseImmediate(operands.word("an immediate"));
    alu.scalar = std::exchange(context.annotation.scalar, std::nullopt);
  }
  for (unsigned input = 0; input < alu.inputs.count; ++input)
    alu.inputs.operands[input] = parseSource(
        operands, context,
        {.conversion = isHalf ? Conversion::Narrow : Conversion::None, .isFirstOfAlu = input == 0});
  parseDestinations(operands, context, Unit::Alu, step);
  return true;
}

} // namespace crosslane::mncore
