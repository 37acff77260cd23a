#include "device/mncore/vsm/Operands.h"
#include "device/mncore/vsm/Parsers.h"

#include <bit>
#include <utility>

namespace crosslane::mncore {
namespace {

/// The L1Bs whose numbers differ from `member` only in the free bits.
struct L1bSet {
  unsigned member = 0;
  unsigned freeBits = 0;

  [[nodiscard]] uint8_t asBits() const {
    uint8_t bits = 0;
    for (unsigned l1b = 0; l1b < l1bsPerL2b; ++l1b)
      bits |= ((l1b ^ member) & ~freeBits) == 0 ? 1 << l1b : 0;
    return bits;
  }
};

unsigned parseL1b(Cursor &opcode) { return opcode.decimal("an L1B", 0, l1bsPerL2b - 1); }

L1bSet parseL1bSet(Cursor &opcode) {
  if (!opcode.take("[")) {
    const unsigned member = parseL1b(opcode);
    return {member, opcode.take("/") ? opcode.decimal("the ignored bits", 0, l1bsPerL2b - 1) : 0};
  }
  L1bSet set;
  uint8_t listed = 0;
  do {
    opcode.skipBlanks();
    const unsigned l1b = parseL1b(opcode);
    opcode.skipBlanks();
    set = listed == 0 ? L1bSet{l1b} : L1bSet{set.member, set.freeBits | (l1b ^ set.member)};
    listed |= 1 << l1b;
  } while (opcode.take(","));
  opcode.expect("]");
  if (set.asBits() != listed)
    refuse("a list must have every L1B whose number has certain bits, such as [0,1] or [1,3,5,7]");
  return set;
}

void parseOptionalSet(Cursor &opcode, L2bmTransfer &transfer) {
  if (opcode.take("@"))
    transfer.l1bs = parseL1bSet(opcode).asBits();
}

FarOperand parseOperand(Cursor &operands, Context &context, const L2bmTransfer &transfer,
                        Space space) {
  Cursor operand = operands.word(space == Space::L1bm ? "an L1BM operand" : "an L2BM operand");
  operand.expect(space == Space::L1bm ? "$lb" : "$lc");
  const FarOperand far = parseFarAddress(operand, context, space, transfer.strideIn(space));
  operand.expectEnd();
  return far;
}

DarLoad parseDarLoad(Cursor operands, Context &context) {
  DarLoad load;
  Cursor from = operands.word("an L2BM operand");
  from.expect("$lc");
  load.from = parseFarAddress(from, context, Space::L2bm);
  from.expect("@.");
  load.l2b = from.decimal("an L2B", 0, l2bsPerGroup - 1);
  from.expectEnd();
  operands.expect("$dar");
  load.entry = operands.natural("a DAR entry") % darEntries;
  operands.expectEnd();
  return load;
}

/// From what follows `l2bm` in the opcode.
std::optional<L2bmTransfer> parseShape(Cursor &opcode, const Cursor &operands) {
  L2bmTransfer transfer;
  if (opcode.take("b")) {
    transfer.sharers = opcode.take("2") ? 2 : l1bsPerL2b;
    parseOptionalSet(opcode, transfer);
  } else if (opcode.take("d")) {
    transfer = {operands.sees("$lb") ? Direction::Up : Direction::Down, pieceLongWords / 2, 1};
    if (transfer.direction == Direction::Down)
      parseOptionalSet(opcode, transfer);
  } else if (opcode.take("@")) {
    transfer.direction = Direction::Up;
    transfer.l1bs = 1 << parseL1b(opcode);
  } else if (opcode.take("r")) {
    transfer.direction = Direction::Up;
    transfer.sharers = opcode.take("2") ? 2 : l1bsPerL2b;
    transfer.reduction = parseReduction(opcode);
    if (transfer.sharers == l1bsPerL2b)
      parseOptionalSet(opcode, transfer);
  } else if (opcode.take("i")) {
    opcode.expect("@");
    const L1bSet senders = parseL1bSet(opcode);
    transfer = {.direction = Direction::Across, .l1bs = senders.asBits()};
    transfer.commonBits = senders.freeBits;
    if (std::popcount(transfer.l1bs) == l1bsPerL2b)
      refuse("l2bmi needs an L1B that does not send");
  } else {
    return std::nullopt;
  }
  return transfer;
}

} // namespace

bool parseL2bm(Cursor opcode, Cursor operands, Context &context, Step &step) {
  if (!opcode.take("l2bm"))
    return false;
  if (opcode.rest() == "darw") {
    if (std::exchange(step.writesDar, true))
      refuse("a step can have only one l2bmdarw");
    operands.expectEnd();
    return true;
  }
  if (step.darLoad || step.l2bm)
    refuse("a step can have only one L2BM expression");
  if (opcode.rest() == "dars") {
    step.darLoad = parseDarLoad(operands, context);
    return true;
  }
  step.l2bm = parseShape(opcode, operands);
  if (!step.l2bm)
    return false;
  opcode.expectEnd();
  L2bmTransfer &transfer = *step.l2bm;
  transfer.from = parseOperand(operands, context, transfer,
                               transfer.direction == Direction::Down ? Space::L2bm : Space::L1bm);
  transfer.to = parseOperand(operands, context, transfer,
                             transfer.direction == Direction::Up ? Space::L2bm : Space::L1bm);
  operands.expectEnd();
  return true;
}

} // namespace crosslane::mncore
