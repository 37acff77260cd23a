#include "device/mncore/Inferred.h"
#include "device/mncore/vsm/Operands.h"
#include "device/mncore/vsm/Parsers.h"

namespace crosslane::mncore {
namespace {

struct Opcode {
  std::string_view name;
  bool hasMatrix;
  uint8_t factors;
  uint8_t inputs;
};

constexpr Opcode opcodes[] = {
    {"vfma", false, 2, 3},   {"vmul", false, 2, 2}, {"vadd", false, 1, 2},
    {"vpassa", false, 1, 1}, {"mfma", true, 1, 2},  {"mmul", true, 1, 1},
};

SourceRules rulesFor(Precision expected) {
  return {.allowsNegation = true,
          .conversion = expected == Precision::Half ? Conversion::Narrow : Conversion::Widen};
}

uint8_t parseMatrixName(Cursor &operand, uint8_t &longWords) {
  const Cursor whole = operand;
  longWords = operand.take("$ll") ? 2 : operand.take("$l") ? 1 : 0;
  const std::optional<unsigned> matrix = operand.takeOneOf("xy");
  if (longWords == 0 || !matrix)
    whole.refuseAsNot("a matrix register, $lx or $ly");
  return *matrix;
}

MatrixAccess parseMatrixAccess(Cursor &operands, Precision precision) {
  Cursor operand = operands.word("a matrix register");
  MatrixAccess access{.precision = precision};
  access.matrix = parseMatrixName(operand, access.perCycle);
  access.first = operand.natural("a row or column") % access.size();
  operand.expectEnd();
  if (access.perCycle == 2 && precision != Precision::Half)
    refuse("only halves go two rows at a time, through $llx or $lly");
  if (access.first % access.perCycle != 0)
    refuse("the row or column of $llx and $lly must be even");
  return access;
}

void parseMatrixWrite(Cursor operands, const Context &context, Precision precision, Step &step) {
  MatrixWrite &write = claim(step.matrixWrite, "matrix write");
  write.source = parseSource(operands, context, rulesFor(precision));
  write.rows = parseMatrixAccess(operands, precision);
  operands.expectEnd();
}

void parseMatrixRead(Cursor operands, const Context &context, Precision precision, Step &step) {
  const MatrixAccess &read = claim(step.matrixRead, "matrix read") =
      parseMatrixAccess(operands, precision);
  if (precision == Precision::Half && read.perCycle != 2)
    refuse("hmread reads two columns at a time, from $llx or $lly");
  parseDestinations(operands, context, Unit::MatrixRead, step);
}

void parseSuffixes(Cursor &opcode, const Opcode &row, MauOperation &mau) {
  if (mau.precision == Precision::PseudoSingle && !row.hasMatrix)
    refuse("pseudo-single is for matrices alone; use 'f{}'", row.name);
  if (mau.precision == Precision::Double && (row.hasMatrix || row.factors == 2)) {
    const std::optional<unsigned> pair = opcode.takeOneOf("ud");
    if (!pair)
      refuse(
          "a product of doubles takes two steps: 'd{0}u' for PEs 0 and 1, and 'd{0}d' for 2 and 3",
          row.name);
    mau.firstPe = *pair * 2;
  }
  mau.narrows = (bitsOf(mau.precision) != 32 || inferred::singlesCanNarrow) && opcode.take("r");
}

void parseProduct(Cursor opcode, Cursor operands, const Context &context, const Opcode &row,
                  Precision precision, Step &step) {
  MauOperation &mau = claim(step.mau, "MAU calculation");
  mau.precision = precision;
  mau.factors = row.factors;
  parseSuffixes(opcode, row, mau);
  parseFlush(opcode, Unit::Mau, step);
  if (row.hasMatrix) {
    Cursor operand = operands.word("a matrix register");
    uint8_t longWords = 0;
    mau.matrix = parseMatrixName(operand, longWords);
    if (longWords != 1 || !operand.isAtEnd())
      refuse("a product takes a whole matrix register, $lx or $ly");
  }
  for (uint8_t &input = mau.inputs.count; input < row.inputs; ++input) {
    const SourceRules rules = input >= row.factors ? rulesFor(accumulatorOf(precision))
                              : row.hasMatrix      ? SourceRules{.allowsNegation = true}
                                                   : rulesFor(precision);
    mau.inputs.operands[input] = parseSource(operands, context, rules);
  }
  parseDestinations(operands, context, Unit::Mau, step);
}

} // namespace

bool parseMau(Cursor opcode, Cursor operands, Context &context, Step &step) {
  const std::optional<Precision> precision = takeFloatPrecision(opcode);
  if (!precision)
    return false;
  if (opcode.take("mwrite")) {
    opcode.expectEnd();
    parseMatrixWrite(operands, context, *precision, step);
    return true;
  }
  if (opcode.take("mread")) {
    parseFlush(opcode, Unit::MatrixRead, step);
    parseMatrixRead(operands, context, *precision, step);
    return true;
  }
  for (const Opcode &row : opcodes)
    if (opcode.take(row.name)) {
      parseProduct(opcode, operands, context, row, *precision, step);
      return true;
    }
  return false;
}

} // namespace crosslane::mncore
