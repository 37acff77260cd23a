#include "device/mncore/vsm/Parsers.h"
#include "device/mncore/vsm/StepRules.h"

#include <algorithm>
#include <utility>

namespace crosslane::mncore {
namespace {

constexpr uint32_t longestIdle = 1'000'000;

constexpr unsigned bitOf(Store store) { return 1U << static_cast<int>(store); }

/// A step's own masks put the standing one aside.
void applyStandingMask(const StandingMask &standing, Step &step) {
  if (std::ranges::any_of(step.results,
                          [](const Result &result) { return result.to.mask.entry != 0; }))
    return;
  for (Result &result : step.results)
    if (standing.stores & bitOf(result.to.store))
      result.to.mask = standing.mask;
}

void parseWait(Cursor operands, Step &step) {
  if (step.awaitedTag != 0)
    refuse("a step can have only one wait");
  step.awaitedTag = operands.tag();
  operands.expectEnd();
  if (step.awaitedTag == 0)
    refuse("nothing can wait for the tag i00");
}

void parseWork(Cursor opcode, Cursor operands, Context &context, Step &step) {
  if (opcode.rest() == "noforward") {
    if (!std::exchange(step.forwards, false))
      refuse("a step can have only one noforward");
    return operands.expectEnd();
  }
  for (const auto parse : {parseL1bm, parseL2bm, parseAlu, parseMau})
    if (parse(opcode, operands, context, step))
      return;
  if (opcode.sees("mv") || opcode.sees("mask"))
    refuse("'{}' needs a line of its own", excerptOf(opcode.rest()));
  refuse("unknown instruction '{}'", excerptOf(opcode.rest()));
}

} // namespace

Action parseStep(std::string_view statement, Context &context) {
  Step step;
  uint32_t idleSteps = 0;
  unsigned expressions = 0;
  while (!statement.empty()) {
    const size_t end = std::min(findUnquoted(statement, ";"), statement.size());
    Cursor operands(statement.substr(0, end));
    statement.remove_prefix(std::min(end + 1, statement.size()));
    Cursor opcode = operands.word("an instruction");
    if (opcode.rest() == "wait") {
      parseWait(operands, step);
      continue;
    }
    ++expressions;
    if (opcode.rest() == "nop" || opcode.sees("nop/")) {
      opcode.expect("nop");
      idleSteps = opcode.take("/") ? opcode.natural("the count of nops", 1, longestIdle) : 1;
      opcode.expectEnd();
      operands.expectEnd();
    } else {
      parseWork(opcode, operands, context, step);
    }
  }
  if (expressions == 0)
    refuse("wait must share a step, as in 'nop; wait i{:02x}'", step.awaitedTag);
  if (idleSteps != 0 && expressions > 1)
    refuse("nop can share a step only with wait");
  if (idleSteps != 0)
    return Idle{idleSteps, step.awaitedTag};

  checkStep(step);
  applyStandingMask(context.standingMask, step);
  std::ranges::sort(step.results, {}, [](const Result &result) { return result.to.store; });
  return step;
}

StandingMask parseStandingMask(std::string_view statement) {
  constexpr std::array targets = {bitOf(Store::Lm0) | bitOf(Store::Lm0Base),
                                  bitOf(Store::Lm1) | bitOf(Store::Lm1Base),
                                  bitOf(Store::Grf0),
                                  bitOf(Store::Grf1),
                                  bitOf(Store::T),
                                  bitOf(Store::Masks)};
  Cursor operands(statement);
  Cursor opcode(operands.word());
  StandingMask standing;
  opcode.expect("mask");
  standing.mask.isWide = opcode.take("l") && opcode.take("l");
  while (const std::optional<unsigned> target = opcode.takeOneOf("mnrstk"))
    standing.stores |= targets[*target];
  opcode.expectEnd();
  standing.mask.entry = operands.natural("a mask entry", 0, 2 * Mask::firstPattern - 1);
  operands.expectEnd();
  return standing;
}

} // namespace crosslane::mncore
