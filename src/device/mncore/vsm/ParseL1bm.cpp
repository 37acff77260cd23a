#include "device/mncore/vsm/Operands.h"
#include "device/mncore/vsm/Parsers.h"

namespace crosslane::mncore {
namespace {

bool seesL1bm(const Cursor &operands) {
  return (operands.sees("$lb") && !operands.sees("$lbf")) || operands.sees("$llb");
}

void parseL1bmOperand(Cursor &operands, Context &context, L1bmTransfer &transfer) {
  Cursor operand = operands.word("an L1BM operand");
  transfer.longWords = operand.take("$llb") ? 2 : operand.take("$lb") ? 1 : 0;
  if (transfer.longWords == 0)
    operand.refuseAsNot("an L1BM operand");
  if (transfer.sharers == 1 && transfer.longWords == 2)
    refuse("l1bmd moves one long word for each PE, so it takes $lb and not $llb");
  if (!operand.take("i"))
    transfer.l1bm = parseFarAddress(operand, context, Space::L1bm, transfer.stride());
  operand.expectEnd();
  if (transfer.isForEveryPe && !transfer.l1bm)
    refuse("l1bmp cannot read $lbi");
  if (transfer.isForEveryPe && transfer.longWords == 2 && (transfer.l1bm->address & 63) > 56)
    refuse("the 8 long words of 'l1bmp $llb' must not cross a multiple of 64");
}

void parseDown(Cursor opcode, Cursor operands, Context &context, const L1bmTransfer &shape,
               Step &step) {
  L1bmTransfer &down = claim(step.down, "transfer from L1BM to PEs") = shape;
  parseFlush(opcode, Unit::L1bm, step);
  parseL1bmOperand(operands, context, down);
  parseDestinations(operands, context, Unit::L1bm, step);
  for (const Result &result : step.results)
    if (result.unit == Unit::L1bm && down.longWords == 2 && result.to.words != busWords)
      refuse("the destinations of $llb must be two long words wide");
}

void checkReduction(L1bmTransfer &up) {
  Reduction &reduction = *up.reduction;
  const bool isFloat = reduction.reducer <= Reducer::Min;
  // The network has no halves: it widens them, and rounds its result.
  if (isFloat && reduction.precision == Precision::Half) {
    reduction = {reduction.reducer, Precision::Single, true};
    up.source.conversion = Conversion::Widen;
  }
  const bool isSingle = isFloat && reduction.precision == Precision::Single;
  if (up.longWords == 2 && !isSingle && reduction.reducer != Reducer::BitOr)
    refuse("only reductions of singles, and bor, can fill $llb");
  if (reduction.narrows && up.longWords == 2)
    refuse("a reduction that gives halves fills $lb, not $llb");
  if (!reduction.narrows && up.source.conversion == Conversion::Widen && up.longWords != 2)
    refuse("widened halves fill $llb, not $lb");
}

void parseUp(Cursor opcode, Cursor operands, Context &context, const L1bmTransfer &shape,
             Step &step) {
  L1bmTransfer &up = claim(step.up, "transfer from PEs to L1BM") = shape;
  const bool reducesSingles = up.reduction && up.reduction->reducer <= Reducer::Min &&
                              up.reduction->precision == Precision::Single;
  if (reducesSingles)
    up.reduction->narrows = opcode.take("r");
  opcode.expectEnd();
  up.source = parseSource(operands, context,
                          {.conversion = reducesSingles ? Conversion::Widen : Conversion::None});
  parseL1bmOperand(operands, context, up);
  operands.expectEnd();
  if (up.reduction)
    checkReduction(up);
}

} // namespace

bool parseL1bm(Cursor opcode, Cursor operands, Context &context, Step &step) {
  L1bmTransfer shape;
  bool isUp = false;
  if (opcode.take("l1bmd")) {
    if (const std::optional<unsigned> sign = opcode.takeOneOf("+-")) {
      const unsigned distance = opcode.decimal("the distance in MABs", 0, mabsPerL1b - 1);
      shape.rotation = (*sign == 0 ? distance : -distance) % mabsPerL1b;
    }
    isUp = !seesL1bm(operands);
  } else if (opcode.take("l1bmp")) {
    shape = {.sharers = mabsPerL1b, .isForEveryPe = true};
  } else if (opcode.take("l1bmm")) {
    shape.sharers = opcode.take("4") ? 4 : mabsPerL1b;
    isUp = opcode.take("@");
    if (isUp)
      shape.sender = opcode.decimal("the MAB", 0, shape.sharers - 1);
  } else if (opcode.take("l1bmr")) {
    shape.sharers = opcode.take("4") ? 4 : mabsPerL1b;
    shape.reduction = parseReduction(opcode);
    isUp = true;
  } else {
    return false;
  }
  (isUp ? parseUp : parseDown)(opcode, operands, context, shape, step);
  return true;
}

} // namespace crosslane::mncore
