#include "device/mncore/vsm/Hazards.h"

#include "device/mncore/Inferred.h"
#include "device/mncore/vsm/Cursor.h"

#include <algorithm>

namespace crosslane::mncore {
namespace {

using Access = Hazards::Access;
using Path = Hazards::Path;
using Memory = std::variant<Store, Space>;

/// What must lie between a write and a read of one memory.
struct Rule {
  std::optional<Space> space;
  Path write;
  Path read;
  /// While the port is busy, whatever the address.
  unsigned steps;
  /// While the data is on its way to the same address.
  unsigned cycles;
};

// In the order of the manual's section 3.6.3.
constexpr Rule rules[] = {
    {Space::L2bm, Path::L2bmSide, Path::Move, 0, 4},
    {Space::L2bm, Path::L2bmSide, Path::L2bmSide, 3, 0},
    {Space::L1bm, Path::L2bmSide, Path::L2bmSide, 2, 0},
    {Space::L1bm, Path::L2bmSide, Path::Multicast, 2, 0},
    {Space::L1bm, Path::Multicast, Path::L2bmSide, 3, 0},
    {Space::L1bm, Path::Multicast, Path::Multicast, 3, 0},
    {Space::L1bm, Path::Multicast, Path::PeSide, 0, 10},
    {Space::L1bm, Path::L2bmSide, Path::PeSide, 0, 6},
    {Space::L1bm, Path::PeSide, Path::L2bmSide, 0, 10},
    {Space::L1bm, Path::PeSide, Path::Multicast, 0, 10},
    {Space::L1bm, Path::PeSide, Path::PeSide, 2, 0},
    {std::nullopt, Path::Lm, Path::Lm, 2, 0},
    {std::nullopt, Path::Registers, Path::Registers, 0, 6},
};

/// No rule reaches further.
constexpr unsigned longestRule = 3;

uint32_t sizeOf(const Memory &memory) {
  const Space *space = std::get_if<Space>(&memory);
  return space ? longWordsOf(*space) : wordsOf(std::get<Store>(memory));
}

const Rule *ruleFor(const Access &write, const Access &read) {
  if (write.memory != read.memory || (write.l1bs & read.l1bs) == 0)
    return nullptr;
  const Space *space = std::get_if<Space>(&write.memory);
  for (const Rule &rule : rules)
    if (rule.write == write.path && rule.read == read.path && (!space || rule.space == *space))
      return &rule;
  return nullptr;
}

/// How many steps must lie between the two.
unsigned gapFor(const Rule &rule, const Access &write, const Access &read) {
  if (rule.cycles == 0)
    return rule.steps;
  const uint32_t size = sizeOf(write.memory);
  unsigned gap = 0;
  for (unsigned early = 0; early < cyclesPerStep; ++early)
    for (unsigned late = 0; late < cyclesPerStep; ++late) {
      const uint32_t distance = read.addresses[late] - write.addresses[early];
      const bool overlaps =
          write.lengths[early] != 0 && read.lengths[late] != 0 &&
          (distance % size < write.lengths[early] || -distance % size < read.lengths[late]);
      if (overlaps)
        gap = std::max(gap, (rule.cycles + early - late) / cyclesPerStep);
    }
  return gap;
}

Access accessOf(Path path, const FarOperand &operand, bool isWrite, uint32_t stride,
                uint32_t reach) {
  Access access{path, operand.space, isWrite};
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
    access.addresses[cycle] = operand.address + cycle * stride;
  access.lengths.fill(reach);
  return access;
}

} // namespace

bool Hazards::isShut(Mask mask, unsigned cycle) const {
  return mask.isVariable() ? shutCycles[mask.entry][cycle] : mask.shutsCycle(cycle);
}

void Hazards::addAccesses(const PeOperand &operand, bool isWrite) {
  if (operand.store >= Store::Masks)
    return;
  Access access{isLm(operand.store) ? Path::Lm : Path::Registers, operand.store, isWrite};
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle) {
    access.addresses[cycle] = operand.addresses[cycle];
    access.lengths[cycle] = isShut(operand.mask, cycle) ? 0 : operand.words;
  }
  accesses.push_back(access);
  if (isLm(operand.store)) {
    const Store base = operand.store == Store::Lm0 ? Store::Lm0Base : Store::Lm1Base;
    accesses.push_back({Path::Registers, base, false, {}, access.lengths});
  }
  if (operand.addsT)
    accesses.push_back({Path::Registers,
                        Store::T,
                        false,
                        {0, busWords, 2 * busWords, 3 * busWords},
                        access.lengths});
}

void Hazards::addAccesses(const L2bmTransfer &transfer) {
  const bool isAcross = transfer.direction == Direction::Across;
  for (const bool isWrite : {false, true}) {
    const FarOperand &operand = isWrite ? transfer.to : transfer.from;
    const uint32_t stride = transfer.strideIn(operand.space);
    Access access =
        accessOf(isAcross ? Path::Multicast : Path::L2bmSide, operand, isWrite, stride, stride);
    if (operand.space == Space::L1bm)
      access.l1bs = isAcross && isWrite ? ~transfer.l1bs : transfer.l1bs;
    accesses.push_back(access);
  }
}

void Hazards::addAccesses(const Step &step) {
  step.forEachSource([&](const PeOperand &source) { addAccesses(source, false); });
  for (const Result &result : step.results)
    addAccesses(result.to, true);
  for (const bool isUp : {false, true})
    if (const auto &transfer = isUp ? step.up : step.down; transfer && transfer->l1bm)
      accesses.push_back(
          accessOf(Path::PeSide, *transfer->l1bm, isUp, transfer->stride(), transfer->reach()));
  if (step.l2bm)
    addAccesses(*step.l2bm);
  if (constexpr unsigned stride = DarLoad::longWords / cyclesPerStep; step.darLoad)
    accesses.push_back(accessOf(Path::L2bmSide, step.darLoad->from, false, stride, stride));
  if (step.keepsFlagsOf(Unit::Alu) || step.keepsFlagsOf(Unit::Mau)) {
    const PeOperand &flags = step.results.back().to;
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
      shutCycles[flags.addresses[0]][cycle] = isShut(flags.mask, cycle);
  }
}

std::optional<Hazard> Hazards::issue(const Statement &statement, unsigned line) {
  accesses.clear();
  unsigned duration = std::holds_alternative<Move>(statement.action) ? inferred::stepsOfMove : 0;
  if (const auto *idle = std::get_if<Idle>(&statement.action)) {
    duration = idle->steps;
  } else if (const auto *step = std::get_if<Step>(&statement.action)) {
    duration = 1;
    checkForwarding(*step);
    addAccesses(*step);
  } else if (const auto *move = std::get_if<Move>(&statement.action); move && watchesMoves) {
    const uint32_t length =
        move->pieces * pieceLongWords / (move->from.isDealt ? move->from.units : 1);
    accesses.push_back({Path::Move,
                        move->from.start.space,
                        false,
                        {static_cast<uint32_t>(move->from.start.address)},
                        {length}});
  }
  std::optional<Hazard> hazard = longestWait();
  now += hazard ? hazard->steps : 0;
  for (const Access &access : accesses)
    if (access.isWrite)
      recent.push_back({access, now, line});
  now += duration;
  std::erase_if(recent, [&](const Write &write) { return now - write.step > longestRule; });
  return hazard;
}

std::optional<Hazard> Hazards::longestWait() const {
  std::optional<Hazard> longest;
  for (const Write &write : recent)
    for (const Access &read : accesses) {
      const Rule *rule = read.isWrite ? nullptr : ruleFor(write.access, read);
      if (!rule)
        continue;
      const uint64_t earliest = write.step + 1 + gapFor(*rule, write.access, read);
      if (earliest <= now + (longest ? longest->steps : 0))
        continue;
      const auto steps = static_cast<unsigned>(earliest - now);
      longest = {steps,
                 fmt::format("{} is read too soon after line {} {}; put 'nop{}' before this line",
                             std::visit([](auto memory) { return nameOf(memory); }, read.memory),
                             write.line,
                             rule->cycles == 0 ? "wrote to it, at any address" : "wrote there",
                             steps == 1 ? "" : fmt::format("/{}", steps))};
    }
  return longest;
}

/// A result that is discarded, or gives only flags, may come from anything.
void Hazards::checkForwarding(const Step &step) {
  const auto check = [&](const PeOperand &source) {
    if ((source.store == Store::AluForward && !hasAluResult) ||
        (source.store == Store::MauForward && !hasMauResult))
      refuse("{} has no value, as the step before did not use the {}", nameOf(source.store),
             source.store == Store::AluForward ? "ALU" : "MAU");
  };
  for (const auto &[unit, to] : step.results)
    if (to.store != Store::Masks && (unit == Unit::Alu || unit == Unit::Mau))
      std::ranges::for_each(unit == Unit::Alu ? step.alu->inputs : step.mau->inputs, check);
  if (step.matrixWrite)
    check(step.matrixWrite->source);
  if (step.up)
    check(step.up->source);
  if (step.forwards) {
    hasAluResult = step.alu.has_value();
    hasMauResult = step.mau.has_value();
  }
}

} // namespace crosslane::mncore
